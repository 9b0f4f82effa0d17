import { expect, test } from "vitest";

import { distinct, nearest, placeLabels } from "./geometry";

const at = (name: string, x: number, y: number) => ({ name, x, y });

test("a click finds the closest point, and none that is out of reach", () => {
  const points = [at("a", 10, 10), at("b", 14, 10)];
  expect(nearest(points, 13, 11, 8)?.name).toBe("b");
  expect(nearest(points, 30, 10, 8)).toBeUndefined();
});

test("only points that another hides are dropped", () => {
  const points = [at("a", 10, 10), at("b", 10.1, 10.1), at("c", 11, 10), at("d", 10, 11)];
  expect(distinct(points).map(({ name }) => name)).toEqual(["a", "c", "d"]);
});

test("labels stay inside the frame and off each other, the first ones winning", () => {
  const points = ["first", "second", "third", "fourth"].map((name) => at(name, 195, 50));
  const [label, ...others] = placeLabels(points, [0, 200, 0, 100]);
  expect(label?.name).toBe("first");
  expect(label?.x).toBeLessThan(195);
  expect(others).toEqual([]);
});
