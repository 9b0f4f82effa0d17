/** What the form holds, and the request that it makes. */

import { asFile } from "../../api/forms";
import type { ColumnChoices } from "../tables/choices";
import type { RunOptions } from "./queries";

export type Content = string | File;

export interface LevelDraft {
  key: number;
  name: string;
  kind: "genes" | "analysis" | "mirna";
  genes: Content;
  columns: ColumnChoices;
  analysis: string;
  background: Content;
  measured_all: boolean;
  max_p: number | string;
  adjusted: boolean;
  min_change: number | string;
  direction: string;
  /** The key of another level. */
  inhibits?: number;
  targets: Content;
}

export interface Draft {
  levels: LevelDraft[];
  /** An id, or "other" for ids that are taken as they are. */
  organism: string;
  /** "collection:<id>", "model:<id>" or "own". */
  terms: string;
  files: File[];
  options: RunOptions;
}

export const MOST_LEVELS = 8;
export const USUAL_MAX_P = 0.05;
const USUAL_NAMES = ["mRNA", "protein", "methylation"];

export const USUAL_OPTIONS: RunOptions = {
  method: "sampler",
  independent: false,
  min_size: 1,
  max_size: null,
  seed: 0,
};

export function withLevel(levels: LevelDraft[], given: Partial<LevelDraft> = {}): LevelDraft[] {
  const key = 1 + Math.max(0, ...levels.map((level) => level.key));
  const isFree = (name: string) => levels.every((level) => level.name !== name);
  const blank: LevelDraft = {
    key,
    name: USUAL_NAMES.find(isFree) ?? `level ${key}`,
    kind: "genes",
    genes: "",
    columns: {},
    analysis: "",
    background: "",
    measured_all: false,
    max_p: USUAL_MAX_P,
    adjusted: true,
    min_change: 0,
    direction: "both",
    targets: "",
  };
  return [...levels, { ...blank, ...given }];
}

export const inhibitable = (levels: LevelDraft[]) => levels.filter(({ kind }) => kind !== "mirna");

export function inhibitedBy(level: LevelDraft, levels: LevelDraft[]) {
  const others = inhibitable(levels);
  return others.find(({ key }) => key === level.inhibits) ?? others[0];
}

const asFiles = (content: Content) =>
  content instanceof File || content.trim() ? [asFile(content)] : [];

export function thresholdsOf({ max_p, adjusted, min_change, direction }: LevelDraft) {
  return { max_p, adjusted, min_change, direction };
}

function levelFields(level: LevelDraft, levels: LevelDraft[]) {
  const { name, kind, columns, measured_all } = level;
  const genes = asFiles(level.genes);
  const sources = {
    genes: {
      genes,
      ...columns,
      measured_all,
      background: measured_all ? [] : asFiles(level.background),
    },
    analysis: { analysis: level.analysis ? [level.analysis] : [] },
    mirna: {
      genes,
      ...columns,
      targets: asFiles(level.targets),
      inhibits: inhibitedBy(level, levels)?.name ?? "",
    },
  };
  return { name, ...thresholdsOf(level), ...sources[kind] };
}

export function requestFields({ levels, organism, terms, files, options }: Draft) {
  const [source, id = ""] = terms.split(":");
  const byLevel = levels.flatMap((level, place) =>
    Object.entries(levelFields(level, levels)).map(
      ([field, value]) => [`levels[${place}]${field}`, value] as const,
    ),
  );
  return {
    ...Object.fromEntries(byLevel),
    ...options,
    max_size: options.max_size ?? [],
    organism: organism === "other" ? [] : organism,
    ...(source === "own" ? { terms: files } : source === "model" ? { mlmodel: id } : {}),
    ...(source === "collection" && { collections: id }),
  };
}
