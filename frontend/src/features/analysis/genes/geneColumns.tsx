import { Anchor } from "@mantine/core";

import type { Column } from "../../../ui/DataTable";
import { formatFold } from "../../../ui/format";
import { Aside } from "../../../ui/names";
import { GLOSSARY } from "../../../ui/Term";
import { useUrlState } from "../../../ui/useUrlState";
import { changeColumns } from "../changeColumns";
import type { Analysis } from "../queries";
import type { Gene, PlottedGene } from "./queries";

function GeneButton({ gene }: { gene: Gene }) {
  const { update } = useUrlState();
  return (
    <span style={{ whiteSpace: "nowrap" }}>
      <Anchor component="button" fs="italic" fw={550} onClick={() => update({ gene: gene.name })}>
        {gene.symbol}
      </Anchor>{" "}
      {gene.symbol !== gene.name && (
        <span className="mantine-visible-from-xs">
          <Aside>{gene.name}</Aside>
        </span>
      )}
    </span>
  );
}

export function geneColumns(analysis: Analysis, plotted: PlottedGene[]): Column<Gene>[] {
  const fold = ({ difference }: Gene) =>
    difference === null ? "" : formatFold(difference, analysis.directions);
  const hasLevels = plotted.some(({ level }) => level !== null);
  const change = { header: "log₂ fold change", help: GLOSSARY.log2, digits: 2 };
  return [
    { name: "gene", value: (gene) => gene.name },
    {
      name: "symbol",
      header: "Gene",
      value: (gene) => gene.symbol,
      cell: (gene) => <GeneButton gene={gene} />,
    },
    {
      name: "description",
      header: analysis.organism ? "Description" : undefined,
      value: (gene) => gene.description,
      secondary: true,
      minWidth: 200,
    },
    { name: "change", header: "Change", value: fold, numeric: true, secondary: true },
    ...changeColumns(plotted, change, Boolean(analysis.design?.time)),
    {
      name: "level",
      header: hasLevels ? "Mean log₂" : undefined,
      help: GLOSSARY.meanExpression,
      value: (gene) => gene.level,
      cell: (gene) => gene.level?.toFixed(1).replace("-", "−") ?? "–",
      numeric: true,
      secondary: true,
    },
    { name: "untested", value: (gene) => gene.untested },
  ];
}
