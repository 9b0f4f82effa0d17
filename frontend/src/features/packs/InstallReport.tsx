import { Alert, List } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import { api, body } from "../../api/client";
import { Problem } from "../../ui/Loaded";

/** What a finished install added and kept, if its pack was installed already. */
export function InstallReport({ id }: { id: string }) {
  const queries = useQueryClient();
  const at = { params: { path: { id } } };
  const { data } = useQuery({
    queryKey: ["install", id],
    queryFn: () => body(api.GET("/api/v1/install/{id}/", at)),
  });
  const dismiss = useMutation({
    mutationFn: () => body(api.DELETE("/api/v1/install/{id}/", at)),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["jobs"] }),
  });
  if (!data?.report.length) return null;
  const isUpdate = data.report[0]?.startsWith("Updated");
  return (
    <Alert
      role="status"
      title={`The ${data.name} pack was ${isUpdate ? "updated" : "already installed"}`}
      withCloseButton
      closeButtonLabel="Dismiss"
      onClose={() => dismiss.mutate()}
    >
      <List size="sm" mah={300} tabIndex={0} style={{ overflowY: "auto" }}>
        {data.report.map((sentence, place) => (
          <List.Item key={place}>{sentence}</List.Item>
        ))}
      </List>
      <Problem error={dismiss.error} />
    </Alert>
  );
}
