/** A select's options, from labels by value. */
export const optionsOf = (labels: object) =>
  Object.entries(labels).map(([value, label]) => ({ value, label: String(label) }));
