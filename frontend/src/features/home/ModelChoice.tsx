import { Group, NativeSelect } from "@mantine/core";

import { type Model, useLastModel, useModels } from "../../api/catalog";
import { useUrlState } from "../../ui/useUrlState";

export function ModelChoice({ model }: { model: Model }) {
  const models = useModels();
  const [, remember] = useLastModel();
  const { update } = useUrlState();
  const organisms = new Map(models.map(({ organism }) => [organism.id, organism]));
  const modelsOf = (organism: number) => models.filter((other) => other.organism.id === organism);

  function choose(id: number | undefined) {
    remember(id);
    update({ model: id });
  }

  return (
    <Group gap="sm">
      <NativeSelect
        label="Organism"
        size="xs"
        value={model.organism.id}
        data={[...organisms].map(([id, { scientific_name }]) => ({
          value: String(id),
          label: scientific_name,
        }))}
        onChange={(event) => choose(modelsOf(Number(event.target.value))[0]?.id)}
      />
      <NativeSelect
        label="Model"
        size="xs"
        value={model.id}
        data={modelsOf(model.organism.id).map(({ id, title }) => ({
          value: String(id),
          label: title,
        }))}
        onChange={(event) => choose(Number(event.target.value))}
      />
    </Group>
  );
}
