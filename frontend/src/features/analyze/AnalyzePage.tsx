import { Button, Grid, Group, Text } from "@mantine/core";
import { Link } from "react-router";

import {
  hasSamples,
  type Model,
  modelsLike,
  type ModelWithSamples,
  useModel,
  useModels,
} from "../../api/catalog";
import { links, url } from "../../app/links";
import { ModelChoice } from "../../ui/ModelChoice";
import { Page, Section } from "../../ui/Page";
import { BasketHeatmap } from "./BasketHeatmap";
import { BasketPanel } from "./BasketPanel";
import { SampleFinder } from "./SampleFinder";
import { useBasket } from "./useBasket";

export default function AnalyzePage() {
  const model = useModel();
  return (
    <Page
      title="Analyze"
      actions={
        <ModelChoice
          model={model}
          keep={["q", "annotation", "find", "samples", "control", "treatment"]}
        />
      }
      lead={
        hasSamples(model) &&
        `Choose a control and a treatment from any of the public ${model.organism.common_name} experiments.`
      }
    >
      {hasSamples(model) ? <PublicSamples model={model} /> : <NoPublicSamples model={model} />}
    </Page>
  );
}

function PublicSamples({ model }: { model: ModelWithSamples }) {
  const state = useBasket(model.id);
  return (
    <>
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 7 }}>
          <SampleFinder model={model} {...state} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 5 }}>
          <BasketPanel model={model} {...state} />
        </Grid.Col>
      </Grid>
      {state.basket.samples.length > 1 && <BasketHeatmap model={model} basket={state.basket} />}
    </>
  );
}

function NoPublicSamples({ model }: { model: Model }) {
  const withSamples = modelsLike(useModels(), model).find(hasSamples);
  return (
    <Section title="No public samples to compare">
      <Text>
        {model.title} comes without public samples. It can still score your own{" "}
        {model.organism.common_name} counts, or a DESeq2, edgeR or limma table.
      </Text>
      <Group gap="xs">
        <Button component={Link} to={url("/", { model: model.id })}>
          Analyze your own data
        </Button>
        {withSamples ? (
          <Button component={Link} to={links.analyze(withSamples.id)} variant="light">
            Use the samples of {withSamples.title}
          </Button>
        ) : (
          <Button component={Link} to={links.packs} variant="light">
            Add public data
          </Button>
        )}
        <Button component={Link} to={links.libraries} variant="default">
          Browse public contrasts
        </Button>
      </Group>
    </Section>
  );
}
