import { Button, Checkbox, Group, Table, Text, TextInput } from "@mantine/core";
import { Plus, TriangleAlert } from "lucide-react";
import { useState } from "react";

import { Form } from "../../ui/Form";
import { Section } from "../../ui/Page";
import { toggled } from "../../ui/useUrlState";
import { type Dataset, requests, type Summary, type Update } from "./queries";
import { SheetCell } from "./SheetCell";
import type { TypedCells } from "./useTypedCells";

interface Props {
  dataset: Dataset;
  /** Without it, as when reading failed, only the samples' names are listed. */
  summary?: Summary;
  update: Update;
  cells: TypedCells;
  mayEdit: boolean;
}

export function SampleSheet({ dataset, summary, update, cells, mayEdit }: Props) {
  const { columns = [], samples = [], warnings = [] } = summary ?? {};
  const leftOut = dataset.choices.left_out ?? [];
  const unread = [...new Set([...(summary ? [] : dataset.sample_names), ...leftOut])].filter(
    (name) => !samples.some((sample) => sample.name === name),
  );
  const suspects = warnings.filter(({ kind }) => kind !== "batch");
  const toggle = (name: string) =>
    update((latest = dataset) =>
      requests.change(dataset.id, { left_out: toggled(latest.choices.left_out ?? [], name) }),
    );
  const advice = summary
    ? "Type in any cell to correct it. Untick a sample to leave it out."
    : "Tick the samples to use.";

  const tick = (name: string) =>
    mayEdit && (
      <Table.Td w={30}>
        <Checkbox
          size="xs"
          aria-label={`Use ${name}`}
          checked={!leftOut.includes(name)}
          onChange={() => toggle(name)}
        />
      </Table.Td>
    );

  return (
    <Section title="Samples" lead={mayEdit ? advice : "Only the dataset's owner can change them."}>
      <Table.ScrollContainer
        minWidth={0}
        maxHeight={440}
        type="native"
        tabIndex={mayEdit ? undefined : 0}
      >
        <Table stickyHeader verticalSpacing={4} horizontalSpacing={6}>
          <Table.Thead>
            <Table.Tr>
              {mayEdit && <Table.Td />}
              {["sample", ...columns].map((column, at) => (
                <Table.Th key={at}>{column}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {samples.map(({ name, source, annotations }) => (
              <Table.Tr key={name}>
                {tick(name)}
                <Table.Td
                  miw={Math.min(9 * name.length + 30, 260)}
                  style={{ overflowWrap: "anywhere" }}
                >
                  {name}{" "}
                  {suspects.some(({ samples }) => samples.includes(name)) && (
                    <TriangleAlert size={14} aria-label="Has a warning" className="warning-icon" />
                  )}
                  {source !== name && (
                    <Text size="xs" c="dimmed">
                      {source}
                    </Text>
                  )}
                </Table.Td>
                {columns.map((column) => (
                  <Table.Td key={column}>
                    {mayEdit ? (
                      <SheetCell
                        {...{ column, cells }}
                        sample={name}
                        saved={annotations[column] ?? ""}
                      />
                    ) : (
                      annotations[column]
                    )}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
            {unread.map((name) => (
              <Table.Tr key={name} c={leftOut.includes(name) ? "dimmed" : undefined}>
                {tick(name)}
                <Table.Td colSpan={columns.length + 1}>
                  {name}
                  {leftOut.includes(name) && " is left out"}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      {mayEdit && summary && (
        <NewColumn
          add={(column, onSuccess) =>
            update(() => requests.change(dataset.id, { annotations: { [column]: {} } }), {
              onSuccess,
            })
          }
        />
      )}
    </Section>
  );
}

function NewColumn({ add }: { add: (column: string, onAdded: () => void) => void }) {
  const [name, setName] = useState("");
  return (
    <Form onSubmit={() => add(name.trim(), () => setName(""))}>
      <Group gap="xs">
        <TextInput
          size="xs"
          w={200}
          aria-label="New column"
          placeholder="batch, pair, time, medium…"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button
          type="submit"
          variant="default"
          size="xs"
          disabled={!name.trim()}
          leftSection={<Plus size={14} />}
        >
          Add a column
        </Button>
      </Group>
    </Form>
  );
}
