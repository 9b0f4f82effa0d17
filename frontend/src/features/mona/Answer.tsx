import { Text } from "@mantine/core";

import { counted, formatList } from "../../ui/format";
import { Note, SummaryPanel } from "../../ui/Page";
import { Warnings } from "../../ui/Warnings";
import { isLikely } from "./picking";
import type { Result } from "./queries";

const NAMED = 3;

export function Answer({ run, summary, leaders, terms }: Result) {
  const likely = leaders.filter(isLikely);
  const byFisher = terms.filter(({ levels }) => levels.some(({ q }) => q <= 0.05)).length;
  const names = formatList(likely.slice(0, NAMED).map((t) => `“${t.term}”`));
  const tried = counted(summary.term_count, "term");
  return (
    <>
      <SummaryPanel>
        <Text size="lg">
          {likely.length ? (
            <>
              <b>
                {likely.length} of {tried} {likely.length === 1 ? "is" : "are"} likely to be active
              </b>
              {likely.length > NAMED ? ", led by " : ": "}
              {names}.
            </>
          ) : (
            <>
              <b>None of {tried} is likely to be active.</b> They do not explain which genes
              respond. Other terms or other thresholds may.
            </>
          )}
        </Text>
        <Note>
          Fisher's test, one term and one level at a time, lists {counted(byFisher, "term")} at q ≤
          0.05.
        </Note>
        {run.levels.map(
          ({ name, reading }) =>
            reading && (
              <Note key={name}>
                {name}: {reading.sentence}
              </Note>
            ),
        )}
      </SummaryPanel>
      <Warnings messages={summary.notes} />
    </>
  );
}
