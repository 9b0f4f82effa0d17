import { Group, Pagination, Stack, Table, TextInput, UnstyledButton } from "@mantine/core";
import {
  type ColumnDef,
  functionalUpdate,
  getCoreRowModel,
  getPaginationRowModel,
  getSortedRowModel,
  type SortingState,
  type Column as TableColumn,
  useReactTable,
} from "@tanstack/react-table";
import { ArrowDown, ArrowUp, Search } from "lucide-react";
import { type ReactNode, useMemo } from "react";

import { counted } from "./format";
import { Empty } from "./Loaded";
import { Note } from "./Page";
import { type Cell, saveTsv } from "./save";
import { SaveButton } from "./SaveButton";
import { Explained } from "./Term";
import { useIsPhone } from "./useIsPhone";
import { useTableState } from "./useTableState";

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

interface Props<Row> {
  rows: Row[];
  columns: Column<Row>[];
  /** What a row is, for the count and the filter. */
  noun: string;
  plural?: string;
  /** Also names the table's state in the address, so it differs between a page's tables. */
  filename: string;
  empty?: string;
  pageSize?: number;
  /** Turn off where the page has its own search. */
  filterable?: boolean;
  controls?: ReactNode;
  /** A control at the start of each row, such as a checkbox. */
  leading?: (row: Row) => ReactNode;
  isPicked?: (row: Row) => boolean;
}

const UNSORTED: SortingState = [];

export function DataTable<Row>(props: Props<Row>) {
  const { rows, columns, noun, filename, pageSize = 10, controls, leading, isPicked } = props;
  const { plural = `${noun}s` } = props;
  const state = useTableState(filename);
  const { filter } = state;
  const isSortable = columns.some(({ name }) => name === state.sorting[0]?.id);
  const sorting = isSortable ? state.sorting : UNSORTED;

  const matching = useMemo(() => filtered(rows, columns, filter), [rows, columns, filter]);
  const pages = Math.ceil(matching.length / pageSize);
  const pageIndex = Math.max(0, Math.min(state.pageIndex, pages - 1));
  const table = useReactTable({
    data: matching,
    columns: useMemo(() => columns.map(definition), [columns]),
    state: { pagination: { pageIndex, pageSize }, sorting },
    onSortingChange: (change) => state.setSorting(functionalUpdate(change, sorting)),
    autoResetPageIndex: false,
    getCoreRowModel: getCoreRowModel(),
    getSortedRowModel: getSortedRowModel(),
    getPaginationRowModel: getPaginationRowModel(),
  });

  const isPhone = useIsPhone();
  const shown = columns.filter(({ header, secondary }) => header && !(isPhone && secondary));
  const save = () => {
    const sorted = table.getSortedRowModel().rows;
    const cells = sorted.map(({ original }) => columns.map((column) => column.value(original)));
    saveTsv([columns.map((column) => column.name), ...cells], filename);
  };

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
        <>
          <Table.ScrollContainer minWidth={0} type="native" tabIndex={0}>
            <Table highlightOnHover verticalSpacing={6} horizontalSpacing={isPhone ? 4 : "xs"}>
              <Table.Thead>
                <Table.Tr>
                  {leading && <Table.Td w={1} />}
                  {shown.map((column) => (
                    <Header
                      key={column.name}
                      column={column}
                      sorter={table.getColumn(column.name)}
                    />
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {table.getRowModel().rows.map(({ id, original: row }) => (
                  <Table.Tr key={id} className={isPicked?.(row) ? "picked-row" : undefined}>
                    {leading && <Table.Td>{leading(row)}</Table.Td>}
                    {shown.map(({ name, numeric, minWidth, cell, value }) => (
                      <Table.Td
                        key={name}
                        className={numeric ? "numeric" : ""}
                        miw={isPhone ? undefined : minWidth}
                      >
                        {cell ? cell(row) : value(row)}
                      </Table.Td>
                    ))}
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Table.ScrollContainer>
          <Group justify="space-between" gap="xs">
            <Group gap="xs">
              <Note>{counted(matching.length, noun, plural)}</Note>
              <SaveButton label="TSV" what={`the ${plural}`} onClick={save} />
            </Group>
            <Pagination
              size="sm"
              hideWithOnePage
              total={pages}
              value={pageIndex + 1}
              onChange={(page) => state.setPageIndex(page - 1)}
              getControlProps={(control) => ({ "aria-label": `${control} page` })}
            />
          </Group>
        </>
      )}
    </Stack>
  );
}

function filtered<Row>(rows: Row[], columns: Column<Row>[], filter: string) {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return rows;
  return rows.filter((row) => {
    const texts = columns.map(({ value }) => value(row)).filter((cell) => typeof cell === "string");
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function definition<Row>(column: Column<Row>): ColumnDef<Row> {
  return {
    id: column.name,
    accessorFn: (row) => column.value(row) ?? undefined,
    sortingFn: column.numeric ? "basic" : "alphanumeric",
    sortUndefined: "last",
  };
}

interface HeaderProps<Row> {
  column: Column<Row>;
  sorter?: TableColumn<Row>;
}

function Header<Row>({ column, sorter }: HeaderProps<Row>) {
  const order = sorter?.getIsSorted();
  const button = (
    <UnstyledButton
      fz="sm"
      fw={600}
      className={column.help && "term"}
      style={{ whiteSpace: "nowrap" }}
      onClick={() => sorter?.toggleSorting()}
    >
      {column.header}
      {order && (order === "asc" ? <ArrowUp size={12} /> : <ArrowDown size={12} />)}
    </UnstyledButton>
  );
  return (
    <Table.Th
      ta={column.numeric ? "right" : "left"}
      aria-sort={order ? `${order}ending` : undefined}
    >
      {column.help ? <Explained text={column.help}>{button}</Explained> : button}
    </Table.Th>
  );
}
