export type Cell = string | number | boolean | null | undefined;

/** Without a name, the server gives one. */
export function saveLink(href: string, download = "") {
  Object.assign(document.createElement("a"), { href, download }).click();
}

export function saveFile(content: Blob, filename: string) {
  const href = URL.createObjectURL(content);
  saveLink(href, filename);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function tsvCell(cell: Cell) {
  if (typeof cell !== "string") return String(cell ?? "");
  // A spreadsheet would run text that starts like a formula.
  const text = /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const formatTsv = (rows: Cell[][]) =>
  rows.map((row) => `${row.map(tsvCell).join("\t")}\n`).join("");

export function saveTsv(rows: Cell[][], name: string) {
  saveFile(new Blob([formatTsv(rows)], { type: "text/tab-separated-values" }), `${name}.tsv`);
}

export function saveRows<Row>(
  rows: Row[],
  columns: { name: string; value: (row: Row) => Cell }[],
  filename: string,
) {
  const cells = rows.map((row) => columns.map(({ value }) => value(row)));
  saveTsv([columns.map(({ name }) => name), ...cells], filename);
}

/** A table of pairs, with the same names down and across. */
export function saveSquare(corner: string, names: string[], grid: Cell[][], filename: string) {
  saveTsv([[corner, ...names], ...grid.map((row, at) => [names[at], ...row])], filename);
}
