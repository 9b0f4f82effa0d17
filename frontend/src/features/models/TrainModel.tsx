import { Button, Group, NumberInput, Radio, SimpleGrid } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { api, body, type Schemas } from "../../api/client";
import { links } from "../../app/links";
import { Folded } from "../../ui/Folded";
import { Problem } from "../../ui/Loaded";
import { Section } from "../../ui/Page";

type Method = NonNullable<Schemas["NewTrainingRequest"]["method"]>;
type Setting = "nodes" | "seed" | "members" | "epochs";

const METHODS: Record<Method, [name: string, about: string]> = {
  ica: ["ICA", "Usually the best. Takes seconds."],
  eadage: ["eADAGE", "The paper's ensemble of autoencoders. Takes minutes."],
  adage: ["ADAGE", "One autoencoder."],
  nmf: ["NMF", "Non-negative factors, as a baseline."],
  pca: ["PCA", "Principal components, as a baseline."],
};

export function TrainModel({ compendium }: { compendium?: number }) {
  if (compendium) return <Training compendium={compendium} />;
  return (
    <Section
      title="Train a model"
      lead="Training needs a compendium of many samples, and none is installed for this organism."
    >
      <Button component={Link} to={links.packs} variant="light" w="fit-content">
        Add a compendium
      </Button>
    </Section>
  );
}

function Training({ compendium }: { compendium: number }) {
  const queries = useQueryClient();
  const [method, setMethod] = useState<Method>("ica");
  const [settings, setSettings] = useState<Partial<Record<Setting, number>>>({});
  const train = useMutation({
    mutationFn: () =>
      body(api.POST("/api/v1/training/", { body: { compendium, method, ...settings } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["jobs"] }),
  });

  const setting = (name: Setting, label: string, placeholder: string) => (
    <NumberInput
      size="xs"
      w={90}
      label={label}
      placeholder={placeholder}
      allowDecimal={false}
      allowNegative={false}
      hideControls
      value={settings[name] ?? ""}
      onChange={(value) =>
        setSettings({ ...settings, [name]: value === "" ? undefined : Number(value) })
      }
    />
  );

  return (
    <Section title="Train a model" lead="The same settings and seed give the same model.">
      <Radio.Group aria-label="Method" value={method} onChange={(own) => setMethod(own as Method)}>
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
          {Object.entries(METHODS).map(([value, [name, about]]) => (
            <Radio key={value} value={value} label={name} description={about} />
          ))}
        </SimpleGrid>
      </Radio.Group>
      <Folded title="Settings">
        <Group gap="xs">
          {setting("nodes", "Nodes", "Usual")}
          {setting("seed", "Seed", "0")}
          {method.endsWith("adage") && setting("epochs", "Epochs", "500")}
          {method === "eadage" && setting("members", "Members", "12")}
        </Group>
      </Folded>
      <Problem error={train.error} />
      <Button w="fit-content" loading={train.isPending} onClick={() => train.mutate()}>
        Train
      </Button>
    </Section>
  );
}
