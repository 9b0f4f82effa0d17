import type { SortingState } from "@tanstack/react-table";
import { useMemo, useState } from "react";

import { useUrlState } from "./useUrlState";

const parseSorting = (sort: string): SortingState =>
  sort ? [{ id: sort.replace(/^-/, ""), desc: sort.startsWith("-") }] : [];

/** A table's filter, order and page, kept in the address as `genes.page=2` and so on. */
export function useTableState(name: string) {
  const { params, update } = useUrlState();
  const keys = { filter: `${name}.filter`, sort: `${name}.sort`, page: `${name}.page` };
  const filter = params.get(keys.filter) ?? "";
  const sort = String(params.get(keys.sort) ?? "");
  const sorting = useMemo(() => parseSorting(sort), [sort]);
  // The address follows a keystroke too late for the caret to keep its place.
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === filter) setTyped(null);

  return {
    filter: typed ?? filter,
    sorting,
    pageIndex: (parseInt(params.get(keys.page) ?? "") || 1) - 1,
    setFilter: (text: string) => {
      setTyped(text);
      update({ [keys.filter]: text, [keys.page]: null });
    },
    setSorting: ([by]: SortingState) =>
      update({ [keys.sort]: by && `${by.desc ? "-" : ""}${by.id}`, [keys.page]: null }),
    setPageIndex: (index: number) => update({ [keys.page]: index ? index + 1 : null }),
  };
}
