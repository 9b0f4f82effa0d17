import { Group } from "@mantine/core";

import type { JobState } from "../../api/jobs";
import { links } from "../../app/links";
import { Coloured } from "../../ui/Coloured";
import { Note, Section } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { formatProbability } from "../mona/words";
import { Awaited, type CardProps, Item, More, MOST_ITEMS } from "./parts";

export function Processes({
  analysis,
  mona,
  overview: { processes },
}: CardProps & { mona: JobState }) {
  const isDone = mona.status === "done";
  return (
    <Section
      title="Processes behind it"
      lead={
        <>
          Those that explain the changed genes, with their <Term of="probability" />,{" "}
          <Term of="nearDuplicates">near-duplicates</Term> included.
        </>
      }
    >
      {processes.slice(0, MOST_ITEMS).map(({ term, probability, up, down }) => (
        <Item
          key={term}
          to={links.mona(mona.id, term)}
          name={term}
          detail={
            <>
              {formatProbability(probability)}
              {[up, down].map(
                (count, side) =>
                  count > 0 && (
                    <span key={side}>
                      {" · "}
                      <Coloured isUp={!side}>
                        {count} {side ? "down" : "up"}
                      </Coloured>
                    </span>
                  ),
              )}
            </>
          }
        />
      ))}
      {isDone && !processes.length && <Note>None is likely.</Note>}
      {!isDone && <Awaited job={mona} analysis={analysis} />}
      <Group gap="xs">
        {isDone && <More to={links.mona(mona.id)}>See all</More>}
        <More to={links.newMona(analysis.id)}>Add a protein or methylation level</More>
      </Group>
    </Section>
  );
}
