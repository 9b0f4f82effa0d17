import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";

import { api, body, type Schemas } from "../../api/client";
import { saveFile } from "../../ui/save";
import { useUrlState } from "../../ui/useUrlState";

export type Network = Schemas["Network"];
export type Gene = Schemas["NetworkGene"];
export type Edge = Schemas["NetworkEdge"];
export type NetworkRequest = ReturnType<typeof useNetworkRequest>;

/** What the user last clicked. */
export type Focus = { gene: number } | { edge: Edge } | { module: number } | null;

export function useNetworkRequest(mlmodel: number, usualCutoff: number) {
  const { params, ids } = useUrlState();
  const signatures = ids("signatures");
  return {
    mlmodel,
    genes: params.get("genes") ?? "",
    signatures,
    analysis: params.get("analysis") ?? undefined,
    cutoff: Number(params.get("cutoff")) || usualCutoff,
    sign: (params.get("sign") ?? "both") as NonNullable<Schemas["NetworkQueryRequest"]["sign"]>,
    // Signatures already bring plenty of genes; a typed few need their neighbours.
    neighbours: (params.get("neighbours") ?? (signatures.length ? "no" : "yes")) === "yes",
  };
}

export const useNetwork = (request: NetworkRequest) =>
  useQuery({
    queryKey: ["network", request],
    queryFn: () => body(api.POST("/api/v1/genelist/network/", { body: request })),
    placeholderData: keepPreviousData,
  });

export const useEnrichedSignatures = ({ mlmodel, genes }: NetworkRequest) =>
  useQuery({
    queryKey: ["enriched signatures", mlmodel, genes],
    queryFn: () => body(api.POST("/api/v1/genelist/signatures/", { body: { mlmodel, genes } })),
  });

export const useSaveGraphml = () =>
  useMutation({
    mutationFn: (request: NetworkRequest) =>
      body(api.POST("/api/v1/genelist/graphml/", { body: request, parseAs: "blob" })),
    onSuccess: (file) => saveFile(file, "network.graphml"),
  });
