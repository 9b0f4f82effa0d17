/** What an analysis kept of the upload that it compared. */

import { useMemo } from "react";

import type { Schemas } from "../../api/client";
import { Loaded } from "../../ui/Loaded";
import { QualityPlots } from "../data/QualityPlots";
import { Receipt } from "../data/Receipt";
import { type Analysis, useQuality, useReceipt } from "./queries";

interface Props {
  analysis: Analysis;
  warnings: Schemas["SampleWarning"][];
}

export function AnalysedQuality({ analysis, warnings }: Props) {
  const groups = useMemo(
    () =>
      new Map([
        ...analysis.control_names.map((name) => [name, analysis.control_label] as const),
        ...analysis.treatment_names.map((name) => [name, analysis.treatment_label] as const),
      ]),
    [analysis],
  );
  return (
    <Loaded query={useQuality(analysis.id)}>
      {(quality) => <QualityPlots {...{ quality, groups, warnings }} />}
    </Loaded>
  );
}

export function AnalysedReceipt({ analysis: { id } }: { analysis: Analysis }) {
  return <Receipt query={useReceipt(id)} file={`/api/v1/analysis/${id}/download/receipt/`} />;
}
