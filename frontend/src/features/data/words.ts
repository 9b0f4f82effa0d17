export const KINDS = {
  counts: "Read counts",
  linear: "Linear (TPM, intensities)",
  log: "Already log₂",
  comparable: "On the compendium's scale",
};

export const ROUTES = {
  centre: "Correct depth and centre",
  quantile: "Quantiles of the compendium",
  tdm: "Correct depth, then TDM",
  none: "None",
};

export const FATES = {
  matched: "Its id is used as it is.",
  translated: "Found by another name, such as a symbol.",
  merged: "One of several rows for a gene.",
  ambiguous: "The name may mean more than one gene.",
  unknown: "The organism has no gene of this name, so it is tested under this one.",
  removed: "Not a gene, or a row without values.",
  imputed: "Missing from the file, and estimated from similar genes.",
};
