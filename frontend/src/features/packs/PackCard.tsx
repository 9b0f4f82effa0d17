import { Badge, Button, Group, Stack, Text, Title } from "@mantine/core";
import { sum } from "d3-array";
import { Link } from "react-router";

import { useModels } from "../../api/catalog";
import { api, body, type Schemas } from "../../api/client";
import { links } from "../../app/links";
import { DownloadButton } from "../../ui/DownloadButton";
import { Folded } from "../../ui/Folded";
import { counted } from "../../ui/format";
import { Manage } from "../../ui/Manage";
import { Only } from "../../ui/Only";
import { Note, Panel } from "../../ui/Page";
import { UseModel } from "../../ui/UseModel";
import { useLibraries } from "../library/queries";
import { InstallButton } from "./InstallButton";
import { Licences } from "./Licences";

export function PackCard({ pack, isBusy }: { pack: Schemas["PackRow"]; isBusy: boolean }) {
  const { name } = pack;
  const best = useModels().find(({ slug }) => pack.is_installed && pack.models.includes(slug));
  const libraries = useLibraries().data?.filter((library) => library.pack === name) ?? [];
  const contrasts = sum(libraries, (library) => library.contrast_count);
  const searchable = libraries.find((library) => library.contrast_count);
  const facts = [
    name,
    `version ${pack.version}`,
    pack.title,
    best?.compendium && counted(best.compendium.sample_count, "sample"),
    best?.compendium && counted(best.compendium.experiment_count, "experiment"),
    best && counted(pack.models.length, "model"),
    contrasts && counted(contrasts, "contrast"),
  ].filter(Boolean);
  const path = { name };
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
              {pack.newer_version && (
                <Badge variant="outline" size="sm">
                  Version {pack.newer_version} is available
                </Badge>
              )}
            </Group>
            <Note>{facts.join(" · ")}</Note>
            <Text size="sm">{pack.description}</Text>
          </Stack>
          <Group gap="xs">
            {(!pack.is_installed || pack.newer_version) && (
              <Only for="administrator">
                <InstallButton pack={pack} isBusy={isBusy} />
              </Only>
            )}
            {best && (
              <>
                <UseModel id={best.id}>Open</UseModel>
                <Button component={Link} to={links.models(best.id)} variant="default" size="xs">
                  Models
                </Button>
              </>
            )}
            {pack.is_installed && !best && (
              <Button
                component={Link}
                to={searchable ? links.library(searchable.id) : "/"}
                variant="light"
                size="xs"
              >
                {searchable ? "Open" : "Analyse your data"}
              </Button>
            )}
            {pack.is_installed && (
              <>
                {pack.origin === "own" && !pack.compendium && (
                  <Only for="administrator">
                    <Button
                      component={Link}
                      to={`/packs/new?to=${pack.organisms[0]}`}
                      variant="default"
                      size="xs"
                    >
                      Add data
                    </Button>
                  </Only>
                )}
                <DownloadButton href={`/api/v1/pack/${name}/download/zip/`}>Export</DownloadButton>
                <Only for="administrator">
                  <Manage
                    name={name}
                    deletion={() =>
                      body(api.GET("/api/v1/pack/{name}/deletion/", { params: { path } }))
                    }
                    changesCatalog
                    remove={(force) =>
                      body(
                        api.DELETE("/api/v1/pack/{name}/", { params: { path, query: { force } } }),
                      )
                    }
                  />
                </Only>
              </>
            )}
          </Group>
        </Group>
        {pack.licences.length > 0 && (
          <Folded title="Sources and licences">
            <Licences licences={pack.licences} />
          </Folded>
        )}
      </Stack>
    </Panel>
  );
}
