import { Group, NativeSelect, Stack } from "@mantine/core";
import { useMemo } from "react";

import { usePalette } from "../../charts/palette";
import { type ChartSpec, VegaChart } from "../../charts/VegaChart";
import { type Column, DataTable } from "../../ui/DataTable";
import { formatP, minusLog10 } from "../../ui/format";
import { Note } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { useUrlState } from "../../ui/useUrlState";
import { usePickedTerm } from "./picking";
import type { MonaTerm, Result } from "./queries";
import { termColumns } from "./termColumns";
import { formatProbability } from "./words";

export function BesideFisher(result: Result) {
  const { run, terms } = result;
  const { picked, pick } = usePickedTerm(result);
  const palette = usePalette();
  const { params, update } = useUrlState();
  const [across, up] = [Number(params.get("across") ?? 0), Number(params.get("up") ?? 1)];

  const spec = useMemo((): ChartSpec => {
    const [first, second] = [run.levels[across], run.levels[up]];
    const strength = (term: MonaTerm, place: number) => minusLog10(term.levels[place]?.p ?? 1);
    const values = terms.toReversed().map((term) => ({
      term: term.term,
      x: strength(term, across),
      y: second ? strength(term, up) : term.probability,
      probability: term.probability,
      isPicked: term === picked,
      tooltip: { title: term.term, Probability: formatProbability(term.probability) },
    }));
    const axis = { type: "quantitative", axis: { tickCount: 6 } } as const;
    const stretched = { type: "sqrt" } as const;
    const scale = { domain: [0, 1] };
    const legend = { title: "Probability", values: [0, 0.5, 1], symbolStrokeWidth: 0 };
    return {
      description: "Each term's Fisher p-values, beside its probability",
      height: 340,
      data: { values },
      mark: { type: "circle", cursor: "pointer", stroke: palette.text, opacity: 0.85 },
      encoding: {
        x: {
          ...axis,
          field: "x",
          scale: stretched,
          title: `Fisher on ${first?.name ?? ""}, −log₁₀ p`,
        },
        y: {
          ...axis,
          field: "y",
          scale: second ? stretched : scale,
          title: second ? `Fisher on ${second.name}, −log₁₀ p` : "Probability",
        },
        color: {
          field: "probability",
          type: "quantitative",
          scale: { ...scale, range: [palette.muted, palette.accent] },
          legend: { ...legend, type: "symbol" },
        },
        size: {
          field: "probability",
          type: "quantitative",
          scale: { ...scale, range: [18, 180] },
          legend,
        },
        strokeWidth: { condition: { test: "datum.isPicked", value: 2.5 }, value: 0 },
        tooltip: { field: "tooltip" },
      },
    };
  }, [run.levels, terms, picked, palette, across, up]);

  const columns = run.levels.flatMap(({ name, inhibits }, place): Column<MonaTerm>[] => [
    {
      name: `${name}_alone`,
      header: run.levels.length > 1 && !inhibits ? `${name} alone` : undefined,
      value: (row) => row.levels[place]?.probability ?? null,
      cell: (row) => formatProbability(row.levels[place]?.probability ?? null),
      numeric: true,
      secondary: true,
    },
    {
      name: `${name}_q`,
      header: `${name} q`,
      value: (row) => row.levels[place]?.q ?? null,
      cell: (row) => formatP(row.levels[place]?.q ?? null),
      numeric: true,
    },
  ]);
  const levels = run.levels.map(({ name }, place) => ({ value: String(place), label: name }));

  return (
    <Stack gap="sm">
      <Note>
        <Term of="fisher">Fisher's test</Term> also lists every term that overlaps an active one.
        Those are the small grey points far from the origin.
      </Note>
      {levels.length > 2 && (
        <Group>
          <NativeSelect
            size="xs"
            label="Across"
            data={levels}
            value={across}
            onChange={({ target }) => update({ across: target.value })}
          />
          <NativeSelect
            size="xs"
            label="Up"
            data={levels}
            value={up}
            onChange={({ target }) => update({ up: target.value })}
          />
        </Group>
      )}
      {terms.length > 0 && (
        <VegaChart<MonaTerm>
          spec={spec}
          filename="fisher"
          onClick={({ term }) => term && pick(term)}
        />
      )}
      <DataTable
        rows={terms}
        columns={[...termColumns(pick), ...columns]}
        noun="term"
        filename="beside-fisher"
        isPicked={(row) => row === picked}
      />
    </Stack>
  );
}
