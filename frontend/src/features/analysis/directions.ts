import { shortened } from "../../ui/format";
import type { Analysis } from "./queries";

/** What a positive and a negative difference mean under the analysis's design. */
export function directions(analysis: Analysis, longestLabel = 100) {
  const { design } = analysis;
  const short = (label = "") => shortened(label, longestLabel);
  const [control, treatment] = [short(analysis.control_label), short(analysis.treatment_label)];
  if (design?.time) {
    const where =
      design.control && design.treatment ? `in ${treatment}, relative to ${control}` : "over time";
    return { up: "rising", down: "falling", where, axis: `← falling  ·  rising → ${where}` };
  }
  if (design?.interaction) {
    const [levels, baseline] = [short(design.levels.join(" or ")), short(design.baseline)];
    const where = `by ${treatment} when ${design.interaction} is ${levels} than when it is ${baseline}`;
    const axis = `Effect of ${treatment}: ${levels} minus ${baseline}`;
    return { up: "pushed further up", down: "pushed further down", where, axis };
  }
  const axis = `← higher in ${control}  ·  higher in ${treatment} →`;
  return { up: "higher", down: "lower", where: `in ${treatment}`, axis };
}
