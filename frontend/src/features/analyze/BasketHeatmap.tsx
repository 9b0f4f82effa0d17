import { Checkbox } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";

import type { Model } from "../../api/catalog";
import { api, body } from "../../api/client";
import { useJob } from "../../api/jobs";
import { ActivityHeatmap } from "../../charts/ActivityHeatmap";
import { JobProgress } from "../../ui/JobProgress";
import { Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Page";
import { Term } from "../../ui/Term";
import { parseIds, toggled, useUrlState } from "../../ui/useUrlState";
import type { Basket } from "./basket";

const AXES = ["samples", "signatures"];

export function BasketHeatmap({ model, basket }: { model: Model; basket: Basket }) {
  const { params, update } = useUrlState();
  const unclustered = params.getAll("unclustered");
  const [samples] = useDebouncedValue(basket.samples.join(","), 250);
  const started = useQuery({
    queryKey: ["heatmap", model.id, samples],
    queryFn: () =>
      body(
        api.POST("/api/v1/heatmap/", { body: { mlmodel: model.id, samples: parseIds(samples) } }),
      ),
  });

  return (
    <Section
      title="Signature activity"
      lead={
        <>
          The <Term of="activity" /> of every signature in the basket's samples. Replicates should
          look alike. Click a column to open its signature.
        </>
      }
      actions={AXES.map((axis) => (
        <Checkbox
          key={axis}
          size="xs"
          label={`Cluster ${axis}`}
          checked={!unclustered.includes(axis)}
          onChange={() => update({ unclustered: toggled(unclustered, axis) })}
        />
      ))}
    >
      <Loaded query={started}>
        {({ id }) => (
          <HeatmapJob
            id={id}
            basket={basket}
            unclustered={unclustered}
            restart={() => void started.refetch()}
          />
        )}
      </Loaded>
    </Section>
  );
}

interface JobProps {
  id: string;
  basket: Basket;
  unclustered: string[];
  restart: () => void;
}

function HeatmapJob({ id, basket, unclustered, restart }: JobProps) {
  const params = { path: { id } };
  const job = useJob(id, () => body(api.GET("/api/v1/heatmap/{id}/", { params })));
  const matrix = useQuery({
    queryKey: ["heatmap activity", id],
    queryFn: () => body(api.GET("/api/v1/heatmap/{id}/activity/", { params })),
    enabled: job.data?.status === "done",
  });
  if (job.data?.status !== "done") {
    return <Loaded query={job}>{(job) => <JobProgress job={job} restart={restart} />}</Loaded>;
  }
  return (
    <Loaded query={matrix}>
      {(matrix) => (
        <ActivityHeatmap
          matrix={matrix}
          rowsAre="samples"
          clusterSamples={!unclustered.includes("samples")}
          clusterSignatures={!unclustered.includes("signatures")}
          control={basket.control}
          treatment={basket.treatment}
        />
      )}
    </Loaded>
  );
}
