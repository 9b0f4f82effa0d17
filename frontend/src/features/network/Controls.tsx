import { Checkbox, Group, SegmentedControl, Slider, Stack, Text } from "@mantine/core";
import { useState } from "react";

import { useUrlState } from "../../ui/useUrlState";
import type { NetworkRequest } from "./queries";

export function Controls({ request }: { request: NetworkRequest }) {
  const { update } = useUrlState();
  const [dragged, setDragged] = useState<number | null>(null);
  if (dragged === request.cutoff) setDragged(null);
  const cutoff = dragged ?? request.cutoff;
  return (
    <Group gap="lg" align="flex-end">
      <Stack gap={4} w={200}>
        <Text size="xs">
          Correlation of at least <b>{cutoff.toFixed(2)}</b>
        </Text>
        <Slider
          thumbLabel="Correlation cutoff"
          label={null}
          min={0.3}
          max={0.95}
          step={0.05}
          value={cutoff}
          onChange={setDragged}
          onChangeEnd={(cutoff) => update({ cutoff })}
        />
      </Stack>
      <SegmentedControl
        size="xs"
        aria-label="Sign of the links"
        data={[
          { value: "both", label: "Both signs" },
          { value: "positive", label: "Positive" },
          { value: "negative", label: "Negative" },
        ]}
        value={request.sign}
        onChange={(sign) => update({ sign })}
      />
      <Checkbox
        size="xs"
        mb={6}
        label="Add linked genes"
        checked={request.neighbours}
        onChange={(event) => update({ neighbours: event.target.checked ? "yes" : "no" })}
      />
    </Group>
  );
}
