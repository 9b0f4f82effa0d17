import { Button } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import { useMemo } from "react";
import { Link, useNavigate, useParams } from "react-router";

import { useModel } from "../../api/catalog";
import { useStartAnalysis } from "../../api/jobs";
import { links } from "../../app/links";
import { counted } from "../../ui/format";
import { JobProgress } from "../../ui/JobProgress";
import { Loaded, Problem } from "../../ui/Loaded";
import { Only } from "../../ui/Only";
import { Page } from "../../ui/Page";
import { parseIds, useUrlState } from "../../ui/useUrlState";
import { Warnings } from "../../ui/Warnings";
import { SaveToLibrary } from "../library/SaveToLibrary";
import { Overview } from "../overview/Overview";
import { ReportButtons } from "../overview/ReportButtons";
import { ManageAnalysis } from "./ManageAnalysis";
import {
  type Analysis,
  type SignatureResult,
  useAnalysis,
  useChecks,
  useSignatures,
} from "./queries";
import { Result } from "./Result";

export default function AnalysisPage() {
  const query = useAnalysis(useParams().id ?? "");
  return <Loaded query={query}>{(analysis) => <Comparison analysis={analysis} />}</Loaded>;
}

function Comparison({ analysis }: { analysis: Analysis }) {
  const { mlmodel, dataset, design, control, treatment, name, gene_sets } = analysis;
  const model = useModel(mlmodel);
  const navigate = useNavigate();
  const start = useStartAnalysis();
  const options = { ...analysis.options, detrend: analysis.options.detrend ?? true, gene_sets };
  const { control_label, treatment_label, control_names, treatment_names } = analysis;
  const names = { name, control_label, treatment_label };
  const restart = () =>
    start.mutate({
      ...(dataset ? { dataset, ...design } : { mlmodel, control, treatment }),
      ...names,
      ...options,
    });
  return (
    <Page
      title={name}
      lead={`${model.organism.common_name}, ${counted(treatment_names.length, "sample")} against ${control_names.length}. Model: ${model.title}.`}
      actions={
        <>
          {analysis.status === "done" && (
            <>
              <ReportButtons analysis={analysis.id} />
              <Only for="member">
                <SaveToLibrary key={analysis.id} analysis={analysis.id} />
              </Only>
            </>
          )}
          {(dataset ?? !design) && (
            <Button
              component={Link}
              to={
                dataset
                  ? links.dataset(dataset, { ...design, ...options, levels: null })
                  : links.analyze(mlmodel, { control, treatment, ...options })
              }
              variant="default"
              leftSection={<SlidersHorizontal size={15} />}
            >
              Change samples or options
            </Button>
          )}
          <ManageAnalysis analysis={analysis} onRemoved={() => void navigate(links.myData)} />
        </>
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
  const query = useSignatures(analysis.id);
  const checks = useChecks(analysis.id).data;
  const [signatures, unmeasured] = useMemo(() => {
    const rows = query.data ?? [];
    const isMeasured = (row: (typeof rows)[number]): row is SignatureResult =>
      row.difference !== null;
    return [rows.filter(isMeasured), rows.filter((row) => !isMeasured(row))];
  }, [query.data]);
  return (
    <>
      <Warnings messages={checks?.warnings.map(({ message }) => message) ?? []} />
      <Overview analysis={analysis} />
      <Loaded query={query}>
        {() => (
          <Result
            analysis={analysis}
            signatures={signatures}
            unmeasured={unmeasured}
            picked={picked}
            setPicked={(picked) => update({ picked })}
          />
        )}
      </Loaded>
    </>
  );
}
