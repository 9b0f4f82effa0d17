import { Checkbox, NativeSelect, NumberInput, SimpleGrid } from "@mantine/core";
import { useState } from "react";

import type { Schemas } from "../../api/client";
import { optionsOf } from "../../ui/options";
import { useUrlState } from "../../ui/useUrlState";
import { GeneSetChoice } from "./GeneSetChoice";

export const CHOICES = {
  test: { moderated: "Moderated t (limma)", welch: "Welch's t" },
  adjustment: { bh: "Benjamini-Hochberg", bonferroni: "Bonferroni" },
  selection: {
    stepwise: "Each program once (stepwise)",
    pareto: "Best by size and significance",
    top: "Largest significant changes",
    significant: "All that are significant",
  },
};
const NUMBERS = { fronts: 10, top: 20, q_cutoff: 0.05, seed: 0 };

type Options = Omit<Schemas["UsedAnalysisOptions"], "detrend"> & {
  detrend: boolean;
  gene_sets?: string;
};

/** A number as it is written in the URL, unless its field could not show that. */
function numberIn(params: URLSearchParams, name: keyof typeof NUMBERS) {
  const pattern = name === "q_cutoff" ? /^(\d+\.?\d*|\.\d+)(e-\d+)?$/ : /^\d+$/;
  return params.get(name)?.match(pattern)?.[0];
}

/** The options that the form shows and that are sent. The server checks their ranges. */
export function useOptions(hasModel = true): Options {
  const { params } = useUrlState();
  const choice = <Name extends keyof typeof CHOICES>(name: Name) => {
    const values = Object.keys(CHOICES[name]);
    return (values.find((value) => value === params.get(name)) ??
      values[0]) as keyof (typeof CHOICES)[Name];
  };
  const number = (name: keyof typeof NUMBERS) => Number(numberIn(params, name) ?? NUMBERS[name]);
  // As in the API, a number of fronts asks for the selection that has them.
  const selection =
    params.has("fronts") && !params.has("selection") ? "pareto" : choice("selection");
  return {
    test: choice("test"),
    adjustment: choice("adjustment"),
    ...(hasModel && {
      selection,
      ...(selection === "pareto" && { fronts: number("fronts") }),
      ...(selection === "top" && { top: number("top") }),
      q_cutoff: number("q_cutoff"),
    }),
    seed: number("seed"),
    detrend: params.get("detrend") !== "false",
    gene_sets: params.get("gene_sets") || undefined,
  };
}

interface Props {
  organism: string | null;
  isUpload?: boolean;
  hasModel?: boolean;
}

export function OptionsForm({ organism, isUpload, hasModel = true }: Props) {
  const { params, update } = useUrlState();
  const options = useOptions();
  // A field that was emptied stays so while it is typed in, with its default as a placeholder.
  const [emptied, setEmptied] = useState<string>();

  const choice = (name: keyof typeof CHOICES, label: string) => (
    <NativeSelect
      size="xs"
      label={label}
      data={optionsOf(CHOICES[name])}
      value={options[name]}
      onChange={(event) => update({ [name]: event.target.value })}
    />
  );
  const number = (name: keyof typeof NUMBERS, label: string, step = 1) =>
    name in options && (
      <NumberInput
        size="xs"
        label={label}
        min={0}
        step={step}
        allowDecimal={step < 1}
        allowNegative={false}
        placeholder={String(NUMBERS[name])}
        value={numberIn(params, name) ?? (emptied === name ? "" : NUMBERS[name])}
        onChange={(value) => {
          setEmptied(name);
          update({ [name]: value });
        }}
        onBlur={() => setEmptied(undefined)}
      />
    );

  return (
    <>
      <SimpleGrid cols={2} spacing="xs">
        {choice("test", "Test")}
        {choice("adjustment", "Multiple testing")}
        {hasModel && (
          <>
            {choice("selection", "Signatures to select")}
            {number("fronts", "Pareto fronts (more selects more)")}
            {number("top", "How many")}
            {number("q_cutoff", "Largest q (up to 0.05)", 0.01)}
          </>
        )}
        {number("seed", "Random seed")}
      </SimpleGrid>
      {(isUpload === true || !options.detrend) && (
        <Checkbox
          size="xs"
          label="Remove an even background of reads, such as genomic DNA leaves"
          checked={options.detrend}
          onChange={(event) => update({ detrend: event.target.checked ? null : false })}
        />
      )}
      <GeneSetChoice organism={organism} />
    </>
  );
}
