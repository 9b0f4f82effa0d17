import { Anchor, Paper, Stack, Text } from "@mantine/core";
import { Link } from "react-router";

import { links } from "../../app/links";
import { usePalette } from "../../charts/palette";
import { counted } from "../../ui/format";
import { Note } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { directions } from "./directions";
import { type ResultProps, type SignatureResult, usePathways } from "./queries";

const PATHWAYS_NAMED = 6;

/** The result in plain sentences. */
export function Answer({ analysis, signatures, unmeasured }: ResultProps) {
  const { up, down, where } = directions(analysis);
  const shortList = signatures.filter((row) => row.non_redundant);
  const redundant = signatures.filter((row) => row.redundant_with !== null).length;
  const higher = shortList.filter((row) => row.difference > 0).length;
  const [strongest] = shortList;

  return (
    <Paper component="section" aria-label="Summary" p={{ base: "sm", sm: "lg" }}>
      {strongest ? (
        <Stack gap={6}>
          <Strongest analysis={analysis} signature={strongest} />
          <Note>
            The short list has {counted(shortList.length, "signature")}: {higher} {up} and{" "}
            {shortList.length - higher} {down} {where}.{" "}
            {redundant > 0 && (
              <>
                {counted(redundant, "more was", "more were")} left out as <Term of="redundant" />.
              </>
            )}
          </Note>
        </Stack>
      ) : (
        <Text size="lg">{whyNone(signatures, analysis.options.q_cutoff ?? 0.05)}</Text>
      )}
      {unmeasured.length > 0 && (
        <Note>
          {counted(unmeasured.length, "signature was", "signatures were")} not tested, with under
          half of the genes measured.
        </Note>
      )}
    </Paper>
  );
}

function whyNone(signatures: SignatureResult[], cutoff: number) {
  if (signatures.every(({ q }) => q === null)) {
    return "These samples allow no test, which needs replicates that vary. The largest differences come first; read them as leads, not findings.";
  }
  if (signatures.some(({ q, size }) => (q ?? 1) <= cutoff && size >= 5)) {
    return "No signature changed convincingly. Some have a low q, but with so few replicates that happens too often by chance. More replicates would settle it.";
  }
  return "No signature of five or more genes changed significantly. More replicates would make smaller changes detectable.";
}

function Strongest(props: Pick<ResultProps, "analysis"> & { signature: SignatureResult }) {
  const { analysis, signature } = props;
  const palette = usePalette();
  const { up, down, where } = directions(analysis);
  const isHigher = signature.difference > 0;
  const pathways = (usePathways(analysis.id).data ?? []).filter(
    (pathway) =>
      pathway.signature === signature.signature &&
      (pathway.q ?? 1) <= 0.05 &&
      (pathway.difference ?? 0) > 0 === isHigher,
  );
  // Nested terms over the very same genes have the same activity; one of them is enough.
  const distinct = pathways.filter(
    (pathway, at) => pathways.findIndex((other) => other.difference === pathway.difference) === at,
  );
  return (
    <>
      <Text size="lg">
        The strongest change is in the <Term of="signature" />{" "}
        <Anchor component={Link} to={links.signature(signature.signature)} fw={600}>
          {signature.label}
        </Anchor>
        , which is{" "}
        <Text span inherit fw={600} c={isHigher ? palette.up : palette.down}>
          {isHigher ? up : down} {where}
        </Text>
        .
      </Text>
      {distinct.length > 0 && (
        <Text size="sm">
          {isHigher ? "Up" : "Down"} within it:{" "}
          {distinct
            .slice(0, PATHWAYS_NAMED)
            .map(({ name }) => name)
            .join("; ")}
          .
        </Text>
      )}
    </>
  );
}
