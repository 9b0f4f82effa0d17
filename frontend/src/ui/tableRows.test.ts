import { expect, test } from "vitest";

import { formatFold } from "./format";
import { sorted } from "./tableRows";

type Cell = string | number | null;
const columns = [{ name: "cell", value: (row: Cell) => row }];

test("numbers sort by size and names as people count, with empty cells last", () => {
  expect(sorted([1e-9, null, -2, 0.5], columns, "cell")).toEqual([-2, 1e-9, 0.5, null]);
  expect(sorted([1e-9, null, -2, 0.5], columns, "-cell")).toEqual([0.5, 1e-9, -2, null]);
  expect(sorted(["IL10", "il2", "ACE"], columns, "cell")).toEqual(["ACE", "il2", "IL10"]);
  expect(sorted([2, 1], columns, "another")).toEqual([2, 1]);
});

test.each([
  [1, "higher", "2.0 times higher"],
  [-Math.log2(4.2), "higher", "4.2 times lower"],
  [11, "higher", "2,048 times higher"],
  [0.01, "higher", "about the same"],
  [2, "rising", "rising 4.0-fold"],
])("a log₂ change of %d reads as a fold", (log2, up, words) => {
  expect(formatFold(log2, { up, down: "lower" })).toBe(words);
});
