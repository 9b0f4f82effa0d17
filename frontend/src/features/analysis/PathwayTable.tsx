import { Stack } from "@mantine/core";

import type { Schemas } from "../../api/client";
import { sharedColumns } from "../../ui/columns";
import { type Column, DataTable } from "../../ui/DataTable";
import { formatP } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { SignatureLink } from "../../ui/names";
import { Note } from "../../ui/Page";
import { GLOSSARY } from "../../ui/Term";
import { changeColumns } from "./changeColumns";
import { type ResultProps, usePathways } from "./queries";

type Pathway = Schemas["PathwayResult"];

export function PathwayTable({ analysis, signatures, picked }: ResultProps) {
  const byId = new Map(signatures.map((row) => [row.signature, row]));
  const columns: Column<Pathway>[] = [
    { name: "gene_set", header: "Gene set", value: (row) => row.name, minWidth: 180 },
    { name: "collection", value: (row) => row.collection },
    {
      name: "signature",
      header: "In signature",
      value: (row) => byId.get(row.signature)?.name,
      cell: (row) => {
        const signature = byId.get(row.signature);
        return signature && <SignatureLink signature={signature} />;
      },
      minWidth: 180,
    },
    ...sharedColumns,

    {
      name: "enrichment_q",
      header: "Enrichment q",
      help: "Whether the set and the signature share more genes than chance would give.",
      value: (row) => row.enrichment_q,
      cell: (row) => formatP(row.enrichment_q),
      numeric: true,
    },
  ];
  return (
    <Stack gap="sm">
      <Note>
        Curated sets enriched in{" "}
        {picked.length
          ? "the picked signatures"
          : "the short list and the signatures that it stands for"}
        . The change and its q are for the shared genes alone, so they show whether the pathway
        itself moved.
      </Note>
      <Loaded query={usePathways(analysis.id)}>
        {(rows) => (
          <DataTable
            rows={rows.filter((row) => !picked.length || picked.includes(row.signature))}
            columns={[
              ...columns,
              ...changeColumns(rows, { header: "Change", help: GLOSSARY.change }),
            ]}
            noun="pathway"
            filename="pathways"
            empty="None. Pathways are tested within selected signatures that a curated set is enriched in."
          />
        )}
      </Loaded>
    </Stack>
  );
}
