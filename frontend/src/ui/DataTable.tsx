import { Group, Stack, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { type ReactNode, useMemo } from "react";

import { Empty } from "./Loaded";
import { type Cell, saveRows } from "./save";
import { type TableLooks, TablePage } from "./TablePage";
import { filtered, sorted } from "./tableRows";
import { pageWithin, useTableState } from "./useTableState";

export interface Column<Row> {
  /** The heading in the saved file. */
  name: string;
  /** The heading on screen. Without one, the column is only saved and searched. */
  header?: string;
  help?: string;
  /** What is sorted, searched and saved. */
  value: (row: Row) => Cell;
  cell?: (row: Row) => ReactNode;
  numeric?: boolean;
  minWidth?: number;
  /** Gives way to the other columns on a phone. */
  secondary?: boolean;
}

interface Props<Row> extends TableLooks<Row> {
  rows: Row[];
  /** Also names the table's state in the address, so it differs between a page's tables. */
  filename: string;
  empty?: string;
  pageSize?: number;
  /** Turn off where the page has its own search. */
  filterable?: boolean;
  controls?: ReactNode;
}

/** A table whose rows are all in the browser. */
export function DataTable<Row>(props: Props<Row>) {
  const { rows, columns, noun, plural = `${noun}s`, filename, pageSize = 10, controls } = props;
  const state = useTableState(filename);
  const { filter, sort } = state;
  const ordered = useMemo(() => sorted(rows, columns, sort), [rows, columns, sort]);
  const matching = useMemo(() => filtered(ordered, columns, filter), [ordered, columns, filter]);
  const start = pageSize * pageWithin(state, matching.length, pageSize);
  const save = () => saveRows(matching, columns, filename);

  return (
    <Stack gap="xs">
      {props.filterable !== false && (rows.length > pageSize || filter || controls) && (
        <Group justify="space-between" gap="xs">
          <TextInput
            size="xs"
            aria-label={`Filter ${plural}`}
            placeholder="Filter"
            leftSection={<Search size={14} />}
            value={filter}
            onChange={(event) => state.setFilter(event.target.value)}
          />
          {controls}
        </Group>
      )}
      {matching.length === 0 ? (
        <Empty>{rows.length ? `No ${noun} matches the filter.` : (props.empty ?? "None.")}</Empty>
      ) : (
        <TablePage
          {...props}
          {...{ state, pageSize, save }}
          rows={matching.slice(start, start + pageSize)}
          count={matching.length}
        />
      )}
    </Stack>
  );
}
