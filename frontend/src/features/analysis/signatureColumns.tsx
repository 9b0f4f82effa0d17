import { Box, Text } from "@mantine/core";

import type { Schemas } from "../../api/client";
import { Coloured } from "../../ui/Coloured";
import { signatureColumns } from "../../ui/columns";
import type { Column } from "../../ui/DataTable";
import { counted, formatFold, formatShare } from "../../ui/format";
import { Aside, SignatureLink } from "../../ui/names";
import { GLOSSARY } from "../../ui/Term";
import { changeColumns } from "./changeColumns";
import { type Analysis, hasFolds } from "./queries";

type Row = Schemas["SignatureResult"];

export function resultColumns(analysis: Analysis, signatures: Row[]): Column<Row>[] {
  const byId = new Map(signatures.map((row) => [row.signature, row]));
  const masker = (row: Row) => byId.get(row.redundant_with ?? NaN);
  const standsFor = (row: Row) => row.stands_for.flatMap((id) => byId.get(id) ?? []);
  const labelled = (row: Row) => {
    const others = standsFor(row);
    return (
      <>
        <SignatureLink signature={row} />
        <Text size="xs" c="dimmed">
          {row.drivers.length > 0 && (
            <>
              Moved by <i>{row.drivers.join(", ")}</i>
            </>
          )}
          {row.redundant_with !== null && `; redundant with ${masker(row)?.name}`}
          {row.measured < 0.9 && `; ${Math.floor(100 * row.measured)}% of its genes measured`}
        </Text>
        {others.length > 0 && (
          <Box component="details" fz="xs">
            <Text component="summary" size="xs" c="dimmed" py={4} style={{ cursor: "pointer" }}>
              Stands for {counted(others.length, "other signature")}
            </Text>
            {others.map((other) => (
              <Box key={other.signature} pl="sm" py={4}>
                <SignatureLink signature={other} />
              </Box>
            ))}
          </Box>
        )}
      </>
    );
  };
  const showsFolds = hasFolds(signatures);
  const tests = changeColumns(signatures, {
    header: "Change",
    help: analysis.signatures_from_changes ? GLOSSARY.fromChanges : GLOSSARY.change,
  });
  const isTested = signatures.some(({ q }) => q !== null);
  const isHidden = (name: string) =>
    (name === "difference" && showsFolds) || (name === "q" && !isTested);
  return [
    ...signatureColumns.map((column) =>
      column.name === "label" ? { ...column, cell: labelled } : column,
    ),
    ...(showsFolds ? [foldColumn(analysis)] : []),
    ...(signatures.some((row) => row.explained !== null) ? [shareColumn] : []),
    ...tests.map((column) => (isHidden(column.name) ? { ...column, header: undefined } : column)),
    { name: "drivers", value: (row) => row.drivers.join(" ") },
    { name: "measured", value: (row) => row.measured },
    { name: "pareto_front", value: (row) => row.pareto_front },
    { name: "non_redundant", value: (row) => row.non_redundant },
    { name: "redundant_with", value: (row) => masker(row)?.name },
    {
      name: "stands_for",
      value: (row) =>
        standsFor(row)
          .map(({ name }) => name)
          .join(" "),
    },
  ];
}

const foldColumn = ({ directions }: Analysis): Column<Row> => ({
  name: "log2_change",
  header: "Change",
  help: GLOSSARY.programFold,
  value: (row) => row.log2_change,
  cell: ({ log2_change }) =>
    log2_change === null ? (
      <Aside>Not tested</Aside>
    ) : (
      <Coloured isUp={log2_change > 0}>{formatFold(log2_change, directions)}</Coloured>
    ),
  numeric: true,
});

const shareColumn: Column<Row> = {
  name: "explained",
  header: "Explains",
  help: GLOSSARY.explained,
  value: (row) => row.explained,
  cell: ({ explained }) => (explained === null ? "–" : formatShare(explained)),
  numeric: true,
  secondary: true,
};
