import { Button, Checkbox, Group, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { keepPreviousData, useIsMutating, useQuery, useQueryClient } from "@tanstack/react-query";

import { api, body } from "../../api/client";
import { startAnalysis, useStartJob } from "../../api/jobs";
import { links, withParams } from "../../app/links";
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
import { useNoModel } from "./OrganismChoice";
import { type Dataset, type Summary, summaryKey } from "./queries";
import type { TypedCells } from "./useTypedCells";

const QUESTIONS: Record<Question, string> = {
  groups: "What differs between two groups?",
  interaction: "Does the effect depend on a second factor?",
  time: "What changes over time or dose?",
};

const UNSAVED = "A cell under Samples was not saved. Try it again or undo it, and then compare.";
const REDESIGNED =
  "Your edit is saved, and it changed the choices above. Check them, and then compare.";

type Adjustment = "blocks" | "covariates";

interface Props {
  dataset: Dataset;
  summary: Summary;
  isCurrent: boolean;
  cells: TypedCells;
}

export function ComparePanel({ dataset, summary, isCurrent, cells }: Props) {
  const queries = useQueryClient();
  const { params, update } = useUrlState();
  const { question, ...design } = designFrom(params, summary);
  const noModel = useNoModel();
  const hasModel = !noModel && dataset.mlmodel !== null;
  const request = { dataset: dataset.id, ...design, ...useOptions(hasModel), ...noModel };
  const lack = whatIsMissing(question, design);
  const start = useStartJob(async () => {
    // A cell that is still being saved could otherwise change the form's guesses.
    const shown = { question, ...design };
    update(shown);
    if (!(await cells.areSaved())) throw new Error(UNSAVED);
    const sheet = queries.getQueryData<Summary>(summaryKey(dataset)) ?? summary;
    const saved = designFrom(withParams(params, shown), sheet);
    if (JSON.stringify(saved) !== JSON.stringify(shown)) throw new Error(REDESIGNED);
    if (lack) throw new Error(lack);
    return startAnalysis(request);
  }, links.analysis);
  const isChanging = useIsMutating({ mutationKey: ["dataset", dataset.id, "reading"] }) > 0;
  const trial = useQuery({
    queryKey: ["trial", dataset.reading, dataset.mlmodel, request, summary.samples],
    queryFn: () => body(api.POST("/api/v1/analysis/trial/", { body: request })),
    enabled: isCurrent && !lack,
    placeholderData: keepPreviousData,
  });
  const checks = lack || trial.isError ? undefined : trial.data;
  const obstacle = cells.hasFailed ? UNSAVED : lack;
  const startError = start.error?.message === UNSAVED ? null : start.error;

  return (
    <Section title="Comparison">
      <DesignForm summary={summary} design={design} question={question} />
      <Folded title="Options and your own gene sets" startsOpen={params.has("options")}>
        <OptionsForm organism={dataset.organism} isUpload hasModel={hasModel} />
      </Folded>
      {obstacle ? <Note>{obstacle}</Note> : <Problem error={trial.error ?? startError} />}
      <Warnings messages={(checks ?? summary).warnings.map(({ message }) => message)} />
      <Button
        size="md"
        disabled={cells.hasFailed || isChanging || !(checks ?? cells.hasUnsaved)}
        loading={start.isPending}
        // A cell that was saved as the mouse went down could move this button from under it.
        onMouseDown={(event) => event.preventDefault()}
        onClick={(event) => {
          event.currentTarget.focus();
          start.mutate();
        }}
      >
        Find what changed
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
