import { SimpleGrid, Stack, Title } from "@mantine/core";
import { min } from "d3-array";
import { type ReactNode, useMemo } from "react";

import type { Schemas } from "../../api/client";
import { Heatmap } from "../../charts/Heatmap";
import { colourScale, usePalette } from "../../charts/palette";
import { VegaChart } from "../../charts/VegaChart";
import { Loaded } from "../../ui/Loaded";
import { Note } from "../../ui/Page";
import { saveSquare } from "../../ui/save";
import { useUrlState } from "../../ui/useUrlState";
import { designFrom } from "./design";
import { components, distributions, librarySizes } from "./qualitySpecs";
import { type Reading, type Summary, useQuality } from "./queries";

export function ReadingQuality({ reading, summary }: { reading: Reading; summary: Summary }) {
  const { group } = designFrom(useUrlState().params, summary);
  const groups = useMemo(
    () => new Map(summary.samples.map(({ name, annotations }) => [name, annotations[group]])),
    [summary, group],
  );
  return (
    <Loaded query={useQuality(reading)}>
      {(quality) => <QualityPlots quality={quality} groups={groups} warnings={summary.warnings} />}
    </Loaded>
  );
}

interface Props {
  quality: Schemas["DatasetQuality"];
  /** By sample. */
  groups: Map<string, string | undefined>;
  warnings: Schemas["SampleWarning"][];
}

export function QualityPlots({ quality, groups, warnings }: Props) {
  const palette = usePalette();
  const specs = useMemo(() => {
    const suspects = warnings.flatMap(({ kind, samples }) => (kind === "batch" ? [] : samples));
    const points = quality.samples.map((sample) => ({
      ...sample,
      group: groups.get(sample.name) || "No group",
      isSuspect: suspects.includes(sample.name),
    }));
    return {
      components: components(points, quality.shares, palette),
      sizes: librarySizes(points, palette),
      distributions: distributions(points, palette),
    };
  }, [quality, groups, warnings, palette]);

  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
      <Plot title="Principal components" lead="Replicates should lie close together.">
        <VegaChart spec={specs.components} filename="components" />
      </Plot>
      <Plot title="Correlation" lead="Each sample should agree best with its own group.">
        <Correlation quality={quality} />
      </Plot>
      {quality.samples.some(({ library_size }) => library_size !== null) && (
        <Plot title="Library sizes" lead="Depth is corrected for, but few reads mean more noise.">
          <VegaChart spec={specs.sizes} filename="library-sizes" />
        </Plot>
      )}
      <Plot title="Distributions" lead="Before normalising. Lines span the middle 90% of genes.">
        <VegaChart spec={specs.distributions} filename="distributions" />
      </Plot>
    </SimpleGrid>
  );
}

function Plot({ title, lead, children }: { title: string; lead: string; children: ReactNode }) {
  return (
    <Stack gap={4} miw={0}>
      <Title order={3} fz="md">
        {title}
      </Title>
      <Note>{lead}</Note>
      {children}
    </Stack>
  );
}

function Correlation({
  quality: { samples, correlation },
}: {
  quality: Schemas["DatasetQuality"];
}) {
  const palette = usePalette();
  const names = samples.slice(0, correlation.length).map(({ name }) => name);
  const lowest = min(correlation.flat()) ?? 0;
  const scale = useMemo(
    () => colourScale([lowest, 1], [palette.neutral, palette.accent]),
    [lowest, palette],
  );
  const labels = names.map((text) => ({ text }));
  return (
    <Heatmap
      title="Heatmap of the correlation between samples"
      filename="correlation"
      rows={labels}
      columns={labels}
      columnsTitle={`${names.length} of ${samples.length} samples`}
      values={correlation}
      widestCell={44}
      legend={{ title: "Pearson correlation", scale, low: lowest.toFixed(3), high: "1" }}
      describe={(row, column) =>
        `${names[row]} and ${names[column]}\nr = ${correlation[row]?.[column]?.toFixed(4)}`
      }
      saveNumbers={() => saveSquare("sample", names, correlation, "correlation")}
    />
  );
}
