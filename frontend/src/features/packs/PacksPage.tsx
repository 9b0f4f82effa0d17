import { Badge, Button, Group, Stack, Text, Title } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { sum } from "d3-array";
import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";

import { useModels } from "../../api/catalog";
import { allRows, api, body, type Schemas } from "../../api/client";
import { multipart } from "../../api/forms";
import { isUnfinished } from "../../api/jobs";
import { links } from "../../app/links";
import { DownloadButton } from "../../ui/DownloadButton";
import { Folded } from "../../ui/Folded";
import { counted } from "../../ui/format";
import { FormDialog } from "../../ui/FormDialog";
import { Loaded, Problem } from "../../ui/Loaded";
import { LongJobs, useLongJobs } from "../../ui/LongJobs";
import { Manage } from "../../ui/Manage";
import { Only } from "../../ui/Only";
import { Note, Page, Panel } from "../../ui/Page";
import { PickFile } from "../../ui/PickFile";
import { UseModel } from "../../ui/UseModel";
import { useLibraries } from "../library/queries";
import { InstallReport } from "./InstallReport";
import { Licences } from "./Licences";

type Pack = Schemas["PackRow"];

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
      lead="A pack holds an organism's genes, public samples, models and gene sets, contrasts to search, or a multi-omics study."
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

function PackCard({ pack, isBusy }: { pack: Pack; isBusy: boolean }) {
  const best = useModels().find(({ compendium }) => compendium.id === pack.compendium);
  const { name } = pack;
  const libraries = useLibraries().data?.filter((library) => library.pack === name) ?? [];
  const sizes = [
    best && counted(best.compendium.sample_count, "sample"),
    best && counted(best.compendium.experiment_count, "experiment"),
    best && counted(pack.models.length, "model"),
    libraries.length &&
      counted(
        sum(libraries, (library) => library.contrast_count),
        "contrast",
      ),
  ].filter(Boolean);
  return (
    <Panel aria-label={pack.organism}>
      <Stack gap="xs">
        <Group justify="space-between" align="flex-start">
          <Stack gap={4} flex="1 1 20rem">
            <Group gap="xs">
              <Title order={2} fs="italic" style={{ overflowWrap: "anywhere" }}>
                {pack.organism}
              </Title>
              <Badge variant="light" size="sm" color={pack.is_installed ? undefined : "gray"}>
                {pack.is_installed ? "Installed" : "Not installed"}
              </Badge>
            </Group>
            <Note>{[name, pack.title, ...sizes].join(" · ")}</Note>
            <Text size="sm">{pack.description}</Text>
          </Stack>
          {pack.is_installed ? (
            <Group gap="xs">
              {best && (
                <>
                  <UseModel id={best.id}>Open</UseModel>
                  <Button component={Link} to={links.models(best.id)} variant="default" size="xs">
                    Models
                  </Button>
                </>
              )}
              {!best && (
                <Button
                  component={Link}
                  to={libraries[0] ? links.library(libraries[0].id) : links.newMona()}
                  variant="light"
                  size="xs"
                >
                  Open
                </Button>
              )}
              <DownloadButton href={`/api/v1/pack/${name}/download/zip/`}>Export</DownloadButton>
              <Only for="administrator">
                <Manage
                  name={name}
                  deletion={() =>
                    body(api.GET("/api/v1/pack/{name}/deletion/", { params: { path: { name } } }))
                  }
                  changesCatalog
                  remove={(force) =>
                    body(
                      api.DELETE("/api/v1/pack/{name}/", {
                        params: { path: { name }, query: { force } },
                      }),
                    )
                  }
                />
              </Only>
            </Group>
          ) : (
            <Only for="administrator">
              <Install pack={pack} isBusy={isBusy} />
            </Only>
          )}
        </Group>
        <Folded title="Sources and licences">
          <Licences licences={pack.licences} />
        </Folded>
      </Stack>
    </Panel>
  );
}

function Install({ pack, isBusy }: { pack: Pack; isBusy: boolean }) {
  const queries = useQueryClient();
  const [isOpen, setOpen] = useState(false);
  const start = useMutation({
    mutationFn: () =>
      body(api.POST("/api/v1/install/", { body: { name: pack.name, accept_licences: true } })),
    onSuccess: async () => {
      await queries.invalidateQueries({ queryKey: ["jobs"] });
      setOpen(false);
      window.scrollTo({ top: 0 });
    },
  });
  return (
    <>
      <Button size="xs" loading={isBusy} onClick={() => setOpen(true)}>
        Install
      </Button>
      {isOpen && (
        <FormDialog
          title={`Install ${pack.organism}`}
          verb="Accept and install"
          size="xl"
          action={start}
          close={() => setOpen(false)}
        >
          <Text size="sm">
            {pack.origin === "download"
              ? "These public files will be downloaded and checked. Nothing of yours is sent."
              : "These data came with SigAtlas, so nothing is downloaded."}
          </Text>
          <Licences licences={pack.licences} />
        </FormDialog>
      )}
    </>
  );
}
