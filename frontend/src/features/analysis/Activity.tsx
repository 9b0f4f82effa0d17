import { Stack } from "@mantine/core";

import { ActivityHeatmap } from "../../charts/ActivityHeatmap";
import { Loaded } from "../../ui/Loaded";
import { Note } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { type Analysis, useActivity } from "./queries";

export function Activity({ analysis }: { analysis: Analysis }) {
  return (
    <Stack gap="sm">
      <Note>
        The <Term of="activity" /> in each sample of the short list and the signatures that it
        stands for, with {analysis.control_label} first and then {analysis.treatment_label}.
      </Note>
      <Loaded query={useActivity(analysis.id)}>
        {(matrix) => (
          <ActivityHeatmap
            matrix={matrix}
            rowsAre="signatures"
            clusterSamples={false}
            clusterSignatures
            control={analysis.control_names}
            treatment={analysis.treatment_names}
          />
        )}
      </Loaded>
    </Stack>
  );
}
