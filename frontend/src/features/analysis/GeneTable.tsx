import { SegmentedControl } from "@mantine/core";
import { useMemo } from "react";

import type { Schemas } from "../../api/client";
import { geneColumns, operonColumn } from "../../ui/columns";
import { type Column, DataTable } from "../../ui/DataTable";
import { firstFew } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { Aside } from "../../ui/names";
import { GLOSSARY } from "../../ui/Term";
import { useUrlState } from "../../ui/useUrlState";
import { changeColumns } from "./changeColumns";
import { modelOf, type ResultProps, useGenes } from "./queries";

type Gene = Schemas["GeneResult"];

export function GeneTable(result: ResultProps) {
  const query = useGenes(result.analysis.id);
  return <Loaded query={query}>{(genes) => <Genes genes={genes} {...result} />}</Loaded>;
}

function Genes({ genes, analysis, signatures, picked }: ResultProps & { genes: Gene[] }) {
  const { params, update } = useUrlState();
  const wanted = useMemo(
    () =>
      picked.length ? picked : signatures.filter((row) => row.selected).map((row) => row.signature),
    [picked, signatures],
  );
  const showsAll = !wanted.length || params.get("genes") === "all";
  const rows = useMemo(
    () => genes.filter((gene) => showsAll || gene.signatures.some((id) => wanted.includes(id))),
    [genes, showsAll, wanted],
  );

  const columns = useMemo((): Column<Gene>[] => {
    const names = new Map(signatures.map((row) => [row.signature, row.name]));
    const holders = (gene: Gene) =>
      gene.signatures.filter((id) => wanted.includes(id)).map((id) => names.get(id) ?? "");
    return [
      ...geneColumns(modelOf(analysis)),
      operonColumn,
      ...changeColumns(genes, { header: "log₂ fold change", help: GLOSSARY.log2, digits: 2 }),
      { name: "untested", value: (gene) => gene.untested },
      {
        name: "signatures",
        header: "In signatures",
        secondary: true,
        value: (gene) => holders(gene).join(" "),
        cell: (gene) => <Aside>{firstFew(holders(gene), 2)}</Aside>,
      },
    ];
  }, [genes, signatures, wanted, analysis]);

  return (
    <DataTable
      rows={rows}
      columns={columns}
      noun="gene"
      filename="genes"
      controls={
        wanted.length > 0 && (
          <SegmentedControl
            size="xs"
            aria-label="Which genes to list"
            data={[
              {
                value: "some",
                label: `In the ${picked.length ? "picked" : "selected"} signatures`,
              },
              { value: "all", label: "All genes" },
            ]}
            value={showsAll ? "all" : "some"}
            onChange={(genes) => update({ genes })}
          />
        )
      }
    />
  );
}
