import {
  Button,
  Code,
  FileInput,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  TextInput,
} from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Navigate } from "react-router";

import { useModels } from "../../api/catalog";
import { api, body } from "../../api/client";
import { multipart } from "../../api/forms";
import { isUnfinished } from "../../api/jobs";
import { links } from "../../app/links";
import { Folded } from "../../ui/Folded";
import { Form } from "../../ui/Form";
import { JobProgress } from "../../ui/JobProgress";
import { Problem } from "../../ui/Loaded";
import { useLongJobs } from "../../ui/LongJobs";
import { optionsOf } from "../../ui/options";
import { Page, Section } from "../../ui/Page";

type Role = "genes" | "matrix" | "samples" | "gene_sets" | "weights";

const KINDS = { "": "Guess", counts: "Counts", linear: "Linear, such as TPM", log: "Log2" };
const LOOKS = {
  genes: "locus_tag  symbol  product\nVC0001     mioC    flavodoxin\nVC0002     trmE    GTPase",
  matrix: "gene    rich_1  rich_2  …\nVC0001  412     389     …\nVC0002  1053    1177    …",
  samples: "sample  project  condition\nrich_1  media    LB",
  gene_sets: "Fur regulon  iron  VC0200  VC0474  …",
};

export default function NewOrganismPage() {
  const queries = useQueryClient();
  const [facts, setFacts] = useState({ organism: "", taxonomy_id: "", kind: "" });
  const [files, setFiles] = useState<Partial<Record<Role, File[]>>>({});
  const start = useMutation({
    mutationFn: async (failed?: string) => {
      if (!files.genes?.length || !files.matrix?.length) {
        throw new Error("Choose a gene table and an expression matrix.");
      }
      if (failed) await api.DELETE("/api/v1/install/{id}/", { params: { path: { id: failed } } });
      const given = Object.fromEntries(Object.entries(facts).filter(([, text]) => text));
      return body(api.POST("/api/v1/install/organism/", multipart({ ...given, ...files })));
    },
    onSuccess: () => queries.invalidateQueries({ queryKey: ["jobs"] }),
  });
  const job = useLongJobs("install").find(({ id }) => id === start.data?.id);
  const made = useModels().find(({ compendium }) => compendium.slug === start.data?.name);
  if (made) return <Navigate to={links.models(made.id)} replace />;
  const isBusy = start.isPending || isUnfinished(job) || job?.status === "done";

  const file = (role: Role, label: string, description: ReactNode) => (
    <Stack gap={6}>
      <FileInput
        label={label}
        description={description}
        placeholder="Choose a file"
        leftSection={<FileUp size={16} />}
        multiple={role === "matrix"}
        clearable
        clearButtonProps={{ "aria-label": `Clear ${label}` }}
        name={role}
        onChange={(picked) => setFiles({ ...files, [role]: [picked ?? []].flat() })}
      />
      {role !== "weights" && (
        <Code block c="dimmed">
          {LOOKS[role]}
        </Code>
      )}
    </Stack>
  );

  return (
    <Form className="narrow" onSubmit={() => start.mutate(job?.id)}>
      <Page
        title="Add an organism"
        lead="Give its genes and a body of expression data, and SigAtlas learns its signatures, usually within a minute. A hundred or more varied samples make a good model."
      >
        <Section title="What is needed">
          <TextInput
            required
            label="Organism"
            placeholder="Vibrio cholerae"
            maw={400}
            value={facts.organism}
            onChange={(event) => setFacts({ ...facts, organism: event.target.value })}
          />
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            {file("genes", "Gene table", "A table or spreadsheet, NCBI gene_info, or GFF3.")}
            {file(
              "matrix",
              "Expression matrix",
              "Counts, TPM or log values, of 10 samples or more.",
            )}
          </SimpleGrid>
        </Section>
        <Section title="What helps" lead="Both are optional.">
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            {file(
              "samples",
              "Sample sheet",
              "Gives the conditions. Without it, no contrasts are derived to search.",
            )}
            {file("gene_sets", "Gene sets", "GMT. They name the signatures and score the model.")}
          </SimpleGrid>
          <Folded title="More options">
            <SimpleGrid cols={{ base: 1, sm: 3 }}>
              {file("weights", "A trained model", "Used in place of training.")}
              <NativeSelect
                label="Values"
                description="What the matrix holds."
                data={optionsOf(KINDS)}
                value={facts.kind}
                onChange={(event) => setFacts({ ...facts, kind: event.target.value })}
              />
              <NumberInput
                label="Taxonomy id"
                description="From NCBI."
                allowDecimal={false}
                allowNegative={false}
                hideControls
                value={facts.taxonomy_id}
                onChange={(id) => setFacts({ ...facts, taxonomy_id: String(id) })}
              />
            </SimpleGrid>
          </Folded>
        </Section>
        <Problem error={start.error} />
        {job && job.status !== "done" && (
          <JobProgress job={job} restart={() => start.mutate(job.id)} />
        )}
        <Button type="submit" size="md" w="fit-content" loading={isBusy}>
          Learn its signatures
        </Button>
      </Page>
    </Form>
  );
}
