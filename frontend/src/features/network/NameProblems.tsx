import { Alert } from "@mantine/core";

import type { Schemas } from "../../api/client";
import { firstFew } from "../../ui/format";

const NAMES_SHOWN = 20;

export function NameProblems({ names }: { names: Schemas["NameReport"] }) {
  const problems = Object.entries({
    "Not recognised": names.unknown,
    "Not in this model": names.unmeasured,
    "Several genes have the name, so use a locus tag": names.ambiguous.map(
      ({ name, candidates }) => `${name} (${candidates.join(" or ")})`,
    ),
  }).filter(([, found]) => found.length);
  if (!problems.length) return null;
  return (
    <Alert color="yellow" title="Some names were left out" style={{ overflowWrap: "anywhere" }}>
      {problems.map(([cause, found]) => (
        <div key={cause}>
          {cause}: {firstFew(found, NAMES_SHOWN)}
        </div>
      ))}
    </Alert>
  );
}
