/** Where each plot puts a gene, and the rectangle that was dragged in one of them. */

import { type Box, isInside } from "../../../charts/scatter/geometry";
import { minusLog10 } from "../../../ui/format";
import type { PlottedGene } from "./queries";

export const SIGNIFICANT_Q = 0.05;

export const isChanged = ({ q }: { q: number | null }) => q !== null && q <= SIGNIFICANT_Q;

/** Nothing, for a gene that lacks one of the two numbers. */
export const PLACES = {
  volcano: ({ name, difference, q }: PlottedGene) =>
    q === null ? undefined : { name, x: difference, y: minusLog10(q) },
  ma: ({ name, difference, level }: PlottedGene) =>
    level === null ? undefined : { name, x: level, y: difference },
};

export type PlotName = keyof typeof PLACES;

export interface Area {
  plot: PlotName;
  box: Box;
}

/** As the address holds it: `volcano_1.5_8_20_120`. */
export const formatArea = ({ plot, box }: Area) =>
  [plot, ...box.map((edge) => Number(edge.toFixed(3)))].join("_");

export function parseArea(text: string | null): Area | undefined {
  const [plot, ...edges] = text?.split("_") ?? [];
  const box = edges.map(Number);
  if ((plot !== "volcano" && plot !== "ma") || box.length !== 4 || box.some(isNaN)) return;
  return { plot, box: box as Box };
}

export function genesIn(genes: PlottedGene[], { plot, box }: Area) {
  return genes.filter((gene) => {
    const point = PLACES[plot](gene);
    return point && isInside(point.x, point.y, box);
  });
}
