import { Box, Button, Grid, Stack } from "@mantine/core";
import { Waypoints } from "lucide-react";
import { Link } from "react-router";

import { links } from "../../app/links";
import { PHistogram } from "../../charts/PHistogram";
import { Section } from "../../ui/Page";
import { UrlTabs } from "../../ui/UrlTabs";
import { Activity } from "./Activity";
import { Details } from "./Details";
import { GeneTable } from "./GeneTable";
import { Gsea } from "./Gsea";
import { Overlap } from "./Overlap";
import { PathwayTable } from "./PathwayTable";
import { modelOf, type ResultProps, useChecks } from "./queries";
import { SignatureTable } from "./SignatureTable";
import { AnalysedQuality, AnalysedReceipt } from "./Upload";
import { Volcano } from "./Volcano";

export function Result(result: ResultProps) {
  const { analysis, signatures } = result;
  const isTested = signatures.some(({ q }) => q !== null);
  const hasSelection = signatures.some(({ selected }) => selected);
  const checks = useChecks(analysis.id).data;
  return (
    <>
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: isTested ? 7 : 12 }}>
          <Section title="Signatures" actions={<NetworkButton {...result} />}>
            <SignatureTable {...result} />
          </Section>
        </Grid.Col>
        {isTested && (
          <Grid.Col span={{ base: 12, md: 5 }}>
            <Section
              title="Volcano plot"
              lead="Click a point, or drag around several, to pick them."
            >
              <Volcano {...result} />
            </Section>
          </Grid.Col>
        )}
      </Grid>
      <UrlTabs
        tabs={{
          Genes: <GeneTable {...result} />,
          ...(hasSelection && {
            Pathways: <PathwayTable {...result} />,
            Activity: <Activity analysis={analysis} />,
            Overlap: <Overlap analysis={analysis} />,
          }),
          GSEA: <Gsea {...result} />,
          Quality: (
            <Stack gap="xl">
              {analysis.design && checks && (
                <AnalysedQuality analysis={analysis} warnings={checks.warnings} />
              )}
              <Box maw={600}>
                {checks && <PHistogram counts={checks.p_histogram} height={160} />}
              </Box>
            </Stack>
          ),
          ...(analysis.design &&
            analysis.may_see_values && { "Gene ids": <AnalysedReceipt analysis={analysis} /> }),
          Details: <Details analysis={analysis} />,
        }}
      />
    </>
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
