import { Button, Grid, Group, Stack, Text } from "@mantine/core";
import { Download } from "lucide-react";

import { type Model, useModel } from "../../api/catalog";
import { counted } from "../../ui/format";
import { Loaded, Problem } from "../../ui/Loaded";
import { ModelChoice } from "../../ui/ModelChoice";
import { Note, Page, Panel } from "../../ui/Page";
import { UrlTabs } from "../../ui/UrlTabs";
import { Controls } from "./Controls";
import { EnrichedSignatures } from "./EnrichedSignatures";
import { FocusPanel } from "./FocusPanel";
import { GeneInput } from "./GeneInput";
import { NameProblems } from "./NameProblems";
import { NetworkGenes } from "./NetworkGenes";
import { NetworkView } from "./NetworkView";
import {
  type Network,
  type NetworkRequest,
  useNetwork,
  useNetworkRequest,
  useSaveGraphml,
} from "./queries";
import { useFocus } from "./useFocus";

export default function NetworkPage() {
  const model = useModel();
  const request = useNetworkRequest(model.id, model.g2g_edge_cutoff);
  return (
    <Page
      title="Gene network"
      actions={<ModelChoice model={model} keep={["genes"]} />}
      lead={`Two ${model.organism.common_name} genes are linked when the model treats them alike, which suggests that they work together.`}
    >
      {model.membership === "given" && (
        <Note>
          {model.title} only lists the members of its signatures, so a link says no more than that
          two genes belong to the same ones.
        </Note>
      )}
      <GeneInput model={model} request={request} />
      {(request.genes || request.signatures.length > 0) && (
        <Result model={model} request={request} />
      )}
    </Page>
  );
}

interface Props {
  model: Model;
  request: NetworkRequest;
}

function Result({ model, request }: Props) {
  const query = useNetwork(request);
  return (
    <Loaded query={query}>
      {(network) => (
        <Explorer model={model} request={request} network={network} isStale={query.isFetching} />
      )}
    </Loaded>
  );
}

function Explorer(props: Props & { network: Network; isStale: boolean }) {
  const { model, request, network, isStale } = props;
  const [focus, setFocus] = useFocus(network);
  const graphml = useSaveGraphml();
  const shared = { model: model.id, network, focus, setFocus };

  return (
    <>
      <NameProblems names={network.names} />
      <Panel aria-label="Network">
        <Stack gap="sm">
          <Group justify="space-between" align="flex-end">
            <Controls request={request} />
            <Button
              variant="default"
              size="xs"
              leftSection={<Download size={14} />}
              loading={graphml.isPending}
              onClick={() => graphml.mutate(request)}
            >
              Export for Cytoscape
            </Button>
          </Group>
          <Problem error={graphml.error} />
          <Grid gap="md" opacity={isStale ? 0.5 : 1}>
            <Grid.Col span={{ base: 12, md: 9 }}>
              <NetworkView {...shared} analysis={request.analysis} />
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 3 }}>
              <Stack gap="sm">
                <Counts network={network} />
                <FocusPanel {...shared} />
              </Stack>
            </Grid.Col>
          </Grid>
        </Stack>
      </Panel>
      <UrlTabs
        tabs={{
          ...(request.genes && { "Enriched signatures": <EnrichedSignatures request={request} /> }),
          Genes: <NetworkGenes {...shared} />,
        }}
      />
    </>
  );
}

function Counts({ network }: { network: Network }) {
  const { genes, edges, omitted_edges, omitted_neighbours } = network;
  const omitted = [
    omitted_neighbours && counted(omitted_neighbours, "more distant neighbour"),
    omitted_edges && counted(omitted_edges, "weaker link"),
  ].filter(Boolean);
  return (
    <div role="status">
      <Text fw={600}>
        {counted(genes.length, "gene")}, {counted(edges.length, "link")}
      </Text>
      {edges.length === 0 && <Note>No link passes the cutoff. Try a lower one.</Note>}
      {omitted.length > 0 && (
        <Note>
          Left out to keep it readable: {omitted.join(" and ")}. Raise the cutoff to see all.
        </Note>
      )}
    </div>
  );
}
