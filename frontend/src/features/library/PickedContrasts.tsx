import { Button, Group } from "@mantine/core";

import { Note } from "../../ui/Page";
import { RemovablePill } from "../../ui/RemovablePill";
import type { usePickedContrasts } from "./usePickedContrasts";

/** Names every ticked contrast, since its row may be on another page or filtered away. */
export function PickedContrasts(picking: ReturnType<typeof usePickedContrasts>) {
  const { contrasts, toggle, clear } = picking;
  if (!contrasts.length) return null;
  return (
    <Group gap={6} role="group" aria-label="Picked contrasts">
      <Note>Picked:</Note>
      {contrasts.map(({ id, title }) => (
        <RemovablePill key={id} name={title} maw={260} flex="none" onRemove={() => toggle(id)} />
      ))}
      <Button size="compact-xs" variant="subtle" onClick={clear}>
        Untick all
      </Button>
    </Group>
  );
}
