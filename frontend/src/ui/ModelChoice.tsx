import { Group, NativeSelect } from "@mantine/core";
import { useSearchParams } from "react-router";

import { type Model, modelsLike, useLastModel, useModels } from "../api/catalog";
import { withParams } from "../app/links";
import { currentParams } from "./useUrlState";

interface Props {
  model: Model;
  /** The parts of the URL that still make sense with another model of the same organism. */
  keep?: string[];
  organismOnly?: boolean;
}

export function ModelChoice({ model, keep = [], organismOnly }: Props) {
  const models = useModels();
  const [, remember] = useLastModel();
  const [, setParams] = useSearchParams();
  const alike = modelsLike(models, model);
  const bestOfEach = models.filter((other) => modelsLike(models, other)[0] === other);

  function choose(id: string, kept: string[]) {
    remember(Number(id));
    const params = [...currentParams()].filter(([key]) => kept.includes(key));
    setParams(withParams(new URLSearchParams(params), { model: id }));
  }

  return (
    <Group gap="sm">
      <NativeSelect
        label="Organism"
        size="xs"
        value={alike[0]?.id}
        data={bestOfEach.map(({ id, organism }) => ({
          value: String(id),
          label: organism.scientific_name,
        }))}
        onChange={(event) => choose(event.target.value, [])}
      />
      {!organismOnly && (
        <NativeSelect
          label="Model"
          size="xs"
          value={model.id}
          data={alike.map(({ id, title }, rank) => ({
            value: String(id),
            label: rank === 0 && alike.length > 1 ? `${title} (best)` : title,
          }))}
          onChange={(event) => choose(event.target.value, keep)}
        />
      )}
    </Group>
  );
}
