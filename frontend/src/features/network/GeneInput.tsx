import { Alert, Button, Group, Paper, Pill, Stack, Text, Textarea } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Model } from "../../api/catalog";
import { allRows, api, body, type Schemas } from "../../api/client";
import { multipart } from "../../api/forms";
import { firstFew } from "../../ui/format";
import { Problem } from "../../ui/Loaded";
import { Note } from "../../ui/Page";
import { PickFile } from "../../ui/PickFile";
import { toggled, useUrlState } from "../../ui/useUrlState";
import type { NetworkRequest } from "./queries";

const NAMES_SHOWN = 20;

export function GeneInput({ model, request }: { model: Model; request: NetworkRequest }) {
  const { params, update } = useUrlState();
  const [typed, setTyped] = useState(request.genes);
  const show = (genes: string, from = "") =>
    update({ genes: genes.trim(), from }, { isStep: true });
  const read = useMutation({
    mutationFn: (file: File) => body(api.POST("/api/v1/genelist/read/", multipart({ file }))),
    onSuccess: ({ genes, note }) => show(genes.join(" "), note),
  });
  const example = model.compendium.example?.genes.join(" ");
  return (
    <Paper
      component="form"
      p={{ base: "sm", sm: "lg" }}
      onSubmit={(event) => {
        event.preventDefault();
        show(typed);
      }}
    >
      <Stack gap="xs">
        <Group align="flex-start" gap="xs">
          <Textarea
            flex="1 1 18rem"
            aria-label="Genes"
            placeholder="Type or paste gene symbols or locus tags"
            autosize
            maxRows={6}
            spellCheck={false}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.shiftKey) return;
              event.preventDefault();
              show(typed);
            }}
          />
          <Button type="submit">Show network</Button>
          <PickFile size="sm" loading={read.isPending} onPick={([file]) => read.mutate(file)}>
            From a result table
          </PickFile>
          {example && !request.signatures.length && (
            <Button variant="subtle" onClick={() => show(example)}>
              Try an example
            </Button>
          )}
        </Group>
        <Problem error={read.error} />
        {params.has("from") && <Note>{params.get("from")}</Note>}
        {request.signatures.length > 0 && <Signatures request={request} />}
      </Stack>
    </Paper>
  );
}

function Signatures({ request: { mlmodel, signatures } }: { request: NetworkRequest }) {
  const { update } = useUrlState();
  const { data: known = [] } = useQuery({
    queryKey: ["signature names", mlmodel],
    queryFn: () =>
      allRows((page) => api.GET("/api/v1/signature/", { params: { query: { ...page, mlmodel } } })),
  });
  return (
    <Group gap={6}>
      <Text size="sm" c="dimmed">
        With the genes of
      </Text>
      {signatures.map((id) => {
        const { label, name = `signature ${id}` } = known.find((row) => row.id === id) ?? {};
        return (
          <Pill
            key={id}
            title={label}
            withRemoveButton
            removeButtonProps={{
              "aria-label": `Remove ${name}`,
              "aria-hidden": false,
              tabIndex: 0,
            }}
            onRemove={() => update({ signatures: toggled(signatures, id) }, { isStep: true })}
          >
            {signatures.length <= 3 && label ? `${label} (${name})` : name}
          </Pill>
        );
      })}
    </Group>
  );
}

export function NameProblems({ names }: { names: Schemas["NameReport"] }) {
  const problems = Object.entries({
    "Not recognised": names.unknown,
    "Not measured in this compendium": names.unmeasured,
    "Several genes have the name, so use a locus tag": names.ambiguous.map(
      ({ name, candidates }) => `${name} (${candidates.join(" or ")})`,
    ),
  }).filter(([, found]) => found.length);
  if (!problems.length) return null;
  return (
    <Alert color="yellow" title="Some names were left out" style={{ overflowWrap: "anywhere" }}>
      {problems.map(([cause, found]) => (
        <div key={cause}>
          {cause}: {firstFew(found, NAMES_SHOWN)}
        </div>
      ))}
    </Alert>
  );
}
