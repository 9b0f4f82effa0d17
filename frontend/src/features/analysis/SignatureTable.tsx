import { Button, Checkbox, Group, SegmentedControl, Text } from "@mantine/core";
import { useMemo } from "react";

import type { Schemas } from "../../api/client";
import { signatureColumns } from "../../ui/columns";
import { type Column, DataTable } from "../../ui/DataTable";
import { SignatureLink } from "../../ui/names";
import { GLOSSARY } from "../../ui/Term";
import { toggled, useUrlState } from "../../ui/useUrlState";
import { breadthColumns, useSpecificity } from "../signature/specificity";
import { changeColumns } from "./changeColumns";
import { modelOf, type ResultProps } from "./queries";

type SignatureResult = Schemas["SignatureResult"];

export function SignatureTable(result: ResultProps) {
  const model = modelOf(result.analysis);
  return model ? <WithBreadth {...result} model={model} /> : <Signatures {...result} />;
}

function WithBreadth({ model, ...result }: ResultProps & { model: number }) {
  const specificity = useSpecificity(model);
  const breadth = useMemo(() => breadthColumns(specificity, false), [specificity]);
  return <Signatures {...result} breadth={breadth} />;
}

function Signatures(props: ResultProps & { breadth?: Column<{ signature: number }>[] }) {
  const { signatures, unmeasured, picked, setPicked, breadth } = props;
  const fromChanges = props.analysis.signatures_from_changes;
  const { params, update } = useUrlState();
  const hasShortList = signatures.some((row) => row.non_redundant);
  const showsAll = !hasShortList || params.get("show") === "All";

  // A point picked in the plot gets a row even when it is not on the short list.
  const rows = useMemo(
    () =>
      [...signatures, ...unmeasured].filter(
        (row) => showsAll || row.non_redundant || picked.includes(row.signature),
      ),
    [signatures, unmeasured, showsAll, picked],
  );
  const columns = useMemo(
    () => [...columnsFor(signatures, fromChanges), ...(breadth ?? [])],
    [signatures, fromChanges, breadth],
  );

  return (
    <DataTable
      rows={rows}
      columns={columns}
      noun="signature"
      filename="signatures"
      isPicked={(row) => picked.includes(row.signature)}
      leading={(row) => (
        <Checkbox
          size="xs"
          aria-label={`Pick ${row.name}`}
          checked={picked.includes(row.signature)}
          onChange={() => setPicked(toggled(picked, row.signature))}
        />
      )}
      controls={
        <Group gap="xs">
          {picked.length > 0 && (
            <Button variant="subtle" size="compact-xs" onClick={() => setPicked([])}>
              Unpick {picked.length}
            </Button>
          )}
          {hasShortList && (
            <SegmentedControl
              size="xs"
              aria-label="Which signatures to list"
              data={["Short list", "All"]}
              value={showsAll ? "All" : "Short list"}
              onChange={(show) => update({ show })}
            />
          )}
        </Group>
      }
    />
  );
}

function columnsFor(
  signatures: SignatureResult[],
  fromChanges: boolean,
): Column<SignatureResult>[] {
  const masker = (row: SignatureResult) =>
    signatures.find(({ signature }) => signature === row.redundant_with)?.name;
  const labelled = (row: SignatureResult) => (
    <>
      <SignatureLink signature={row} />
      <Text size="xs" c="dimmed">
        {row.drivers.length > 0 && (
          <>
            Moved by <i>{row.drivers.join(", ")}</i>
          </>
        )}
        {row.redundant_with !== null && `; redundant with ${masker(row)}`}
        {row.measured < 0.9 && `; ${Math.floor(100 * row.measured)}% of its genes measured`}
      </Text>
    </>
  );
  return [
    ...signatureColumns.map((column) =>
      column.name === "label" ? { ...column, cell: labelled } : column,
    ),
    ...changeColumns(signatures, {
      header: "Change",
      help: fromChanges ? GLOSSARY.fromChanges : GLOSSARY.change,
    }),
    { name: "drivers", value: (row) => row.drivers.join(" ") },
    { name: "measured", value: (row) => row.measured },
    { name: "pareto_front", value: (row) => row.pareto_front },
    { name: "non_redundant", value: (row) => row.non_redundant },
    { name: "redundant_with", value: masker },
  ];
}
