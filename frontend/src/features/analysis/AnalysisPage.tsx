import { Button, Grid } from "@mantine/core";
import { Pencil, Waypoints } from "lucide-react";
import { useMemo } from "react";
import { Link, useParams } from "react-router";

import { useModel } from "../../api/catalog";
import { useStartAnalysis } from "../../api/jobs";
import { links } from "../../app/links";
import { counted } from "../../ui/format";
import { JobProgress } from "../../ui/JobProgress";
import { Loaded, Problem } from "../../ui/Loaded";
import { Page, Section } from "../../ui/Page";
import { UrlTabs } from "../../ui/UrlTabs";
import { parseIds, useUrlState } from "../../ui/useUrlState";
import { Activity } from "./Activity";
import { Answer } from "./Answer";
import { Details } from "./Details";
import { GeneTable } from "./GeneTable";
import { Overlap } from "./Overlap";
import { PathwayTable } from "./PathwayTable";
import { type Analysis, type ResultProps, useAnalysis, useSignatures } from "./queries";
import { SignatureTable } from "./SignatureTable";
import { Volcano } from "./Volcano";

export default function AnalysisPage() {
  const query = useAnalysis(useParams().id ?? "");
  return <Loaded query={query}>{(analysis) => <Comparison analysis={analysis} />}</Loaded>;
}

function Comparison({ analysis }: { analysis: Analysis }) {
  const { mlmodel, control, treatment, control_label, treatment_label, options } = analysis;
  const model = useModel(mlmodel);
  const start = useStartAnalysis();
  const restart = () =>
    start.mutate({ mlmodel, control, treatment, control_label, treatment_label, ...options });
  return (
    <Page
      title={`${treatment_label} vs ${control_label}`}
      lead={`${model.organism.common_name}, ${counted(treatment.length, "sample")} against ${control.length}. Model: ${model.title}.`}
      actions={
        <Button
          component={Link}
          to={links.analyze(mlmodel, { control, treatment, ...options })}
          variant="default"
          leftSection={<Pencil size={15} />}
        >
          Change samples or options
        </Button>
      }
    >
      <Problem error={start.error} />
      {analysis.status === "done" ? (
        <Done analysis={analysis} />
      ) : (
        <JobProgress job={analysis} restart={restart} />
      )}
    </Page>
  );
}

function Done({ analysis }: { analysis: Analysis }) {
  const { params, update } = useUrlState();
  const pickedText = params.get("picked");
  const picked = useMemo(() => parseIds(pickedText), [pickedText]);
  return (
    <Loaded query={useSignatures(analysis.id)}>
      {(signatures) => (
        <Result
          analysis={analysis}
          signatures={signatures}
          picked={picked}
          setPicked={(picked) => update({ picked })}
        />
      )}
    </Loaded>
  );
}

function Result(result: ResultProps) {
  const { analysis, signatures } = result;
  const isTested = signatures.some(({ q }) => q !== null);
  const hasSelection = signatures.some(({ selected }) => selected);
  return (
    <>
      <Answer {...result} />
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
          Details: <Details analysis={analysis} />,
        }}
      />
    </>
  );
}

function NetworkButton({ analysis, signatures, picked }: ResultProps) {
  const shortList = signatures.filter((row) => row.non_redundant).map((row) => row.signature);
  const shown = picked.length ? picked : shortList;
  if (!shown.length) return null;
  return (
    <Button
      component={Link}
      to={links.network(analysis.mlmodel, { signatures: shown, analysis: analysis.id })}
      variant="light"
      size="xs"
      leftSection={<Waypoints size={15} />}
    >
      Network of {picked.length ? `the ${picked.length} picked` : "the short list"}
    </Button>
  );
}
