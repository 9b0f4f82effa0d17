import { Box, Button, Grid, SimpleGrid, Stack } from "@mantine/core";
import { sum } from "d3-array";
import { Waypoints } from "lucide-react";
import { Link } from "react-router";

import { links } from "../../app/links";
import { PHistogram } from "../../charts/PHistogram";
import { Loaded, Problem } from "../../ui/Loaded";
import { formatShare } from "../../ui/format";
import { Section } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { UrlTabs } from "../../ui/UrlTabs";
import { Activity } from "./Activity";
import { Details } from "./Details";
import { Genes } from "./genes/Genes";
import { Gsea } from "./Gsea";
import { Overlap } from "./Overlap";
import { PathwayTable } from "./PathwayTable";
import {
  type Analysis,
  hasFolds,
  hasRun,
  isOfUpload,
  modelOf,
  type ResultProps,
  useChecks,
  useRegulators,
} from "./queries";
import { Regulators } from "./Regulators";
import { SignatureTable } from "./SignatureTable";
import { Unexplained } from "./Unexplained";
import { AnalysedQuality, AnalysedReceipt } from "./Upload";
import { Volcano } from "./Volcano";

export function Result(result: ResultProps) {
  const { analysis, signatures } = result;
  const hasSelection = signatures.some(({ selected }) => selected);
  const hasTests = signatures.some(({ q }) => q !== null);
  return (
    <>
      {analysis.has_signatures && <Signatures {...result} />}
      <BeyondSignatures {...result} />
      <UrlTabs
        tabs={{
          Genes: <Genes {...result} />,
          ...(hasSelection &&
            analysis.has_samples && {
              Pathways: <PathwayTable {...result} />,
              Activity: <Activity analysis={analysis} />,
              ...(hasTests && { Overlap: <Overlap analysis={analysis} /> }),
            }),
          ...(hasRun(analysis, "gene_sets") && { GSEA: <Gsea {...result} /> }),
          ...(analysis.has_samples && { Quality: <Quality analysis={analysis} /> }),
          ...(isOfUpload(analysis) &&
            analysis.may_see_values && { "Gene ids": <AnalysedReceipt analysis={analysis} /> }),
          Details: <Details analysis={analysis} />,
        }}
      />
    </>
  );
}

function Signatures(result: ResultProps) {
  const isTested = result.signatures.some(({ q }) => q !== null);
  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, md: isTested ? 8 : 12 }}>
        <Section
          title="Signatures"
          lead={<Lead {...result} isTested={isTested} />}
          actions={<NetworkButton {...result} />}
        >
          <SignatureTable {...result} />
        </Section>
      </Grid.Col>
      {isTested && (
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Section
            title="Volcano plot"
            lead="Click a point, or drag around several, to list their genes below."
          >
            <Volcano {...result} />
          </Section>
        </Grid.Col>
      )}
    </Grid>
  );
}

function Lead({ analysis, signatures, isTested }: ResultProps & { isTested: boolean }) {
  const explained = sum(signatures, (row) => row.explained);
  return (
    <>
      {explained > 0 && `The short list explains ${formatShare(explained)} of the whole change. `}
      {!isTested && "These changes are untested: they are ranked by size, and may be noise. "}
      {analysis.signatures_from_changes && (
        <Term of="fromChanges">Scored from the fold changes.</Term>
      )}
    </>
  );
}

function BeyondSignatures({ analysis, signatures }: ResultProps) {
  const { data: regulators = [], error } = useRegulators(analysis.id);
  const hasPrograms = signatures.some((row) => row.non_redundant && row.q !== null);
  const parts = [
    regulators.length > 0 && <Regulators key="regulators" analysis={analysis} rows={regulators} />,
    hasFolds(signatures) && hasPrograms && <Unexplained key="genes" analysis={analysis} />,
  ].filter(Boolean);
  return (
    <>
      <Problem error={error} />
      {parts.length > 0 && (
        <SimpleGrid cols={{ base: 1, md: parts.length }} spacing="lg">
          {parts}
        </SimpleGrid>
      )}
    </>
  );
}

function Quality({ analysis }: { analysis: Analysis }) {
  return (
    <Loaded query={useChecks(analysis.id)}>
      {({ warnings, p_histogram }) => (
        <Stack gap="xl">
          {analysis.design && <AnalysedQuality analysis={analysis} warnings={warnings} />}
          <Box maw={600}>
            <PHistogram counts={p_histogram} height={160} />
          </Box>
        </Stack>
      )}
    </Loaded>
  );
}

function NetworkButton({ analysis, signatures, picked }: ResultProps) {
  const shortList = signatures.filter((row) => row.non_redundant).map((row) => row.signature);
  const shown = picked.length ? picked : shortList;
  const model = modelOf(analysis);
  if (!model || !shown.length) return null;
  return (
    <Button
      component={Link}
      to={links.network(model, { signatures: shown, analysis: analysis.id })}
      variant="light"
      size="xs"
      leftSection={<Waypoints size={15} />}
    >
      Network of {picked.length ? `the ${picked.length} picked` : "the short list"}
    </Button>
  );
}
