import { Button, Checkbox, Group, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { keepPreviousData, useIsMutating, useQuery } from "@tanstack/react-query";

import { api, body } from "../../api/client";
import { useStartAnalysis } from "../../api/jobs";
import { PHistogram } from "../../charts/PHistogram";
import { Folded } from "../../ui/Folded";
import { Problem } from "../../ui/Loaded";
import { optionsOf } from "../../ui/options";
import { Note, Section } from "../../ui/Page";
import { useUrlState } from "../../ui/useUrlState";
import { Warnings } from "../../ui/Warnings";
import { OptionsForm, useOptions } from "../analyze/OptionsForm";
import {
  adjustable,
  columnsBeside,
  type Design,
  designFrom,
  levelsOf,
  type Question,
} from "./design";
import type { Dataset, Summary } from "./queries";

const QUESTIONS: Record<Question, string> = {
  groups: "What differs between two groups?",
  interaction: "Does the effect depend on a second factor?",
  time: "What changes over time or dose?",
};

type Adjustment = "blocks" | "covariates";

interface Props {
  dataset: Dataset;
  summary: Summary;
  isCurrent: boolean;
}

export function ComparePanel({ dataset, summary, isCurrent }: Props) {
  const { question, ...design } = designFrom(useUrlState().params, summary);
  const request = { dataset: dataset.id, ...design, ...useOptions() };
  const lack = whatIsMissing(question, design);
  const start = useStartAnalysis();
  const isSaving = useIsMutating({ mutationKey: ["dataset", dataset.id] }) > 0;
  const trial = useQuery({
    queryKey: ["trial", dataset.reading, request, summary.samples],
    queryFn: () => body(api.POST("/api/v1/analysis/trial/", { body: request })),
    enabled: isCurrent && !lack,
    placeholderData: keepPreviousData,
  });
  const checks = lack || trial.isError ? undefined : trial.data;

  return (
    <Section title="Comparison">
      <DesignForm summary={summary} design={design} question={question} />
      <Folded title="Options">
        <OptionsForm model={dataset.mlmodel ?? 0} isUpload />
      </Folded>
      {lack ? <Note>{lack}</Note> : <Problem error={trial.error ?? start.error} />}
      <Warnings messages={(checks ?? summary).warnings.map(({ message }) => message)} />
      <Button
        size="md"
        disabled={!checks || isSaving}
        loading={start.isPending}
        onClick={() => start.mutate(request)}
      >
        Find the signatures that changed
      </Button>
      {checks && <PHistogram counts={checks.p_histogram} height={90} />}
    </Section>
  );
}

function whatIsMissing(question: Question, design: Design) {
  if (question === "time")
    return design.time ? "" : "Add a column of time points or doses to the samples.";
  if (!design.treatment) return "Give the samples at least two groups.";
  if (question === "groups" || design.interaction) return "";
  return "Add a column for the second factor to the samples.";
}

function DesignForm(props: { summary: Summary; design: Design; question: Question }) {
  const { summary, design, question } = props;
  const { update } = useUrlState();
  const groups = levelsOf(summary, design.group);
  const others = columnsBeside(summary, design.group);
  const offered = adjustable(summary, design);

  const select = (
    name: Exclude<keyof Design, Adjustment>,
    label: string,
    data: string[],
    blank = "",
  ) =>
    data.length > 0 && (
      <NativeSelect
        label={label}
        data={blank ? [{ value: "", label: blank }, ...data] : data}
        value={design[name]}
        onChange={(event) => update({ [name]: event.target.value })}
      />
    );
  // A column plays one part, so ticking it here unticks it in the other list.
  const ticks = (name: Adjustment, label: string, other: Adjustment) =>
    offered[name].length > 0 && (
      <Checkbox.Group
        label={label}
        value={design[name]}
        onChange={(columns) =>
          update({ [name]: columns, [other]: design[other].filter((c) => !columns.includes(c)) })
        }
      >
        <Group gap="sm" mt={4}>
          {offered[name].map((column) => (
            <Checkbox key={column} size="xs" value={column} label={column} />
          ))}
        </Group>
      </Checkbox.Group>
    );
  const treatments = groups.filter((group) => group !== design.control);

  return (
    <>
      <NativeSelect
        label="Question"
        data={optionsOf(QUESTIONS)}
        value={question}
        onChange={(event) => update({ question: event.target.value })}
      />
      <SimpleGrid cols={2} spacing="sm">
        {question === "time" ? (
          <>
            {select("treatment", "Follow", groups, "All samples")}
            {design.treatment &&
              select(
                "control",
                "Against the course of",
                groups.filter((group) => group !== design.treatment),
                "No other group",
              )}
            {select("time", "Times or doses", summary.columns)}
          </>
        ) : (
          <>
            {select("control", "Control", groups)}
            {select("treatment", "Treatment", treatments)}
          </>
        )}
        {question === "interaction" && select("interaction", "Second factor", others)}
        {select("baseline", "Its reference level", levelsOf(summary, design.interaction))}
        {others.length > 0 && select("group", "Groups are in", summary.columns)}
      </SimpleGrid>
      {ticks("blocks", "Allow for pairs or batches in", "covariates")}
      {ticks("covariates", "Adjust for the numbers in", "blocks")}
      {!offered.blocks.length && (
        <Text size="xs" c="dimmed">
          To allow for pairs, batches or a number such as age, add a column under Samples.
        </Text>
      )}
    </>
  );
}
