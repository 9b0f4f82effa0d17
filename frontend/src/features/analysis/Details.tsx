import { Anchor, Code } from "@mantine/core";

import { Facts } from "../../ui/Facts";
import { CHOICES } from "../analyze/OptionsForm";
import { type Analysis, useActivity } from "./queries";

export function Details({ analysis }: { analysis: Analysis }) {
  const { id, options, checksums } = analysis;
  const samples = useActivity(id).data?.samples ?? [];
  const names = (ids: number[]) =>
    samples.flatMap(({ sample, name }) => (ids.includes(sample) ? [name] : [])).join(", ");
  const limit = { pareto: `, ${options.fronts} Pareto fronts`, top: `, ${options.top} at most` };
  const { test = "moderated", adjustment = "bh", selection = "pareto" } = options;
  return (
    <Facts
      facts={{
        Control: names(analysis.control),
        Treatment: names(analysis.treatment),
        Test: `${CHOICES.test[test]}, adjusted by ${CHOICES.adjustment[adjustment]}`,
        Selection: `${CHOICES.selection[selection]}${selection === "significant" ? "" : limit[selection]}; q ≤ ${options.q_cutoff}`,
        Run: `${new Date(analysis.created_at).toLocaleString()}, SigAtlas ${analysis.version}`,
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
