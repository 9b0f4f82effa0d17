import { Anchor, Group, NativeSelect } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { useModels, useOrganisms } from "../../api/catalog";
import { api, body, type Schemas } from "../../api/client";
import { multipart } from "../../api/forms";
import { links } from "../../app/links";
import { Problem } from "../../ui/Loaded";
import { Note, Section } from "../../ui/Page";
import { PickFile } from "../../ui/PickFile";

type Membership = Schemas["MLModel"]["membership"] | "";

const MEMBERSHIPS = [
  { value: "", label: "Guess" },
  { value: "sd", label: "Weights 2.5 SD from the mean" },
  { value: "tails", label: "The heaviest cluster, for ICA" },
  { value: "given", label: "Every weight but zero" },
];

interface Props {
  organism: Schemas["Organism"];
  compendium?: number;
}

export function ImportModel({ organism, compendium }: Props) {
  const queries = useQueryClient();
  const models = useModels();
  // An organism with no model has no page of its own here, so it is offered on every other's.
  const choices = useOrganisms().filter(
    ({ id }) => id === organism.id || models.every((model) => model.organism.id !== id),
  );
  const [chosen, setChosen] = useState(organism.id);
  const [membership, setMembership] = useState<Membership>("");
  const upload = useMutation({
    mutationFn: (file: File) => {
      const form = {
        file,
        organism: chosen,
        ...(chosen === organism.id && compendium ? { compendium } : {}),
        ...(membership ? { membership } : {}),
      };
      return body(api.POST("/api/v1/model/", multipart(form)));
    },
    onSuccess: () => queries.invalidateQueries({ queryKey: ["models"] }),
  });
  return (
    <Section
      title="Import a model"
      lead="A table of weights with a row for each gene and a column for each node or signature, an R data frame, or a network file from the original ADAGE."
    >
      <Group gap="xs">
        {choices.length > 1 && (
          <NativeSelect
            size="xs"
            label="Weights for"
            data={choices.map(({ id, common_name }) => ({ value: String(id), label: common_name }))}
            value={chosen}
            onChange={(event) => setChosen(Number(event.target.value))}
          />
        )}
        <NativeSelect
          size="xs"
          label="A signature's members"
          data={MEMBERSHIPS}
          value={membership}
          onChange={(event) => setMembership(event.target.value as Membership)}
        />
      </Group>
      <PickFile
        size="sm"
        w="fit-content"
        loading={upload.isPending}
        onPick={([file]) => upload.mutate(file)}
      >
        Choose a file
      </PickFile>
      <Problem error={upload.error} />
      {upload.data && (
        <Note>
          Added as “
          <Anchor inherit component={Link} to={links.model(upload.data.id)}>
            {upload.data.title}
          </Anchor>
          ”. {upload.data.description}
        </Note>
      )}
    </Section>
  );
}
