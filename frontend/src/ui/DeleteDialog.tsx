import { Alert, Checkbox, List, Text } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";

import { Conflict } from "../api/client";
import { FormDialog } from "./FormDialog";
import { Loaded } from "./Loaded";

export interface Deletable {
  name: string;
  /** It is forced only after the user has seen what the server said would go with it. */
  remove: (force: boolean, isTicked: boolean) => Promise<unknown>;
  /** What else is lost with it, where that is always the same. */
  consequence?: string;
  /** Asks the server what would go and what would stay. */
  deletion?: (isTicked: boolean) => Promise<{ deleted: string[]; kept: string[] }>;
  /** The label of a tick box that deletes more. */
  alsoDelete?: string;
}

interface Props extends Deletable {
  onDeleted: () => Promise<void>;
  close: () => void;
}

export function DeleteDialog(props: Props) {
  const { name, remove, consequence, deletion, alsoDelete, onDeleted, close } = props;
  const [isTicked, setTicked] = useState(false);
  const [loss, setLoss] = useState("");
  const preview = useQuery({
    queryKey: ["deletion", useId(), isTicked],
    queryFn: () => deletion?.(isTicked),
    enabled: Boolean(deletion),
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
  const action = useMutation({
    mutationFn: () => remove(Boolean(loss), isTicked),
    onError: (error) => setLoss(error instanceof Conflict ? error.message : loss),
    onSuccess: onDeleted,
  });
  return (
    <FormDialog
      title={`Delete ${name}?`}
      verb={loss ? "Delete all of it" : "Delete"}
      isDangerous
      isDisabled={deletion && (!preview.isSuccess || preview.isPlaceholderData)}
      action={{ ...action, error: action.error instanceof Conflict ? null : action.error }}
      close={close}
    >
      {alsoDelete && (
        <Checkbox
          label={alsoDelete}
          checked={isTicked}
          onChange={(event) => setTicked(event.target.checked)}
        />
      )}
      {deletion && (
        <Loaded query={preview}>
          {(lists) => (
            <>
              <Items title="What is deleted" items={lists?.deleted} />
              <Items title="What stays" items={lists?.kept} />
            </>
          )}
        </Loaded>
      )}
      {loss ? (
        <Alert color="yellow">{loss} This cannot be undone.</Alert>
      ) : (
        <Text size="sm">{consequence} This cannot be undone.</Text>
      )}
    </FormDialog>
  );
}

function Items({ title, items }: { title: string; items?: string[] }) {
  if (!items?.length) return null;
  return (
    <div>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <List size="sm" aria-label={title} style={{ overflowWrap: "anywhere" }}>
        {items.map((item, at) => (
          <List.Item key={at}>{item}</List.Item>
        ))}
      </List>
    </div>
  );
}
