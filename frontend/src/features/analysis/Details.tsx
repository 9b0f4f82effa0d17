import { Anchor, Code } from "@mantine/core";

import { Facts } from "../../ui/Facts";
import { formatDate } from "../../ui/format";
import { CHOICES } from "../analyze/OptionsForm";
import { type Analysis, useMethod } from "./queries";

export function Details({ analysis }: { analysis: Analysis }) {
  const { id, options, checksums, design } = analysis;
  const method = useMethod(id).data;
  const limit = {
    stepwise: "",
    significant: "",
    pareto: `, ${options.fronts} Pareto fronts`,
    top: `, ${options.top} at most`,
  };
  const { selection = "stepwise" } = options;
  return (
    <Facts
      facts={{
        Control: analysis.control_names.join(", "),
        Treatment: analysis.treatment_names.join(", "),
        "Allowing for": design?.blocks?.join(", "),
        "Adjusted for": design?.covariates?.join(", "),
        "Second factor": design?.interaction && `${design.interaction}, against ${design.baseline}`,
        "Times or doses": design?.time,
        Method: method?.sentences.join(" "),
        Selection:
          analysis.has_signatures &&
          `${CHOICES.selection[selection]}${limit[selection]}; q ≤ ${options.q_cutoff}`,
        Run: `${formatDate(analysis.created_at)}, SigAtlas ${analysis.version}`,
        "Input SHA-256": Object.entries(checksums).map(([name, sum]) => (
          <div key={name}>
            {name} <Code>{sum}</Code>
          </div>
        )),
        API: <Anchor href={`/api/v1/analysis/${id}/`}>/api/v1/analysis/{id}/</Anchor>,
      }}
    />
  );
}
