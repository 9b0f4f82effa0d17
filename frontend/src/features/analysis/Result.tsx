import { Box, Button, Grid, Stack } from "@mantine/core";
import { Waypoints } from "lucide-react";
import { Link } from "react-router";

import { links } from "../../app/links";
import { PHistogram } from "../../charts/PHistogram";
import { Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { UrlTabs } from "../../ui/UrlTabs";
import { Activity } from "./Activity";
import { Details } from "./Details";
import { Genes } from "./genes/Genes";
import { Gsea } from "./Gsea";
import { Overlap } from "./Overlap";
import { PathwayTable } from "./PathwayTable";
import { type Analysis, hasRun, isOfUpload, modelOf, type ResultProps, useChecks } from "./queries";
import { SignatureTable } from "./SignatureTable";
import { AnalysedQuality, AnalysedReceipt } from "./Upload";
import { Volcano } from "./Volcano";

export function Result(result: ResultProps) {
  const { analysis, signatures } = result;
  const hasSelection = signatures.some(({ selected }) => selected);
  return (
    <>
      {analysis.has_signatures && <Signatures {...result} />}
      <UrlTabs
        tabs={{
          Genes: <Genes {...result} />,
          ...(hasSelection &&
            analysis.has_samples && {
              Pathways: <PathwayTable {...result} />,
              Activity: <Activity analysis={analysis} />,
              Overlap: <Overlap analysis={analysis} />,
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
      <Grid.Col span={{ base: 12, md: isTested ? 7 : 12 }}>
        <Section
          title="Signatures"
          lead={
            result.analysis.signatures_from_changes && (
              <Term of="fromChanges">Scored from the fold changes.</Term>
            )
          }
          actions={<NetworkButton {...result} />}
        >
          <SignatureTable {...result} />
        </Section>
      </Grid.Col>
      {isTested && (
        <Grid.Col span={{ base: 12, md: 5 }}>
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
