import { Checkbox, NativeSelect, NumberInput, SimpleGrid } from "@mantine/core";

import type { Schemas } from "../../api/client";
import { optionsOf } from "../../ui/options";
import { useUrlState } from "../../ui/useUrlState";
import { GeneSetChoice } from "./GeneSetChoice";

export const CHOICES = {
  test: { moderated: "Moderated t (limma)", welch: "Welch's t" },
  adjustment: { bh: "Benjamini-Hochberg", bonferroni: "Bonferroni" },
  selection: {
    pareto: "Best by size and significance",
    top: "Largest significant changes",
    significant: "All that are significant",
  },
};
const OTHERS = ["fronts", "top", "q_cutoff", "seed", "detrend", "gene_sets"];

/** The options that the URL sets. The server checks them and supplies the rest. */
export function useOptions(): Omit<Schemas["UsedAnalysisOptions"], "detrend"> {
  const { params } = useUrlState();
  const names = [...Object.keys(CHOICES), ...OTHERS];
  return Object.fromEntries([...params].filter(([name]) => names.includes(name)));
}

export function OptionsForm({ model, isUpload }: { model: number; isUpload?: boolean }) {
  const { params, update } = useUrlState();
  const selection = params.get("selection") ?? "pareto";

  const choice = (name: keyof typeof CHOICES, label: string) => (
    <NativeSelect
      size="xs"
      label={label}
      data={optionsOf(CHOICES[name])}
      defaultValue={params.get(name) ?? undefined}
      onChange={(event) => update({ [name]: event.target.value })}
    />
  );
  const number = (name: string, label: string, usual: number, step = 1) => (
    <NumberInput
      size="xs"
      label={label}
      min={0}
      step={step}
      allowDecimal={step < 1}
      defaultValue={params.get(name) ?? usual}
      onChange={(value) => update({ [name]: value })}
    />
  );

  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        {choice("test", "Test")}
        {choice("adjustment", "Multiple testing")}
        {choice("selection", "Signatures to select")}
        {selection === "pareto" && number("fronts", "Pareto fronts (more selects more)", 10)}
        {selection === "top" && number("top", "How many", 20)}
        {number("q_cutoff", "Largest q (up to 0.05)", 0.05, 0.01)}
      </SimpleGrid>
      {isUpload && (
        <Checkbox
          size="xs"
          label="Remove an even background of reads, such as genomic DNA leaves"
          checked={params.get("detrend") !== "false"}
          onChange={(event) => update({ detrend: event.target.checked ? null : false })}
        />
      )}
      <GeneSetChoice model={model} />
    </>
  );
}
