import { SimpleGrid } from "@mantine/core";

import { counted, formatFold, shortened } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { Note, Section } from "../../ui/Page";
import { Item, More, useTabLink } from "../overview/parts";
import { useGenePage } from "./genes/queries";
import type { Analysis } from "./queries";

const MOST_GENES = 10;
const LONGEST_DESCRIPTION = 60;

export function Unexplained({ analysis: { id, directions } }: { analysis: Analysis }) {
  const query = useGenePage(id, { unexplained: true, limit: MOST_GENES });
  const toTab = useTabLink();
  const toGenes = (gene?: string) => toTab("Genes", { genes: "unexplained", gene });
  const count = query.data?.count ?? 0;
  return (
    <Section
      title="Genes that no program explains"
      lead="They changed significantly, but moved with no program of the short list. Look here for what is particular to this experiment."
      actions={count > 0 && <More to={toGenes()}>List {counted(count, "gene")}</More>}
    >
      <Loaded query={query}>
        {({ results }) =>
          results.length ? (
            <SimpleGrid type="container" cols={{ base: 2, "900px": 5 }} spacing="sm">
              {results.map(({ name, symbol, description, difference }) => (
                <Item
                  key={name}
                  to={toGenes(name)}
                  name={<i>{symbol}</i>}
                  detail={
                    <>
                      {difference !== null && formatFold(difference, directions)}
                      {description && ` · ${shortened(description, LONGEST_DESCRIPTION)}`}
                    </>
                  }
                />
              ))}
            </SimpleGrid>
          ) : (
            <Note>No significant gene is left unexplained.</Note>
          )
        }
      </Loaded>
    </Section>
  );
}
