import { Button, NavLink, ScrollArea, Stack, Text, Title } from "@mantine/core";
import { group } from "d3-array";
import { ArrowLeft } from "lucide-react";

import { counted, firstFew, formatP, formatSigned, geneName } from "../../ui/format";
import { GeneLink, SignatureLink } from "../../ui/names";
import { Note } from "../../ui/Page";
import { Term } from "../../ui/Term";
import type { NetworkProps } from "./NetworkView";
import type { Edge, Gene, Network } from "./queries";

/** The gene or link that was clicked; otherwise the modules. */
export function FocusPanel(props: NetworkProps) {
  const { network, focus, setFocus, model } = props;
  const gene = focus && "gene" in focus && network.genes.find((row) => row.gene === focus.gene);
  const edge = focus && "edge" in focus && focus.edge;
  return (
    <ScrollArea.Autosize mah={590} type="auto" scrollbars="y" offsetScrollbars="y">
      <Stack gap="xs" component="aside" aria-label="Details" aria-live="polite">
        {gene && <GeneDetails gene={gene} network={network} model={model} />}
        {edge && <EdgeDetails edge={edge} network={network} model={model} />}
        {gene || edge ? (
          <Button
            variant="subtle"
            size="compact-sm"
            w="fit-content"
            leftSection={<ArrowLeft size={14} />}
            onClick={() => setFocus(null)}
          >
            Whole network
          </Button>
        ) : (
          <Modules {...props} />
        )}
      </Stack>
    </ScrollArea.Autosize>
  );
}

function GeneDetails({ gene, network, model }: { gene: Gene; network: Network; model: number }) {
  return (
    <>
      <Title order={2}>
        <GeneLink gene={gene} model={model} />
      </Title>
      <Text size="sm">{gene.description}</Text>
      {gene.operon && <Note>Operon {gene.operon}</Note>}
      {gene.difference !== null && (
        <Text size="sm">
          log₂ fold change {formatSigned(gene.difference, 2)}, q = {formatP(gene.q)}
        </Text>
      )}
      <Signatures ids={gene.signatures} network={network} verb="In" />
    </>
  );
}

function EdgeDetails({ edge, network, model }: { edge: Edge; network: Network; model: number }) {
  const [first, second] = network.genes.filter(({ gene }) =>
    [edge.gene1, edge.gene2].includes(gene),
  );
  if (!first || !second) return null;
  return (
    <>
      <Title order={2} fz="md">
        <GeneLink gene={first} model={model} /> and <GeneLink gene={second} model={model} />
      </Title>
      <Text size="sm">Their weights have a correlation of {formatSigned(edge.weight, 2)}.</Text>
      <Signatures
        ids={first.signatures.filter((id) => second.signatures.includes(id))}
        network={network}
        verb="They share"
      />
    </>
  );
}

function Signatures({ ids, network, verb }: { ids: number[]; network: Network; verb: string }) {
  return (
    <Stack gap={4} fz="sm">
      <Text size="sm" fw={600}>
        {verb} {ids.length ? counted(ids.length, "signature") : "no signature"}
      </Text>
      {network.signatures
        .filter(({ signature }) => ids.includes(signature))
        .map((signature) => (
          <SignatureLink key={signature.signature} signature={signature} />
        ))}
    </Stack>
  );
}

function Modules({ network, focus, setFocus }: NetworkProps) {
  const { modules } = network;
  const members = group(network.genes, (gene) => gene.module);
  const current = focus && "module" in focus ? focus.module : null;
  return (
    <>
      <Note>
        Click a gene or a link for details. Drag to move; Ctrl and scroll to zoom. Dashed links are
        negative, and small circles are genes that were added.
      </Note>
      {modules.length > 0 && (
        <div>
          <Text size="sm" fw={600} mb={4}>
            <Term of="module">{counted(modules.length, "module")}</Term>
          </Text>
          {modules.map(({ module, label }) => (
            <NavLink
              key={module}
              component="button"
              py={4}
              px={8}
              bdrs="md"
              active={module === current}
              aria-pressed={module === current}
              label={`${module}. ${label || "Unnamed"}`}
              description={firstFew(members.get(module)?.map(geneName) ?? [], 3)}
              onClick={() => setFocus(module === current ? null : { module })}
            />
          ))}
        </div>
      )}
    </>
  );
}
