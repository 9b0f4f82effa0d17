import { Grid, Stack } from "@mantine/core";
import { useNavigate, useParams } from "react-router";

import { useModels } from "../../api/catalog";
import { links } from "../../app/links";
import { counted, formatCount } from "../../ui/format";
import { JobProgress } from "../../ui/JobProgress";
import { Loaded, Problem } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { UrlTabs } from "../../ui/UrlTabs";
import { Warnings } from "../../ui/Warnings";
import { ComparePanel } from "./ComparePanel";
import { ManageDataset } from "./ManageDataset";
import { QualityPlots } from "./QualityPlots";
import {
  type Dataset,
  requests,
  type Summary,
  useDataset,
  useSummary,
  useUpdateDataset,
} from "./queries";
import { Receipt } from "./Receipt";
import { SampleSheet } from "./SampleSheet";
import { Understood } from "./Understood";

export default function DatasetPage() {
  const query = useDataset(useParams().id ?? "");
  return <Loaded query={query}>{(dataset) => <Confirmation dataset={dataset} />}</Loaded>;
}

function Confirmation({ dataset }: { dataset: Dataset }) {
  const navigate = useNavigate();
  const update = useUpdateDataset(dataset.id);
  const isDone = dataset.status === "done";
  const hasFailed = dataset.status === "failed";
  const query = useSummary(dataset, isDone);
  const summary = hasFailed ? undefined : query.data;
  const isCurrent = isDone && !query.isPlaceholderData;
  const organism = useModels().find(({ id }) => id === dataset.mlmodel)?.organism.common_name;
  const parts = { dataset, update: update.mutate };

  return (
    <Page
      title={dataset.name}
      lead={summary && describe(summary, organism)}
      actions={<ManageDataset dataset={dataset} onRemoved={() => void navigate(links.myData)} />}
    >
      <Problem error={update.error ?? query.error} />
      {hasFailed && <Problem error={new Error(dataset.error)} />}
      {!isDone && !hasFailed && (
        <JobProgress
          job={{ ...dataset, id: dataset.reading }}
          restart={() => update.mutate(() => requests.change(dataset.id, {}))}
        />
      )}
      <Warnings messages={summary?.notes ?? []} />
      {(summary ?? hasFailed) && dataset.files.length > 0 && (
        <Understood {...parts} summary={summary} />
      )}
      {summary && (
        <Stack gap="lg" opacity={isCurrent ? 1 : 0.5} inert={!isCurrent}>
          <Grid gap="lg">
            <Grid.Col span={{ base: 12, md: 7 }}>
              <SampleSheet {...parts} summary={summary} />
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 5 }}>
              <ComparePanel dataset={dataset} summary={summary} isCurrent={isCurrent} />
            </Grid.Col>
          </Grid>
          {isCurrent && (
            <UrlTabs
              tabs={{
                Quality: <QualityPlots reading={dataset} />,
                "Gene ids": <Receipt reading={dataset} />,
              }}
            />
          )}
        </Stack>
      )}
    </Page>
  );
}

function describe({ samples, genes_measured, genes_in_model }: Summary, organism = "") {
  const found =
    genes_measured === genes_in_model
      ? `all ${formatCount(genes_in_model)} of the model's genes`
      : `${formatCount(genes_measured)} of the model's ${formatCount(genes_in_model)} genes`;
  return `${counted(samples.length, `${organism} sample`)} with ${found}. Check what was understood, then compare.`;
}
