import { useState } from "react";

import { useUrlState } from "./useUrlState";

/** A table's filter, order and page, kept in the address as `genes.page=2` and so on. */
export function useTableState(name: string) {
  const { params, update } = useUrlState();
  const keys = { filter: `${name}.filter`, sort: `${name}.sort`, page: `${name}.page` };
  const filter = params.get(keys.filter) ?? "";
  // The address follows a keystroke too late for the caret to keep its place.
  const [typed, setTyped] = useState<string | null>(null);
  if (typed === filter) setTyped(null);

  return {
    filter: typed ?? filter,
    sort: params.get(keys.sort) ?? "",
    pageIndex: Math.max(1, parseInt(params.get(keys.page) ?? "") || 1) - 1,
    setFilter: (text: string) => {
      setTyped(text);
      update({ [keys.filter]: text, [keys.page]: null });
    },
    setSort: (sort?: string) => update({ [keys.sort]: sort, [keys.page]: null }),
    setPageIndex: (index: number) => update({ [keys.page]: index ? index + 1 : null }),
  };
}

export type TableState = ReturnType<typeof useTableState>;

/** The address may ask for a page past the last. */
export const pageWithin = ({ pageIndex }: TableState, count: number, pageSize: number) =>
  Math.max(0, Math.min(pageIndex, Math.ceil(count / pageSize) - 1));
