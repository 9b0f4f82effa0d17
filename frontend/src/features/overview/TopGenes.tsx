import { SimpleGrid, Stack, Text } from "@mantine/core";

import { Coloured } from "../../ui/Coloured";
import { capitalised, counted, formatCount, formatFold } from "../../ui/format";
import { Note, Section } from "../../ui/Page";
import { type CardProps, Item, More, useTabLink } from "./parts";

const MOST_GENES = 8;
const LONGEST_IN_FOUR_COLUMNS = 15;

export function TopGenes({ analysis: { directions }, overview: { genes } }: CardProps) {
  const toTab = useTabLink();
  const toGenes = (gene?: string) => toTab("Genes", { gene });
  const shown = [...genes.up, ...genes.down];
  const isTested = !shown.length || shown.some(({ q }) => q !== null);
  const hasLongNames = shown.some(({ symbol }) => symbol.length > LONGEST_IN_FOUR_COLUMNS);
  const side = (way: "up" | "down") => (
    <Stack gap={6} role="group" aria-label={capitalised(directions[way])}>
      <Text size="sm" style={{ overflowWrap: "anywhere" }}>
        <Coloured isUp={way === "up"}>
          {isTested
            ? `${formatCount(genes[`${way}_count`])} ${directions[way]}`
            : capitalised(directions[way])}
        </Coloured>{" "}
        {directions.where}
      </Text>
      <SimpleGrid type="container" cols={{ base: 2, "480px": hasLongNames ? 2 : 4 }} spacing={8}>
        {genes[way].slice(0, MOST_GENES).map(({ name, symbol, difference }) => (
          <Item
            key={name}
            to={toGenes(name)}
            name={<i>{symbol}</i>}
            detail={difference !== null && formatFold(difference, directions)}
          />
        ))}
      </SimpleGrid>
    </Stack>
  );
  return (
    <Section
      title="Genes that changed"
      lead={
        isTested
          ? `Of ${counted(genes.tested, "gene")} tested, those with q ≤ 0.05.`
          : "These are the largest changes. There are no p-values to say which are real."
      }
      actions={<More to={toGenes()}>Plots and all genes</More>}
    >
      {shown.length ? (
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl" verticalSpacing="md">
          {side("up")}
          {side("down")}
        </SimpleGrid>
      ) : (
        <Note>None passed the test. The table of genes starts with the closest.</Note>
      )}
    </Section>
  );
}
