import { useMemo } from "react";

import { useUrlState } from "../../ui/useUrlState";
import type { Focus, Network } from "./queries";

const edgeKey = ({ gene1, gene2 }: Network["edges"][number]) => `link-${gene1}-${gene2}`;
// A module's number changes with the cutoff, so the address names one of its genes.
const moduleKey = ({ gene }: Network["genes"][number]) => `module-of-${gene}`;

/** What is picked in the network, kept in the address. It is nothing if the network lacks it. */
export function useFocus({ genes, edges }: Network) {
  const { params, update } = useUrlState();
  const key = params.get("focus");
  const focus = useMemo<Focus>(() => {
    const gene = genes.find(({ gene }) => `gene-${gene}` === key);
    if (gene) return { gene: gene.gene };
    const module = genes.find((gene) => moduleKey(gene) === key)?.module;
    if (typeof module === "number") return { module };
    const edge = key && edges.find((edge) => edgeKey(edge) === key);
    return edge ? { edge } : null;
  }, [genes, edges, key]);

  function keyOf(focus: NonNullable<Focus>) {
    if ("gene" in focus) return `gene-${focus.gene}`;
    if ("edge" in focus) return edgeKey(focus.edge);
    const member = genes.find(({ module }) => module === focus.module);
    return member && moduleKey(member);
  }
  return [focus, (focus: Focus) => update({ focus: focus && keyOf(focus) })] as const;
}
