import { Radio } from "@mantine/core";

import { geneColumns, operonColumn } from "../../ui/columns";
import { type Column, DataTable } from "../../ui/DataTable";
import { formatSigned, geneName } from "../../ui/format";
import { GLOSSARY } from "../../ui/Term";
import type { NetworkProps } from "./NetworkView";
import type { Gene } from "./queries";

export function NetworkGenes({ model, network, focus, setFocus }: NetworkProps) {
  const hasChanges = network.genes.some(({ difference }) => difference !== null);
  const columns: Column<Gene>[] = [
    ...geneColumns(model),
    ...(network.genes.some(({ operon }) => operon) ? [operonColumn] : []),
    {
      name: "module",
      header: "Module",
      help: GLOSSARY.module,
      value: (gene) => gene.module,
      numeric: true,
    },
    { name: "in_query", header: "From", value: (gene) => (gene.in_query ? "your list" : "a link") },
    {
      name: "log2_fold_change",
      header: hasChanges ? "log₂ fold change" : undefined,
      help: GLOSSARY.log2,
      value: (gene) => gene.difference,
      cell: ({ difference }) => difference !== null && formatSigned(difference, 2),
      numeric: true,
    },
  ];
  const isFocused = ({ gene }: Gene) => !!focus && "gene" in focus && focus.gene === gene;
  const module = focus && "module" in focus ? focus.module : null;
  return (
    <DataTable
      rows={network.genes.filter((gene) => module === null || gene.module === module)}
      columns={columns}
      noun="gene"
      filename="network-genes"
      isPicked={isFocused}
      leading={(gene) => (
        <Radio
          size="xs"
          aria-label={`Show ${geneName(gene)} in the network`}
          checked={isFocused(gene)}
          onChange={() => setFocus({ gene: gene.gene })}
        />
      )}
    />
  );
}
