import { Anchor, Button, Group, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Waypoints } from "lucide-react";
import { Link, useParams } from "react-router";

import { type Model, useModelAmong, useModels, useOrganism } from "../../api/catalog";
import { allRows, api, body, type Schemas } from "../../api/client";
import { links } from "../../app/links";
import { ExperimentRanges } from "../../charts/ExperimentRanges";
import { signatureColumns, weightColumn } from "../../ui/columns";
import { type Column, DataTable } from "../../ui/DataTable";
import { Facts } from "../../ui/Facts";
import { geneName } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { GeneLink } from "../../ui/names";
import { Page, Section } from "../../ui/Page";
import { GeneChanges } from "../library/GeneChanges";

type Gene = Schemas["Gene"];

export default function GenePage() {
  const id = Number(useParams().id);
  const query = useQuery({
    queryKey: ["gene", id],
    queryFn: () => body(api.GET("/api/v1/gene/{id}/", { params: { path: { id } } })),
  });
  return <Loaded query={query}>{(gene) => <GeneInModel key={id} gene={gene} />}</Loaded>;
}

function GeneInModel({ gene }: { gene: Gene }) {
  const model = useModelAmong(useModels().filter(({ organism }) => organism.id === gene.organism));
  if (model) return <GeneReport gene={gene} model={model} />;
  return (
    <Page title={geneName(gene)} lead={gene.description}>
      <About gene={gene} />
      <GeneChanges gene={gene.id} name={geneName(gene)} />
    </Page>
  );
}

const SET_COLUMNS: Column<Schemas["GeneSet"]>[] = [
  { name: "gene_set", header: "Gene set", value: (set) => set.name },
  { name: "collection", header: "Collection", value: (set) => set.collection },
  { name: "size", header: "Genes", value: (set) => set.genes.length, numeric: true },
];

function GeneReport({ gene, model }: { gene: Gene; model: Model }) {
  const name = geneName(gene);
  const params = (page: object) => ({
    path: { id: gene.id },
    query: { ...page, mlmodel: model.id },
  });
  const signatures = useQuery({
    queryKey: ["gene", gene.id, "signatures", model.id],
    queryFn: () =>
      allRows((page) => api.GET("/api/v1/gene/{id}/signatures/", { params: params(page) })),
  });
  const experiments = useQuery({
    queryKey: ["gene", gene.id, "experiments", model.id],
    queryFn: () =>
      allRows((page) => api.GET("/api/v1/gene/{id}/experiments/", { params: params(page) })),
  });
  const sets = useQuery({
    queryKey: ["gene", gene.id, "sets"],
    queryFn: () =>
      allRows((page) =>
        api.GET("/api/v1/geneset/", { params: { query: { ...page, gene: gene.id } } }),
      ),
    select: (sets) => sets.toSorted((a, b) => a.genes.length - b.genes.length),
  });

  return (
    <Page
      title={name}
      lead={gene.description}
      actions={
        Boolean(experiments.data?.length) && (
          <Button
            component={Link}
            to={links.network(model.id, { genes: name })}
            variant="light"
            leftSection={<Waypoints size={16} />}
          >
            Network around it
          </Button>
        )
      }
    >
      <About gene={gene} model={model.id} />
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Section title="Signatures" lead={`Model: ${model.title}`}>
          <Loaded query={signatures}>
            {(rows) => (
              <DataTable
                rows={rows}
                columns={[...signatureColumns, weightColumn]}
                noun="signature"
                filename={`${name}-signatures`}
                pageSize={8}
                empty="No signature of this model holds the gene."
              />
            )}
          </Loaded>
        </Section>
        <Section title="Curated gene sets" lead="The most specific come first.">
          <Loaded query={sets}>
            {(rows) => (
              <DataTable
                rows={rows}
                columns={SET_COLUMNS}
                noun="gene set"
                filename={`${name}-gene-sets`}
                pageSize={8}
                empty="No curated set holds the gene."
              />
            )}
          </Loaded>
        </Section>
      </SimpleGrid>
      <GeneChanges gene={gene.id} name={name} />

      <Section
        title="Where it moves"
        lead="Public experiments, led by those in which its expression ranges most."
      >
        <Loaded query={experiments}>
          {(rows) => (
            <ExperimentRanges
              experiments={rows}
              model={model.id}
              measure={model.compendium.units}
              filename={name}
            />
          )}
        </Loaded>
      </Section>
    </Page>
  );
}

function About({ gene, model }: { gene: Gene; model?: number }) {
  const organism = useOrganism(gene.organism);
  return (
    <Section title="About">
      <Facts
        facts={{
          Organism: <i>{organism?.scientific_name}</i>,
          "Locus tag":
            gene.systematic_name !== String(gene.entrez_id) &&
            `${gene.systematic_name}${gene.obsolete ? " (retired)" : ""}`,
          "Other names": gene.aliases.replaceAll(" ", ", "),
          Operon: gene.operon && <Operon gene={gene} model={model} />,
          "Entrez id": gene.entrez_id,
          Elsewhere: gene.external_url && (
            <Anchor href={gene.external_url}>{new URL(gene.external_url).hostname}</Anchor>
          ),
        }}
      />
    </Section>
  );
}

function Operon({ gene: { id, organism, operon }, model }: { gene: Gene; model?: number }) {
  const { data: members = [] } = useQuery({
    queryKey: ["operon", organism, operon],
    queryFn: () =>
      allRows((page) =>
        api.GET("/api/v1/gene/", { params: { query: { ...page, organism, operon } } }),
      ),
  });
  const others = members.filter((member) => member.id !== id);
  return (
    <Group gap={0} style={{ columnGap: 12 }}>
      <Text inherit>{others.length ? `${operon}, with` : operon}</Text>
      {others.map((member) => (
        <GeneLink key={member.id} gene={{ ...member, gene: member.id }} model={model} />
      ))}
    </Group>
  );
}
