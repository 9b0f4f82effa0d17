import { Button, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { api, body, type Schemas } from "../../api/client";
import { FormDialog } from "../../ui/FormDialog";
import { Licences } from "./Licences";

/** Installs a pack or, if it is installed, updates it, once its licences have been shown. */
export function InstallButton({ pack, isBusy }: { pack: Schemas["PackRow"]; isBusy: boolean }) {
  const queries = useQueryClient();
  const [isOpen, setOpen] = useState(false);
  const verb = pack.is_installed ? "Update" : "Install";
  const start = useMutation({
    mutationFn: () =>
      body(
        api.POST(pack.is_installed ? "/api/v1/install/update/" : "/api/v1/install/", {
          body: { name: pack.name, accept_licences: true },
        }),
      ),
    onSuccess: async () => {
      await queries.invalidateQueries({ queryKey: ["jobs"] });
      setOpen(false);
      window.scrollTo({ top: 0 });
    },
  });
  return (
    <>
      <Button size="xs" loading={isBusy} onClick={() => setOpen(true)}>
        {verb}
      </Button>
      {isOpen && (
        <FormDialog
          title={`${verb} ${pack.organism}`}
          verb={`Accept and ${verb.toLowerCase()}`}
          size="xl"
          action={start}
          close={() => setOpen(false)}
        >
          {pack.is_installed && (
            <Text size="sm">
              Version {pack.newer_version} will replace version {pack.version}. Your results, names,
              notes and tags stay as they are.
            </Text>
          )}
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
