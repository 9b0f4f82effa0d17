import { ActionIcon, Button, Group, Modal, Stack, Text, TextInput, Tooltip } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { Problem } from "./Loaded";

interface Props {
  name: string;
  rename?: (name: string) => Promise<unknown>;
  remove: () => Promise<unknown>;
  /** What else is lost with it. */
  consequence: string;
  onRemoved?: () => void;
}

/** Buttons that rename and delete something of the user's. */
export function Manage({ name, rename, remove, consequence, onRemoved }: Props) {
  const queries = useQueryClient();
  const [open, setOpen] = useState<"rename" | "delete">();
  const [typed, setTyped] = useState(name);
  const action = useMutation({
    mutationFn: () => (open === "rename" && rename ? rename(typed) : remove()),
    onSuccess: async () => {
      if (open === "delete") onRemoved?.();
      else await queries.invalidateQueries({ queryKey: ["job"] });
      await queries.invalidateQueries({ queryKey: ["mine"] });
      setOpen(undefined);
    },
  });

  const button = (verb: "Rename" | "Delete", icon: ReactNode) => (
    <Tooltip label={verb}>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={`${verb} ${name}`}
        onClick={() => {
          action.reset();
          setTyped(name);
          setOpen(verb === "Rename" ? "rename" : "delete");
        }}
      >
        {icon}
      </ActionIcon>
    </Tooltip>
  );

  return (
    <Group gap={2} wrap="nowrap">
      {rename && button("Rename", <Pencil size={16} />)}
      {button("Delete", <Trash2 size={16} />)}
      {open && (
        <Modal
          opened
          onClose={() => setOpen(undefined)}
          title={open === "rename" ? "Rename" : `Delete ${name}?`}
          closeButtonProps={{ "aria-label": "Close" }}
        >
          <form
            onSubmit={(event) => {
              event.preventDefault();
              action.mutate();
            }}
          >
            <Stack>
              {open === "rename" ? (
                <TextInput
                  data-autofocus
                  required
                  aria-label="Name"
                  value={typed}
                  onChange={(event) => setTyped(event.target.value)}
                />
              ) : (
                <Text size="sm">{consequence} This cannot be undone.</Text>
              )}
              <Problem error={action.error} />
              <Group justify="flex-end" gap="xs">
                <Button variant="default" onClick={() => setOpen(undefined)}>
                  Cancel
                </Button>
                <Button
                  type="submit"
                  color={open === "delete" ? "red.9" : undefined}
                  loading={action.isPending}
                >
                  {open === "rename" ? "Save" : "Delete"}
                </Button>
              </Group>
            </Stack>
          </form>
        </Modal>
      )}
    </Group>
  );
}
