import { Button } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { Link } from "react-router";

import { allRows, api, body } from "../../api/client";
import { multipart } from "../../api/forms";
import { isUnfinished } from "../../api/jobs";
import { Loaded, Problem } from "../../ui/Loaded";
import { LongJobs, useLongJobs } from "../../ui/LongJobs";
import { Only } from "../../ui/Only";
import { Page } from "../../ui/Page";
import { PickFile } from "../../ui/PickFile";
import { InstallReport } from "./InstallReport";
import { PackCard } from "./PackCard";

export default function PacksPage() {
  const queries = useQueryClient();
  const installs = useLongJobs("install");
  const packs = useQuery({
    queryKey: ["packs"],
    queryFn: () => allRows((query) => api.GET("/api/v1/pack/", { params: { query } })),
    staleTime: 0,
  });
  const upload = useMutation({
    mutationFn: (file: File) => body(api.POST("/api/v1/install/zip/", multipart({ file }))),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["jobs"] }),
  });
  const underWay = installs.filter(isUnfinished).map(({ name }) => name);
  return (
    <Page
      title="Data packs"
      lead="A pack holds an organism's genes, and may add gene sets, models, public samples and contrasts to search. Several packs can add to one organism."
      actions={
        <Only for="administrator" to="install and remove packs">
          <PickFile size="sm" loading={upload.isPending} onPick={([file]) => upload.mutate(file)}>
            Install a zip file
          </PickFile>
          <Button component={Link} to="/packs/new" leftSection={<Plus size={16} />}>
            Add an organism
          </Button>
        </Only>
      }
    >
      <Problem error={upload.error} />
      <LongJobs resource="install" jobs={installs} />
      {installs[0]?.status === "done" && <InstallReport id={installs[0].id} />}
      <Loaded query={packs}>
        {(rows) =>
          rows.map((pack) => (
            <PackCard key={pack.name} pack={pack} isBusy={underWay.includes(pack.name)} />
          ))
        }
      </Loaded>
    </Page>
  );
}
