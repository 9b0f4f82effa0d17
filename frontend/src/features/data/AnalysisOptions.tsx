import { Folded } from "../../ui/Folded";
import { useUrlState } from "../../ui/useUrlState";
import { OptionsForm } from "../analyze/OptionsForm";
import type { Dataset } from "./queries";

export function AnalysisOptions({ dataset }: { dataset: Dataset }) {
  return (
    <Folded title="Options and your own gene sets" startsOpen={useUrlState().params.has("options")}>
      <OptionsForm model={dataset.mlmodel ?? 0} isUpload />
    </Folded>
  );
}
