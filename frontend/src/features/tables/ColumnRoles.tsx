import { NativeSelect, Table, Text } from "@mantine/core";

import { shortened } from "../../ui/format";
import { Note } from "../../ui/Page";

const COLUMNS_SHOWN = 300;
const WRAPPED = { whiteSpace: "normal", overflowWrap: "anywhere" } as const;

interface Column {
  position: number;
  heading: string;
  role: string;
  cells: string[];
  reason?: string;
}

interface Props<T extends Column> {
  columns: T[];
  optionsFor: (column: T) => { value: string; label: string }[];
  /** Without it, the roles are shown as text. */
  choose?: (column: T, role: string) => void;
}

/** The first rows of a table, with a role above each column. */
export function ColumnRoles<T extends Column>({ columns, optionsFor, choose }: Props<T>) {
  const shown = columns.slice(0, COLUMNS_SHOWN);
  return (
    <>
      <Table.ScrollContainer minWidth={0} type="native" tabIndex={0} aria-label="Columns">
        <Table
          withColumnBorders
          withTableBorder
          withRowBorders={false}
          fz="xs"
          w="auto"
          verticalSpacing={4}
        >
          <Table.Tbody style={{ verticalAlign: "top", whiteSpace: "nowrap" }}>
            <Table.Tr>
              {shown.map((column) => (
                <Table.Td
                  key={column.position}
                  miw={122}
                  p={6}
                  pb={0}
                  className={`role-${column.role}`}
                >
                  {choose ? (
                    <NativeSelect
                      size="xs"
                      mb={4}
                      aria-label={`Role of ${column.heading || `column ${column.position + 1}`}`}
                      data={optionsFor(column)}
                      value={column.role}
                      onChange={(event) => choose(column, event.target.value)}
                    />
                  ) : (
                    <Text inherit mb={4}>
                      {optionsFor(column).find(({ value }) => value === column.role)?.label}
                    </Text>
                  )}
                  <Text inherit fw={600} maw={150} title={column.heading} style={WRAPPED}>
                    {shortened(column.heading.replace(/^.*\/(?=.*\.[bs]am$)/, "…/"), 60) ||
                      `Column ${column.position + 1}`}
                  </Text>
                </Table.Td>
              ))}
            </Table.Tr>
            <Table.Tr>
              {shown.map(({ position, role, cells, reason }) => (
                <Table.Td key={position} p={6} pt={0} className={`role-${role}`}>
                  {cells.map((cell, row) => (
                    <div key={row}>{shortened(cell, 20) || "\u00a0"}</div>
                  ))}
                  <Text inherit fs="italic" style={WRAPPED}>
                    {reason}
                  </Text>
                </Table.Td>
              ))}
            </Table.Tr>
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      {columns.length > COLUMNS_SHOWN && <Note>The first {COLUMNS_SHOWN} columns are shown.</Note>}
    </>
  );
}
