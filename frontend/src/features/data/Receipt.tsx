import { Chip, Group, Stack } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { group } from "d3-array";
import { useMemo } from "react";

import type { Schemas } from "../../api/client";
import { type Column, DataTable } from "../../ui/DataTable";
import { DownloadButton } from "../../ui/DownloadButton";
import { formatCount } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { Note } from "../../ui/Page";
import { useUrlState } from "../../ui/useUrlState";
import { FATES } from "./words";

type Row = Schemas["ReceiptRow"];

const COLUMNS: Column<Row>[] = [
  { name: "input", header: "In your file", value: (row) => row.input },
  { name: "fate", header: "Fate", value: (row) => row.fate },
  { name: "gene", header: "Used as", value: (row) => row.gene },
  { name: "detail", header: "Detail", value: (row) => row.detail, minWidth: 220 },
];

/** What became of every row of the upload. */
export function Receipt({ query, file }: { query: UseQueryResult<Row[]>; file: string }) {
  const { params, update } = useUrlState();
  const byFate = useMemo(() => group(query.data ?? [], ({ fate }) => fate), [query.data]);
  const fates = (Object.keys(FATES) as Row["fate"][]).filter((fate) => byFate.has(fate));
  const chosen = fates.find((fate) => fate === params.get("fate"));
  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <Chip.Group value={chosen ?? "all"} onChange={(fate) => update({ fate })}>
          <Group gap={6}>
            <Chip size="xs" value="all">
              All
            </Chip>
            {fates.map((fate) => (
              <Chip key={fate} size="xs" value={fate}>
                {formatCount(byFate.get(fate)?.length ?? 0)} {fate}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
        <DownloadButton href={file}>Save the receipt</DownloadButton>
      </Group>
      <Note>{chosen ? FATES[chosen] : "Every row of your file, and what became of it."}</Note>
      <Loaded query={query}>
        {(rows) => (
          <DataTable
            rows={(chosen && byFate.get(chosen)) ?? rows}
            columns={COLUMNS}
            noun="row"
            filename="receipt"
          />
        )}
      </Loaded>
    </Stack>
  );
}
