import { Group, MultiSelect, ScrollArea, SegmentedControl } from "@mantine/core";

import { type ModelWithSamples, useAnnotations } from "../../api/catalog";
import { Section } from "../../ui/Page";
import { SearchInput } from "../../ui/SearchInput";
import { useUrlState } from "../../ui/useUrlState";
import { ExperimentResults, SampleResults } from "./SearchResults";
import type { BasketProps } from "./useBasket";

const NEW_LIST = { experiment: null, listed: null };

export function SampleFinder({ model, ...state }: BasketProps & { model: ModelWithSamples }) {
  const { params, update } = useUrlState();
  const search = params.get("q") ?? "";
  const annotation = params.getAll("annotation");
  const showsSamples = params.get("find") === "Samples";
  const Results = showsSamples ? SampleResults : ExperimentResults;

  const choices = useAnnotations(model.compendium).data?.map(({ name, values }) => ({
    group: name,
    items: values.map(({ value }) => ({ value: `${name}:${value}`, label: `${name}: ${value}` })),
  }));

  return (
    <Section
      title="Find samples"
      actions={
        <SegmentedControl
          size="xs"
          aria-label="What to list"
          data={["Experiments", "Samples"]}
          value={showsSamples ? "Samples" : "Experiments"}
          onChange={(find) => update({ find, ...NEW_LIST })}
        />
      }
    >
      <Group gap="xs" align="flex-start">
        <SearchInput
          flex="1 1 12rem"
          aria-label="Keywords"
          placeholder="Keywords or an accession"
          value={search}
          onSearch={(q) => update({ q, ...NEW_LIST })}
        />
        <MultiSelect
          flex="1 1 12rem"
          aria-label="Annotations"
          placeholder={annotation.length ? undefined : "Filter by annotation"}
          searchable
          nothingFoundMessage="No such annotation"
          data={choices ?? []}
          value={annotation}
          onChange={(annotation) => update({ annotation, ...NEW_LIST })}
        />
      </Group>
      <ScrollArea.Autosize mah={460} type="auto" offsetScrollbars="y" scrollbars="y">
        <Results filters={{ compendium: model.compendium.id, search, annotation }} {...state} />
      </ScrollArea.Autosize>
    </Section>
  );
}
