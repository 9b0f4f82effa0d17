import { useRef, useState } from "react";

import { requests, useUpdateDataset } from "./queries";

/** What a cell of the sample sheet holds until the server has it. */
export interface TypedCell {
  value: string;
  /** Why saving it failed. */
  error?: Error;
}

const keyOf = (column: string, sample: string) => JSON.stringify([column, sample]);

/** The sample sheet's unsaved cells. Every other cell shows what the server holds. */
export function useTypedCells(dataset: string) {
  const update = useUpdateDataset(dataset, "cell");
  const [cells, setCells] = useState<Record<string, TypedCell | undefined>>({});
  const saving = useRef(new Set<Promise<boolean>>());
  const typed = Object.values(cells).filter((cell) => cell !== undefined);

  function save(column: string, sample: string, value: string) {
    const key = keyOf(column, sample);
    // What was typed since is kept.
    const settle = (next?: TypedCell) => {
      setCells((cells) => (cells[key]?.value === value ? { ...cells, [key]: next } : cells));
      saving.current.delete(isSaved);
      return !next;
    };
    const annotations = { [column]: { [sample]: value } };
    const isSaved: Promise<boolean> = update
      .mutateAsync(() => requests.change(dataset, { annotations }))
      .then(
        () => settle(),
        (error: Error) => settle({ value, error }),
      );
    saving.current.add(isSaved);
    set(column, sample, { value });
  }

  function set(column: string, sample: string, cell?: TypedCell) {
    setCells((cells) => ({ ...cells, [keyOf(column, sample)]: cell }));
  }

  return {
    get: (column: string, sample: string) => cells[keyOf(column, sample)],
    set,
    save,
    isSaving: update.isPending,
    hasUnsaved: typed.length > 0,
    hasFailed: typed.some(({ error }) => error),
    /** Waits for the saves that are under way, and tells whether they all worked. */
    areSaved: async () => (await Promise.all(saving.current)).every(Boolean),
  };
}

export type TypedCells = ReturnType<typeof useTypedCells>;
