import { Button, Group, Stack, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { type Model, useSignaturesById } from "../../api/catalog";
import { api, body } from "../../api/client";
import { multipart } from "../../api/forms";
import { Form } from "../../ui/Form";
import { Note } from "../../ui/Page";
import { PickFile } from "../../ui/PickFile";
import { RemovablePill } from "../../ui/RemovablePill";
import { toggled, useUrlState } from "../../ui/useUrlState";
import type { ColumnChoices } from "../tables/choices";
import { TablePreview } from "../tables/TablePreview";
import type { NetworkRequest } from "./queries";

interface Upload {
  file: File;
  columns: ColumnChoices;
}

export function GeneInput({ model, request }: { model: Model; request: NetworkRequest }) {
  const { params, update } = useUrlState();
  const [edit, setEdit] = useState({ of: request.genes, text: request.genes });
  if (edit.of !== request.genes) setEdit({ of: request.genes, text: request.genes });
  const typed = edit.text;
  const organism = model.organism.id;
  const show = (genes: string, from = "") => {
    if (!from) read.reset();
    update({ genes: genes.trim(), from }, { isStep: true });
  };
  const read = useMutation({
    mutationFn: ({ file, columns }: Upload) =>
      body(api.POST("/api/v1/genelist/read/", multipart({ file, organism, ...columns }))),
    onSuccess: ({ genes, note }) => show(genes.join(" "), note),
  });
  // The file's columns go once the network shows other genes.
  const upload = !read.data || read.data.note === params.get("from") ? read.variables : undefined;
  const example = model.compendium?.example?.genes.join(" ");
  return (
    <Form className="panel" onSubmit={() => show(typed)}>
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
            onChange={(event) => setEdit({ ...edit, text: event.target.value })}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.shiftKey) return;
              event.preventDefault();
              show(typed);
            }}
          />
          <Button type="submit">Show network</Button>
          <PickFile
            size="sm"
            loading={read.isPending}
            onPick={([file]) => read.mutate({ file, columns: {} })}
          >
            From a result table
          </PickFile>
          {example && !request.signatures.length && (
            <Button variant="subtle" onClick={() => show(example)}>
              Try an example
            </Button>
          )}
        </Group>
        {upload ? (
          <TablePreview
            content={upload.file}
            purpose="network"
            fields={{ organism }}
            choices={upload.columns}
            onChange={(columns) => read.mutate({ ...upload, columns })}
          />
        ) : (
          params.has("from") && <Note>{params.get("from")}</Note>
        )}
        {request.signatures.length > 0 && <Signatures request={request} />}
      </Stack>
    </Form>
  );
}

function Signatures({ request: { mlmodel, signatures } }: { request: NetworkRequest }) {
  const { update } = useUrlState();
  const known = useSignaturesById(mlmodel);
  return (
    <Group gap={6}>
      <Text size="sm" c="dimmed">
        With the genes of
      </Text>
      {signatures.map((id) => {
        const { label, name = `signature ${id}` } = known.get(id) ?? {};
        return (
          <RemovablePill
            key={id}
            title={label}
            name={name}
            onRemove={() => update({ signatures: toggled(signatures, id) }, { isStep: true })}
          >
            {signatures.length <= 3 && label && label !== name ? `${label} (${name})` : name}
          </RemovablePill>
        );
      })}
    </Group>
  );
}
