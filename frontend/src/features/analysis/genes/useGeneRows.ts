import { useMemo } from "react";

import { url } from "../../../app/links";
import type { Column } from "../../../ui/DataTable";
import { saveLink, saveRows } from "../../../ui/save";
import { sorted } from "../../../ui/tableRows";
import { pageWithin, useTableState } from "../../../ui/useTableState";
import { type Gene, type GeneQuery, useGenePage } from "./queries";
import type { GeneList } from "./useGeneList";

const PAGE_SIZE = 10;
const SORTABLE = ["symbol", "difference", "q", "level"];

/** A page of the list. The server sorts and cuts it, unless a rectangle chose the genes. */
export function useGeneRows(analysis: string, list: GeneList, columns: Column<Gene>[]) {
  const state = useTableState("genes");
  const sort = SORTABLE.includes(state.sort.replace(/^-/, "")) ? state.sort : undefined;
  const asked = { ...list.filter, ordering: sort as GeneQuery["ordering"] };
  const pageAt = (index: number) => ({ ...asked, limit: PAGE_SIZE, offset: index * PAGE_SIZE });
  const first = useGenePage(analysis, pageAt(0), !list.area);
  const { areaRows } = list;
  const ordered = useMemo(
    () => areaRows && sorted(areaRows, columns, sort ?? ""),
    [areaRows, columns, sort],
  );
  const count = list.area ? ordered?.length : first.data?.count;
  const index = pageWithin(state, count ?? 0, PAGE_SIZE);
  const page = useGenePage(analysis, pageAt(index), !list.area);
  const rows = list.area
    ? ordered?.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE)
    : page.data?.results;
  return {
    rows,
    error: list.area ? list.areaError : page.error,
    paging: {
      state,
      count: count ?? 0,
      pageSize: PAGE_SIZE,
      sortable: SORTABLE,
      save: () =>
        ordered
          ? saveRows(ordered, columns, "genes")
          : saveLink(url(`/api/v1/analysis/${analysis}/download/genes/`, asked)),
    },
  };
}
