import { Button } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import { useMemo } from "react";
import { Link, useNavigate, useParams } from "react-router";

import { startAnalysis, useStartJob } from "../../api/jobs";
import { links } from "../../app/links";
import { counted } from "../../ui/format";
import { JobProgress } from "../../ui/JobProgress";
import { Loaded, Problem } from "../../ui/Loaded";
import { SignaturesHavePages } from "../../ui/names";
import { Only } from "../../ui/Only";
import { Note, Page } from "../../ui/Page";
import { parseIds, useUrlState } from "../../ui/useUrlState";
import { Warnings } from "../../ui/Warnings";
import { SaveToLibrary } from "../library/SaveToLibrary";
import { Overview } from "../overview/Overview";
import { ReportButtons } from "../overview/ReportButtons";
import { ManageAnalysis } from "./ManageAnalysis";
import {
  type Analysis,
  modelOf,
  type SignatureResult,
  useAnalysis,
  useChecks,
  useSignatures,
} from "./queries";
import { Result } from "./Result";

const GONE = "was deleted or is not shared with you";

export default function AnalysisPage() {
  const query = useAnalysis(useParams().id ?? "");
  return <Loaded query={query}>{(analysis) => <Comparison analysis={analysis} />}</Loaded>;
}

function Comparison({ analysis }: { analysis: Analysis }) {
  const { dataset, design, control, treatment, name, gene_sets } = analysis;
  const model = modelOf(analysis);
  const navigate = useNavigate();
  const options = { ...analysis.options, detrend: analysis.options.detrend ?? true, gene_sets };
  const { control_label, treatment_label, control_names, treatment_names } = analysis;
  const names = { name, control_label, treatment_label };
  const samples = dataset
    ? { dataset, ...design }
    : !design && model && { mlmodel: model, control, treatment };
  const start = useStartJob(() => {
    if (!samples)
      throw new Error(`It cannot run again, because its ${design ? "dataset" : "model"} ${GONE}.`);
    return startAnalysis({ ...samples, ...names, ...options });
  }, links.analysis);
  // The form follows a course's only group as its treatment.
  const lone = design && !design.treatment && { treatment: design.control, control: null };
  const form = dataset
    ? links.dataset(dataset, {
        ...design,
        ...lone,
        ...options,
        levels: null,
        analysis: analysis.id,
      })
    : !design && model && links.analyze(model, { control, treatment, ...options });
  return (
    <Page
      title={name}
      lead={`${analysis.organism.common_name}, ${counted(treatment_names.length, "sample")} against ${control_names.length}. Model: ${analysis.model_title}.`}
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
          {form && (
            <Button
              component={Link}
              to={form}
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
        <SignaturesHavePages value={analysis.has_model}>
          <Inputs analysis={analysis} />
          <Done analysis={analysis} />
        </SignaturesHavePages>
      ) : (
        <JobProgress job={analysis} restart={() => start.mutate()} />
      )}
    </Page>
  );
}

/** What has become of the model and the dataset since. */
function Inputs({
  analysis: { has_model, design, dataset, sheet_changed },
}: {
  analysis: Analysis;
}) {
  const changes = [
    !has_model && `The model ${GONE}, so its signatures have no pages.`,
    design && !dataset && `The dataset ${GONE}.`,
    sheet_changed && "The dataset's samples or groups have been changed since this analysis.",
  ].filter(Boolean);
  return changes.length > 0 && <Note>{changes.join(" ")} The results are as they were.</Note>;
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
