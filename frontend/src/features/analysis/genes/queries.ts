import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { allRows, api, body, type Schemas } from "../../../api/client";
import type { paths } from "../../../api/schema";

export type Gene = Schemas["GeneResult"];
export type GeneQuery = NonNullable<
  paths["/api/v1/analysis/{id}/genes/"]["get"]["parameters"]["query"]
>;

export interface PlottedGene extends Pick<Gene, "name" | "symbol" | "q" | "level"> {
  difference: number;
}

const getGenes = (id: string, query: GeneQuery) =>
  api.GET("/api/v1/analysis/{id}/genes/", { params: { path: { id }, query } });

/** The last page stays on screen until the next has arrived. */
export const useGenePage = (id: string, query: GeneQuery, enabled = true) =>
  useQuery({
    queryKey: ["analysis", id, "gene page", query],
    queryFn: () => body(getGenes(id, query)),
    placeholderData: keepPreviousData,
    enabled,
  });

export const useAllGenes = (id: string, query: GeneQuery, enabled: boolean) =>
  useQuery({
    queryKey: ["analysis", id, "genes", query],
    queryFn: () => allRows((page) => getGenes(id, { ...query, ...page })),
    enabled,
  });

/** The genes that have a result, most significant first. */
export const usePlottedGenes = (id: string) =>
  useQuery({
    queryKey: ["analysis", id, "gene plot"],
    queryFn: async (): Promise<PlottedGene[]> => {
      const { names, symbols, difference, q, level } = await body(
        api.GET("/api/v1/analysis/{id}/gene_plot/", { params: { path: { id } } }),
      );
      return names.map((name, at) => ({
        name,
        symbol: symbols[at] ?? name,
        difference: difference[at] ?? 0,
        q: q[at] ?? null,
        level: level[at] ?? null,
      }));
    },
  });

export const useGeneValues = (id: string, gene: string) =>
  useQuery({
    queryKey: ["analysis", id, "gene values", gene],
    queryFn: () =>
      body(
        api.GET("/api/v1/analysis/{id}/gene_values/", {
          params: { path: { id }, query: { gene } },
        }),
      ),
    placeholderData: keepPreviousData,
  });
