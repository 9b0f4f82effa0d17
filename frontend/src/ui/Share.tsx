import { Button, Modal, Stack, Switch } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link2, Lock, Users } from "lucide-react";
import { useState } from "react";

import type { Sharing } from "../api/account";
import { api, body, type Schemas } from "../api/client";
import { Copyable } from "./Copyable";
import { Problem } from "./Loaded";
import { Note } from "./Page";

export interface Shareable {
  sharing: Sharing | null;
  /** The page that its link opens. */
  page: string;
  /** What else others come to see. */
  reveals: string;
}

/** Whether a reply is an item with this sharing, or a list that has one. */
const holds = (reply: unknown, id: Sharing["id"]) =>
  [reply].flat().some((item) => (item as Partial<Shareable> | null)?.sharing?.id === id);

/** Says who can see something of the user's, and changes that. */
export function Share(props: Shareable & { name: string; sharing: Sharing }) {
  const { name, page, reveals } = props;
  const queries = useQueryClient();
  const [isOpen, setOpen] = useState(false);
  const refresh = () =>
    queries.invalidateQueries({
      predicate: ({ queryKey, state }) =>
        queryKey[0] === "mine" || holds(state.data, props.sharing.id),
    });
  const change = useMutation({
    mutationFn: (wanted: Schemas["PatchedSharingChangeRequest"]) =>
      body(
        api.PATCH("/api/v1/sharing/{id}/", {
          params: { path: { id: props.sharing.id } },
          body: wanted,
        }),
      ),
    onSettled: refresh,
  });
  const { with_lab, link } = props.sharing;
  const [state, Icon] = link ? ["By link", Link2] : with_lab ? ["Lab", Users] : ["Private", Lock];
  return (
    <>
      <Button
        variant="subtle"
        color="gray"
        c="dimmed"
        size="compact-sm"
        leftSection={<Icon size={14} />}
        aria-label={`${state}: share ${name}`}
        onClick={() => {
          change.reset();
          setOpen(true);
          // It may have been changed in another tab.
          void refresh();
        }}
      >
        {state}
      </Button>
      <Modal opened={isOpen} onClose={() => setOpen(false)} title={`Share ${name}`}>
        <Stack>
          <Switch
            label="With the lab"
            description="Everyone with an account can see it."
            checked={with_lab}
            onChange={(event) => change.mutate({ with_lab: event.target.checked })}
          />
          <Switch
            label="By link"
            description="Anyone with the link can see it. Switching this off revokes the link for good."
            checked={Boolean(link)}
            onChange={(event) => change.mutate({ by_link: event.target.checked })}
          />
          {link && <Copyable label="Link" text={`${location.origin}${page}?link=${link}`} />}
          <Note>{reveals} Only you can change it.</Note>
          <Problem error={change.error} />
        </Stack>
      </Modal>
    </>
  );
}
