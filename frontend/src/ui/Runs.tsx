import { Button, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";

import { allRows, api, body } from "../api/client";
import { isUnfinished, type JobState } from "../api/jobs";
import { JobProgress } from "./JobProgress";
import { Problem } from "./Loaded";
import { Section } from "./Page";

type Resource = "install" | "training";
type Run = JobState & { name: string; compendium?: number };

const fetchRuns = (resource: Resource): Promise<Run[]> =>
  resource === "install"
    ? allRows((query) => api.GET("/api/v1/install/", { params: { query } }))
    : allRows((query) => api.GET("/api/v1/training/", { params: { query } })).then((rows) =>
        rows.map((row) => ({ ...row, name: row.title })),
      );

/** Follows long jobs. When one is done, there are new packs or models, so all is fetched anew. */
export function useRuns(resource: Resource) {
  const queries = useQueryClient();
  const { data } = useQuery({
    queryKey: ["runs", resource],
    queryFn: () => fetchRuns(resource),
    staleTime: 0,
    refetchInterval: ({ state }) => Boolean(state.data?.some(isUnfinished)) && 500,
  });
  const done = data?.filter((run) => run.status === "done").length;
  const seen = useRef(done);
  useEffect(() => {
    if (done !== seen.current) {
      void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "runs" });
    }
    seen.current = done;
  }, [done, queries]);
  return data ?? [];
}

/** The runs that are under way, or that stopped short. */
export function Runs({ resource, runs }: { resource: Resource; runs: Run[] }) {
  const open = runs.filter((run) => run.status !== "done");
  if (!open.length) return null;
  return (
    <Section
      title={resource === "install" ? "Installing" : "Training"}
      lead="You can leave this page. The work goes on, and resumes if the server is restarted."
    >
      {open.map((run) => (
        <RunItem key={run.id} resource={resource} run={run} />
      ))}
    </Section>
  );
}

function RunItem({ resource, run }: { resource: Resource; run: Run }) {
  const queries = useQueryClient();
  const at = { params: { path: { id: run.id } } };
  const action = useMutation({
    mutationFn: (verb: "resume" | "dismiss"): Promise<unknown> =>
      verb === "resume"
        ? body<unknown>(api.POST(`/api/v1/${resource}/{id}/resume/`, at))
        : body(api.DELETE(`/api/v1/${resource}/{id}/`, at)),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["runs"] }),
  });
  return (
    <Stack gap={4} role="group" aria-label={run.name}>
      <Group justify="space-between">
        <Text fw={550}>{run.name}</Text>
        {!isUnfinished(run) && (
          <Button variant="subtle" size="compact-sm" onClick={() => action.mutate("dismiss")}>
            Dismiss
          </Button>
        )}
      </Group>
      <JobProgress job={run} restart={() => action.mutate("resume")} />
      <Problem error={action.error} />
    </Stack>
  );
}
