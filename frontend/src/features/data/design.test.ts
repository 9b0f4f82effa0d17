import { expect, test } from "vitest";

import { designFrom } from "./design";

const sheet = {
  control: "wt",
  columns: ["group", "batch", "hours"],
  samples: ["ko", "wt"].map((group) => ({
    name: group,
    source: group,
    annotations: { group, batch: "A", hours: "2" },
  })),
};
const design = (query: string) => designFrom(new URLSearchParams(query), sheet);

test("a group that was renamed gives way to the guess", () => {
  expect(design("control=gone&blocks=gone")).toMatchObject({
    control: "wt",
    treatment: "ko",
    blocks: [],
  });
});

test("the treatment is never the control", () => {
  expect(design("control=ko&treatment=ko")).toMatchObject({ control: "ko", treatment: "wt" });
});

test("a time course finds its column and follows all samples", () => {
  expect(design("question=time&blocks=hours&blocks=batch")).toMatchObject({
    time: "hours",
    control: "",
    blocks: ["batch"],
  });
});

test("only a column of numbers is a covariate, and then it is no batch", () => {
  expect(design("covariates=batch&covariates=hours&blocks=hours")).toMatchObject({
    covariates: ["hours"],
    blocks: [],
  });
});

test("without groups, a column with replicates stands in for them", () => {
  const samples = ["control", "treated", "control", "treated"].map((dex, at) => ({
    name: `s${at}`,
    source: `s${at}`,
    annotations: { group: "", accession: `GSM${at}`, dex },
  }));
  const ungrouped = { control: "", columns: ["group", "accession", "dex"], samples };
  expect(designFrom(new URLSearchParams(), ungrouped)).toMatchObject({ group: "dex" });
});
