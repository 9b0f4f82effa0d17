import type { Column } from "./DataTable";

const byText = new Intl.Collator("en", { numeric: true }).compare;

export function filtered<Row>(rows: Row[], columns: Column<Row>[], filter: string) {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return rows;
  return rows.filter((row) => {
    const texts = columns.map(({ value }) => value(row)).filter((cell) => typeof cell === "string");
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** `sort` is a column's name, after a minus for falling order. Empty cells come last. */
export function sorted<Row>(rows: Row[], columns: Column<Row>[], sort: string) {
  const column = columns.find(({ name }) => [name, `-${name}`].includes(sort));
  if (!column) return rows;
  const sign = column.name === sort ? 1 : -1;
  return rows
    .map((row) => ({ row, cell: column.value(row) ?? null }))
    .sort(({ cell: a }, { cell: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      const areNumbers = typeof a === "number" && typeof b === "number";
      return sign * (areNumbers ? a - b : byText(String(a), String(b)));
    })
    .map(({ row }) => row);
}
