import { expect, test } from "vitest";

import { added, assigned, byCondition, EMPTY_BASKET, removed, sharedRole } from "./basket";

test("a sample has one role at a time and keeps its place", () => {
  const start = assigned(added(EMPTY_BASKET, [3]), [1, 2], "control");
  const moved = assigned(start, [2], "treatment");
  expect(moved).toEqual({ samples: [3, 1, 2], control: [1], treatment: [2] });
  expect([[1], [2], [3], [1, 2]].map((ids) => sharedRole(moved, ids))).toEqual([
    "control",
    "treatment",
    "unassigned",
    null,
  ]);
  expect(removed(moved, [1, 3])).toEqual({ samples: [2], control: [], treatment: [2] });
});

test("conditions of the same name in different experiments stay apart", () => {
  const sample = (id, experiment) => ({ id, condition: "wt", experiments: [experiment] });
  const groups = byCondition([sample(1, 7), sample(2, 8), sample(3, 7)]);
  expect(groups.map((group) => group.map(({ id }) => id))).toEqual([[1, 3], [2]]);
});
