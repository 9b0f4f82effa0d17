import {
  ActionIcon,
  Box,
  Button,
  Group,
  SimpleGrid,
  Stack,
  Switch,
  Text,
  Title,
  UnstyledButton,
} from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";

import { usePalette } from "../../charts/palette";
import { Coloured } from "../../ui/Coloured";
import { counted } from "../../ui/format";
import { Empty } from "../../ui/Loaded";
import { Section } from "../../ui/Page";
import { saveTsv } from "../../ui/save";
import { SaveButton } from "../../ui/SaveButton";
import { Term } from "../../ui/Term";
import { toggled, useUrlState } from "../../ui/useUrlState";
import { CATEGORIES } from "../library/queries";
import type { ConceptResult, Result } from "./queries";
import { Votes } from "./Votes";
import { directionWords } from "./words";

const SHOWN_AT_FIRST = 5;
const SAVED = [
  "key",
  "name",
  "category",
  "score",
  "is_called",
  "direction",
  "studies",
  "similar",
  "opposite",
] as const;

export function Concepts({ search, concepts }: Result) {
  const { params, update } = useUrlState();
  const showsLeads = params.has("leads");
  const shown = concepts.filter((row) => row.is_called || showsLeads);
  const opened = concepts.find((row) => String(row.concept) === params.get("concept"));
  const categories = Object.entries(CATEGORIES).filter(([key]) =>
    shown.some((row) => row.category === key),
  );
  if (!concepts.length) return null;
  return (
    <Section
      title="Concepts"
      lead={
        <>
          Matching studies vote for their <Term of="concept">concepts</Term>. Click one to see which
          agree and disagree.
        </>
      }
      actions={
        <>
          <Switch
            size="xs"
            label="Weaker leads too"
            checked={showsLeads}
            onChange={(event) => update({ leads: event.target.checked ? "1" : null })}
          />
          <SaveButton
            label="TSV"
            what="the concepts"
            onClick={() =>
              saveTsv([[...SAVED], ...shown.map((row) => SAVED.map((key) => row[key]))], "concepts")
            }
          />
        </>
      }
    >
      {!shown.length && <Empty>No tagged study matches.</Empty>}
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} spacing="xl" verticalSpacing="md">
        {categories.map(([category, title]) => (
          <CategoryList
            key={category}
            title={title}
            rows={shown.filter((row) => row.category === category)}
            best={Math.max(...shown.map((row) => row.score))}
            isDirected={search.is_directed}
          />
        ))}
      </SimpleGrid>
      {opened && <Votes search={search} concept={opened} close={() => update({ concept: null })} />}
    </Section>
  );
}

interface ListProps {
  rows: ConceptResult[];
  best: number;
  isDirected: boolean;
}

function CategoryList({ title, ...list }: ListProps & { title: string }) {
  const { params, update } = useUrlState();
  const key = `shown-${list.rows[0]?.category ?? ""}`;
  const count = Number(params.get(key)) || SHOWN_AT_FIRST;
  const heads = list.rows.filter((row) => !list.rows.some(({ concept }) => concept === row.under));
  return (
    <Stack gap={2} role="group" aria-label={title} miw={0}>
      <Title order={3} mb={2}>
        {title}
      </Title>
      {heads.slice(0, count).map((row) => (
        <Family key={row.concept} head={row} {...list} />
      ))}
      {heads.length > count && (
        <Button
          variant="subtle"
          size="compact-xs"
          w="fit-content"
          onClick={() => update({ [key]: count + 20 })}
        >
          {heads.length - count} more
        </Button>
      )}
    </Stack>
  );
}

function Family({ head, rows, ...scale }: ListProps & { head: ConceptResult }) {
  const { ids, update } = useUrlState();
  const isOpen = ids("unfolded").includes(head.concept);
  const children = rows.filter((row) => row.under === head.concept);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <>
      <Group gap={0} wrap="nowrap">
        <Bar row={head} {...scale} />
        <Box w={22} flex="none">
          {children.length > 0 && (
            <ActionIcon
              size="sm"
              variant="subtle"
              color="gray"
              title={counted(children.length, "narrower concept")}
              aria-label={`Concepts under ${head.name}`}
              aria-expanded={isOpen}
              onClick={() => update({ unfolded: toggled(ids("unfolded"), head.concept).join(",") })}
            >
              <Chevron size={15} />
            </ActionIcon>
          )}
        </Box>
      </Group>
      {isOpen && (
        <Box className="nested" pr={22}>
          {children.map((row) => (
            <Bar key={row.concept} row={row} {...scale} />
          ))}
        </Box>
      )}
    </>
  );
}

function Bar({ row, best, isDirected }: Omit<ListProps, "rows"> & { row: ConceptResult }) {
  const { update } = useUrlState();
  const palette = usePalette();
  const isUp = row.direction === "mixed" || !row.is_called ? null : row.direction === "similar";
  const colour = isUp === null ? palette.muted : isUp ? palette.up : palette.down;
  return (
    <UnstyledButton
      className="concept-bar"
      onClick={() => update({ concept: row.concept }, { isStep: true })}
    >
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="sm" fw={row.is_called ? 550 : 400} truncate title={row.name}>
          {row.name}
        </Text>
        <Text size="xs" c="dimmed" flex="none">
          <Coloured isUp={isUp}>{directionWords(row.direction, isDirected)}</Coloured> ·{" "}
          {row.is_called
            ? `${row.similar + row.opposite} of ${counted(row.studies, "study", "studies")}`
            : "a lead"}
        </Text>
      </Group>
      <Box
        h={4}
        mt={3}
        bg={colour}
        w={`${100 * Math.sqrt(row.score / best)}%`}
        style={{ borderRadius: 2 }}
      />
    </UnstyledButton>
  );
}
