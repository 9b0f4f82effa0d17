import { useMemo } from "react";

import type { UrlValue } from "../../../app/links";
import { useUrlState } from "../../../ui/useUrlState";
import { genesIn, isChanged, parseArea } from "./plots";
import { type GeneQuery, type PlottedGene, useAllGenes, useGenePage } from "./queries";

const MOST_HIGHLIGHTED = 3000;

/** Which genes the address asks for. The table lists them, and the plots highlight them. */
export function useGeneList(analysis: string, plotted: PlottedGene[], signatures: number[]) {
  const { params, update } = useUrlState();
  const areaText = params.get("area");
  const search = params.get("find") ?? "";
  const changed = (["up", "down"] as const).find((side) => side === params.get("genes"));
  const unexplained = params.get("genes") === "unexplained" || undefined;
  const filter: GeneQuery = {
    search: search.trim() || undefined,
    changed,
    unexplained,
    signatures: signatures.join(",") || undefined,
  };

  const area = useMemo(() => parseArea(areaText), [areaText]);
  const inArea = useMemo(() => area && genesIn(plotted, area), [plotted, area]);
  // The server knows no rectangles. Most hold only changed genes, which are far fewer to fetch.
  const fewest = changed ?? (inArea?.every(isChanged) ? "any" : undefined);
  const candidates = useAllGenes(analysis, { ...filter, changed: fewest, tested: true }, !!area);
  const areaRows = useMemo(() => {
    const names = new Set(inArea?.map(({ name }) => name));
    return inArea && candidates.data?.filter(({ name }) => names.has(name));
  }, [inArea, candidates.data]);

  const isFound = !area && Boolean(filter.search ?? filter.signatures ?? unexplained);
  const found = useGenePage(
    analysis,
    { ...filter, tested: true, limit: MOST_HIGHLIGHTED },
    isFound,
  );
  const highlighted = useMemo(() => {
    const isWhole = isFound && !found.data?.next;
    const onOneSide = (gene: PlottedGene) =>
      isChanged(gene) && gene.difference > 0 === (changed === "up");
    const genes =
      areaRows ??
      inArea ??
      (isWhole ? found.data?.results : undefined) ??
      (changed && plotted.filter(onOneSide));
    return genes && new Set(genes.map(({ name }) => name));
  }, [areaRows, inArea, isFound, found.data, changed, plotted]);

  return {
    filter,
    search,
    area,
    areaRows,
    areaError: candidates.error,
    /** Nothing while every gene is listed. */
    highlighted,
    picked: params.get("gene"),
    pick: (gene: string) => update({ gene }),
    /** A new list starts at its first page and its first gene. */
    narrow: (changes: Record<string, UrlValue>) =>
      update({ ...changes, gene: null, "genes.page": null }),
  };
}

export type GeneList = ReturnType<typeof useGeneList>;
