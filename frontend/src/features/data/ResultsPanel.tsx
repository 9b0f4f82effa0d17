import { Button } from "@mantine/core";
import { useIsMutating } from "@tanstack/react-query";

import { useStartAnalysis } from "../../api/jobs";
import { Problem } from "../../ui/Loaded";
import { Section } from "../../ui/Page";
import { GeneSetChoice } from "../analyze/GeneSetChoice";
import { useOptions } from "../analyze/OptionsForm";
import { useNoModel } from "./OrganismChoice";
import type { Dataset } from "./queries";

/** A result table holds its comparison already, so it needs no samples and no design. */
export function ResultsPanel({ dataset }: { dataset: Dataset }) {
  const start = useStartAnalysis();
  const { gene_sets } = useOptions();
  const noModel = useNoModel();
  const isChanging = useIsMutating({ mutationKey: ["dataset", dataset.id] }) > 0;
  return (
    <Section
      title="Result table"
      lead="Its fold changes and p-values are used as shown above. A positive change is read as higher in the treatment."
      actions={
        <Button
          size="md"
          disabled={isChanging}
          loading={start.isPending}
          onClick={() => start.mutate({ dataset: dataset.id, gene_sets, ...noModel })}
        >
          Find what changed
        </Button>
      }
    >
      <Problem error={start.error} />
      <div style={{ maxWidth: 400 }}>
        <GeneSetChoice organism={dataset.organism} />
      </div>
    </Section>
  );
}
