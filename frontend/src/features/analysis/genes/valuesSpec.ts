import type { Schemas } from "../../../api/client";
import type { Palette } from "../../../charts/palette";
import type { ChartSpec } from "../../../charts/VegaChart";
import type { Analysis } from "../queries";

/** By number where they share a unit, and otherwise as the sample sheet has them. */
function inCourseOrder(points: string[]) {
  const units = points
    .filter((point) => point !== "0")
    .map((point) => point.replace(/[\d.\s]/g, ""));
  if (new Set(units).size > 1) return points;
  const number = (point: string) => Number(/\d*\.?\d+/.exec(point)?.[0] ?? 0);
  return [...points].sort((a, b) => number(a) - number(b));
}

/** A dot for each sample and a mark at each mean, by group, second factor, time or dose. */
export function valuesSpec(
  { symbol, samples }: Schemas["GeneValues"],
  design: Analysis["design"],
  palette: Palette,
): ChartSpec {
  const column = design?.time || design?.interaction;
  const isOneCourse = design?.time && !(design.control && design.treatment);
  const measured = samples.flatMap(({ name, group, annotations, value }) => {
    if (value === null) return [];
    const place = column ? (annotations[column] ?? "") : group;
    return [{ name, value, place, group: isOneCourse ? "" : group }];
  });
  const values = measured.map((sample) => {
    const alike = measured.filter((o) => o.place === sample.place && o.group === sample.group);
    const spread = Math.min(8, 48 / alike.length);
    return {
      ...sample,
      shift: design?.time ? 0 : spread * (alike.indexOf(sample) - (alike.length - 1) / 2),
      tooltip: { title: sample.name, "log₂ expression": sample.value.toFixed(2) },
    };
  });
  const places = [...new Set(values.map(({ place }) => place))];
  const groups = [...new Set(values.map(({ group }) => group))];
  const y = {
    field: "value",
    type: "quantitative",
    title: "Expression (log₂)",
    scale: { zero: false, padding: 10 },
    axis: { tickCount: 5 },
  } as const;
  return {
    description: `The expression of ${symbol} in each sample`,
    height: column ? 190 : 230,
    data: { values },
    encoding: {
      x: {
        field: "place",
        type: "ordinal",
        title: column || null,
        scale: { domain: design?.time ? inCourseOrder(places) : places },
        axis: { labelAngle: 0, labelLimit: 130, labelOverlap: true },
      },
      color: {
        field: "group",
        scale: { domain: groups, range: palette.groups },
        legend: column && groups.length > 1 ? {} : null,
      },
    },
    layer: [
      {
        mark: column ? { type: "line" } : { type: "tick", size: 56, thickness: 2 },
        encoding: { y: { ...y, aggregate: "mean" } },
      },
      {
        mark: { type: "circle", size: 70, opacity: 0.8, xOffset: { expr: "datum.shift" } },
        encoding: { y, tooltip: { field: "tooltip" } },
      },
    ],
  };
}
