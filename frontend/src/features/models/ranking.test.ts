import { expect, test } from "vitest";

import { whyBest } from "./ranking";

const model = (title: string, collection?: string, recovered = 0) => ({
  title,
  score: recovered / 500,
  scorecard: {
    collections: collection ? [{ collection, sets: 139, recovered, mean_f1: 0.2 }] : [],
    coherence: 0.514,
    coverage: 1,
    median_size: 30,
  },
});

test("the reason names the runner-up", () => {
  expect(whyBest([model("A", "Regulons", 120), model("B", "Regulons", 99)])).toContain(
    "0.240, against 0.198 for B). It recovers 120 of 139 known regulons",
  );
});

test("a lone model is not said to beat anything, and acronyms keep their case", () => {
  expect(whyBest([model("A", "KEGG sets", 9)])).toBe("A recovers 9 of 139 known KEGG sets.");
});

test("without gene sets the reason is coherence", () => {
  expect(whyBest([model("A")])).toContain("mean correlation is 0.51");
});
