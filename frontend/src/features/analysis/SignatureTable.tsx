import { Button, Checkbox, Group, SegmentedControl } from "@mantine/core";
import { useMemo } from "react";

import { type Column, DataTable } from "../../ui/DataTable";
import { toggled, useUrlState } from "../../ui/useUrlState";
import { breadthColumns, useSpecificity } from "../signature/specificity";
import { modelOf, type ResultProps } from "./queries";
import { resultColumns } from "./signatureColumns";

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
  const { analysis, signatures, unmeasured, picked, setPicked, breadth } = props;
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
    () => [...resultColumns(analysis, signatures), ...(breadth ?? [])],
    [analysis, signatures, breadth],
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
