import { Checkbox, NativeSelect, NumberInput, SimpleGrid } from "@mantine/core";

import { optionsOf } from "../../ui/options";
import type { RunOptions } from "./queries";

const METHODS = { sampler: "Sampler (accurate)", ep: "Expectation propagation (quick)" };

export function OptionsForm({
  options,
  onChange,
}: {
  options: RunOptions;
  onChange: (options: RunOptions) => void;
}) {
  const whole = { allowDecimal: false, allowNegative: false, hideControls: true };
  return (
    <>
      <NativeSelect
        label="Method"
        data={optionsOf(METHODS)}
        value={options.method}
        onChange={({ target }) =>
          onChange({ ...options, method: target.value as RunOptions["method"] })
        }
      />
      <SimpleGrid cols={3} style={{ alignItems: "end" }}>
        <NumberInput
          {...whole}
          label="Smallest term"
          placeholder="1"
          defaultValue={options.min_size}
          onChange={(size) => onChange({ ...options, min_size: size === "" ? 1 : Number(size) })}
        />
        <NumberInput
          {...whole}
          label="Largest term"
          placeholder="No limit"
          defaultValue={options.max_size ?? ""}
          onChange={(size) => onChange({ ...options, max_size: size === "" ? null : Number(size) })}
        />
        <NumberInput
          {...whole}
          label="Seed"
          placeholder="0"
          defaultValue={options.seed}
          onChange={(seed) => onChange({ ...options, seed: Number(seed) })}
        />
      </SimpleGrid>
      <Checkbox
        label="The levels share no noise"
        description="As in the paper. If they do share some, as mRNA and protein usually do, this gives false calls."
        checked={options.independent}
        onChange={({ target }) => onChange({ ...options, independent: target.checked })}
      />
    </>
  );
}
