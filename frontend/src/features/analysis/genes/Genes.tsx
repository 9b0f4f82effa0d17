import { Box, Group, SegmentedControl, SimpleGrid, Stack, Title } from "@mantine/core";
import { useMemo } from "react";

import { capitalised, counted } from "../../../ui/format";
import { Empty, Loaded, Problem, Spinner } from "../../../ui/Loaded";
import { Note } from "../../../ui/Page";
import { RemovablePill } from "../../../ui/RemovablePill";
import { SearchInput } from "../../../ui/SearchInput";
import { TablePage } from "../../../ui/TablePage";
import { hasFolds, type ResultProps } from "../queries";
import { geneColumns } from "./geneColumns";
import { GenePlot } from "./GenePlot";
import { PickedGene } from "./PickedGene";
import { PLACES } from "./plots";
import { type Gene, type PlottedGene, useGenePage, usePlottedGenes } from "./queries";
import { type GeneList, useGeneList } from "./useGeneList";
import { useGeneRows } from "./useGeneRows";

const TITLES = { volcano: "Volcano plot", ma: "MA plot" };

/** The plots, the picked gene and the table, each of which follows the others. */
export function Genes(result: ResultProps) {
  const query = usePlottedGenes(result.analysis.id);
  // The room is kept while they load, so that a link can scroll to it.
  return (
    <Box mih={800}>
      <Loaded query={query}>{(genes) => <LinkedViews genes={genes} {...result} />}</Loaded>
    </Box>
  );
}

function LinkedViews({ genes, ...result }: ResultProps & { genes: PlottedGene[] }) {
  const { analysis } = result;
  const list = useGeneList(analysis.id, genes, result.picked);
  const columns = useMemo(() => geneColumns(analysis, genes), [analysis, genes]);
  const { rows, error, paging } = useGeneRows(analysis.id, list, columns);
  const picked = usePickedGene(analysis.id, list.picked, rows);
  const plots = (["volcano", "ma"] as const).filter((plot) => genes.some(PLACES[plot]));
  // A gene that was picked in a plot gets a row even when it belongs on another page.
  const isElsewhere = picked && !rows?.some(({ name }) => name === picked.name);

  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 1, sm: 2, md: plots.length + 1 }} spacing="xl">
        {plots.map((plot) => (
          <Stack key={plot} gap={4} miw={0}>
            <Title order={3} fz="md">
              {TITLES[plot]}
            </Title>
            <GenePlot {...{ plot, analysis, genes, list }} picked={list.picked ?? picked?.name} />
          </Stack>
        ))}
        {picked && <PickedGene {...result} gene={picked} />}
      </SimpleGrid>
      <Filters {...result} list={list} isTested={plots.includes("volcano")} />
      <Problem error={error} />
      {!rows && !error && <Spinner />}
      {rows?.length === 0 && <Empty>No gene matches.</Empty>}
      {rows && rows.length > 0 && (
        <TablePage
          {...paging}
          rows={isElsewhere ? [picked, ...rows] : rows}
          columns={columns}
          noun="gene"
          keyOf={(gene) => gene.name}
          isPicked={(gene) => gene.name === picked?.name}
        />
      )}
    </Stack>
  );
}

/** The gene in the address, or else the first on the page. */
function usePickedGene(analysis: string, name: string | null, rows?: Gene[]) {
  const isIt = (gene: Gene) => gene.name === name;
  const onPage = name ? rows?.find(isIt) : rows?.[0];
  const isWanted = Boolean(name && rows && !onPage);
  const found = useGenePage(analysis, { search: name ?? "", limit: 20 }, isWanted);
  if (!isWanted) return onPage;
  const { results = [] } = found.data ?? {};
  return found.isPlaceholderData ? results[0] : results.find(isIt);
}

function Filters(props: ResultProps & { list: GeneList; isTested: boolean }) {
  const { analysis, list, picked } = props;
  const signatures = `In ${counted(picked.length, "picked signature")}`;
  return (
    <Group gap="xs">
      <SearchInput
        size="xs"
        w={230}
        aria-label="Find genes"
        placeholder={analysis.organism ? "Gene name or description" : "Gene id"}
        value={list.search}
        onSearch={(find) => list.narrow({ find })}
      />
      {props.isTested && (
        <SegmentedControl
          size="xs"
          aria-label="Which genes to list"
          data={[
            { value: "all", label: "All" },
            ...(["up", "down"] as const).map((value) => ({
              value,
              label: analysis.design?.interaction
                ? capitalised(value)
                : capitalised(analysis.directions[value]),
            })),
            ...(hasFolds(props.signatures) ? [{ value: "unexplained", label: "Unexplained" }] : []),
          ]}
          value={list.filter.unexplained ? "unexplained" : (list.filter.changed ?? "all")}
          onChange={(genes) => list.narrow({ genes: genes === "all" ? null : genes })}
        />
      )}
      {picked.length > 0 && (
        <RemovablePill withRemoveButton name="the signatures" onRemove={() => props.setPicked([])}>
          {signatures}
        </RemovablePill>
      )}
      {list.area ? (
        <RemovablePill
          withRemoveButton
          name="the rectangle"
          onRemove={() => list.narrow({ area: null })}
        >
          In the rectangle
        </RemovablePill>
      ) : (
        <Note>
          Click a gene, or drag around several in a plot.
          {props.isTested && " Coloured genes have q ≤ 0.05."}
        </Note>
      )}
    </Group>
  );
}
