import { expect, test } from "vitest";

import { url } from "../app/links";
import { formatP, formatSigned, minusLog10 } from "./format";
import { formatTsv } from "./save";

test("saved text cannot run in a spreadsheet or break a row", () => {
  expect(formatTsv([["=SUM(A1)", -1.5, null, 'a\t"b"', true]])).toBe(
    `'=SUM(A1)\t-1.5\t\t"a\t""b"""\ttrue\n`,
  );
});

test("p-values stay readable at every size", () => {
  expect([null, 0.0312, 1.24e-11, 0].map(formatP)).toEqual(["–", "0.031", "1.2e−11", "< 1e−300"]);
  expect(minusLog10(0)).toBe(300);
});

test("a change that rounds to zero has no sign", () => {
  expect([0.1, -0.1, -0.00001].map((value) => formatSigned(value))).toEqual([
    "+0.100",
    "−0.100",
    "0.000",
  ]);
});

test("links join ids, repeat text, escape it and drop what is empty", () => {
  expect(url("/x", { ids: [1, 2], tag: ["a&b", "c"], none: [], blank: "" })).toBe(
    "/x?ids=1,2&tag=a%26b&tag=c",
  );
});
