import type { SortingState } from "@tanstack/react-table";
import { useMemo, useState } from "react";

import { useUrlState } from "./useUrlState";

/** A table's filter, order and page, kept in the address as `genes.page=2` and so on. */
export function useTableState(name: string) {
  const { params, update } = useUrlState();
  const keys = { filter: `${name}.filter`, sort: `${name}.sort`, page: `${name}.page` };
  const [filter, sort] = [params.get(keys.filter) ?? "", params.get(keys.sort)];
  // The address follows a keystroke too late for the caret to keep its place.
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === filter) setTyped(null);

  return {
    filter: typed ?? filter,
    sorting: useMemo<SortingState>(
      () => (sort ? [{ id: sort.replace(/^-/, ""), desc: sort.startsWith("-") }] : []),
      [sort],
    ),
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
