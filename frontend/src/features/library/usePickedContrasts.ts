import { useMemo } from "react";

import { currentParams, toggled, useUrlState } from "../../ui/useUrlState";

const idsIn = (text: string | null) => text?.split(",") ?? [];

/** The ticked contrasts, kept in the address. Only those among `rows` count. */
export function usePickedContrasts<Row extends { title: string }>(
  rows: Row[] | undefined,
  idOf: (row: Row) => string,
) {
  const { params, update } = useUrlState();
  const text = params.get("picked");
  const picked = useMemo(() => {
    const ticked = new Set(idsIn(text));
    const contrasts = (rows ?? [])
      .map((row) => ({ id: idOf(row), title: row.title }))
      .filter(({ id }) => ticked.has(id));
    return { contrasts, ids: contrasts.map(({ id }) => id) };
  }, [rows, idOf, text]);
  return {
    ...picked,
    toggle: (id: string) =>
      update({ picked: toggled(idsIn(currentParams().get("picked")), id).join(",") }),
    clear: () => update({ picked: null }),
  };
}
