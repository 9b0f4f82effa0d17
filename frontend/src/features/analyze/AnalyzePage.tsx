import { Grid } from "@mantine/core";

import { useModel } from "../../api/catalog";
import { ModelChoice } from "../../ui/ModelChoice";
import { Page } from "../../ui/Page";
import { BasketHeatmap } from "./BasketHeatmap";
import { BasketPanel } from "./BasketPanel";
import { SampleFinder } from "./SampleFinder";
import { useBasket } from "./useBasket";

export default function AnalyzePage() {
  const model = useModel();
  const state = useBasket(model.id);
  return (
    <Page
      title="Analyze"
      actions={
        <ModelChoice
          model={model}
          keep={["q", "annotation", "find", "samples", "control", "treatment"]}
        />
      }
      lead={`Choose a control and a treatment from any of the public ${model.organism.common_name} experiments.`}
    >
      <Grid gap="lg">
        <Grid.Col span={{ base: 12, md: 7 }}>
          <SampleFinder model={model} {...state} />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 5 }}>
          <BasketPanel model={model} {...state} />
        </Grid.Col>
      </Grid>
      {state.basket.samples.length > 1 && <BasketHeatmap model={model} basket={state.basket} />}
    </Page>
  );
}
