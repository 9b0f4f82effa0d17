import { max } from "d3-array";

import { significanceColumns } from "../../ui/columns";
import type { Column } from "../../ui/DataTable";
import { Aside } from "../../ui/names";
import { ChangeBar } from "./ChangeBar";

interface Tested {
  difference: number | null;
  t: number | null;
  F: number | null;
  largest_at: string | null;
  p: number | null;
  q: number | null;
  untested?: string;
}

/** The columns of a test. `rows` set the scale of the bars. */
export function changeColumns(
  rows: (Pick<Tested, "difference"> & Partial<Tested>)[],
  { header, help, digits }: { header: string; help: string; digits?: number },
  isCourse = rows.some((row) => row.largest_at),
): Column<Tested>[] {
  const limit = max(rows, (row) => Math.abs(row.difference ?? 0)) ?? 1;
  return [
    {
      name: "difference",
      header,
      help,
      value: (row) => row.difference,
      cell: (row) =>
        row.difference === null ? (
          <Aside>{row.untested ?? "Not tested"}</Aside>
        ) : (
          <ChangeBar value={row.difference} limit={limit} digits={digits} />
        ),
      numeric: true,
    },
    ...(isCourse
      ? [
          {
            name: "largest_at",
            header: "Largest at",
            help: "The point of the course at which the change from its start is largest.",
            value: (row: Tested) => row.largest_at,
          },
        ]
      : []),
    { name: "t", value: (row) => row.t },
    ...(isCourse || rows.some((row) => row.F)
      ? [{ name: "F", value: (row: Tested) => row.F }]
      : []),
    ...significanceColumns,
  ];
}
