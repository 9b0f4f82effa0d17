import { rollup } from "d3-array";
import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";

import type { Edge, Gene, Network } from "./queries";

export interface PlacedGene extends SimulationNodeDatum {
  gene: Gene;
  x: number;
  y: number;
}

export interface PlacedEdge {
  edge: Edge;
  source: PlacedGene;
  target: PlacedGene;
}

/** Evenly spread points, as the seeds of a sunflower are. */
function spiral(index: number, spacing: number) {
  const [radius, angle] = [spacing * Math.sqrt(index), index * Math.PI * (3 - Math.sqrt(5))];
  return [radius * Math.cos(angle), radius * Math.sin(angle)] as const;
}

/** A force layout that is stepped by its caller, and is the same every time. */
export function startLayout(network: Network, aspect: number) {
  // Modules start apart, as one that starts inside another cannot get out.
  const seen = new Map<number | null, number>();
  const nodes = network.genes.map((gene): PlacedGene => {
    const rank = seen.get(gene.module) ?? 0;
    seen.set(gene.module, rank + 1);
    const [left, top] = spiral(gene.module ?? network.modules.length + 1 + rank, 130);
    const [right, down] = spiral(gene.module ? rank : 0, 20);
    return { gene, x: left + right, y: top + down };
  });
  const byId = new Map(nodes.map((node) => [node.gene.gene, node]));
  const links = network.edges.flatMap((edge): PlacedEdge[] => {
    const [source, target] = [byId.get(edge.gene1), byId.get(edge.gene2)];
    return source && target ? [{ edge, source, target }] : [];
  });

  const ends = links.flatMap(({ source, target }) => [source, target]);
  const degrees = rollup(
    ends,
    (same) => same.length,
    (node) => node,
  );
  const degree = (node: PlacedGene) => degrees.get(node) ?? 0;
  const pull = (node: PlacedGene) => (degree(node) ? 0.07 : 0.12);
  // Links between modules and negative links pull weakly, so that modules stand apart.
  const isTight = ({ edge, source, target }: PlacedEdge) =>
    edge.weight > 0 && source.gene.module === target.gene.module;
  const strength = (link: PlacedEdge) =>
    (isTight(link) ? 1 : link.edge.weight > 0 ? 0.25 : 0.05) /
    Math.min(degree(link.source), degree(link.target));
  const simulation = forceSimulation(nodes)
    .force(
      "link",
      forceLink<PlacedGene, PlacedEdge>(links)
        .distance((link) => (isTight(link) ? 50 : 160))
        .strength(strength),
    )
    .force("charge", forceManyBody().strength(-130))
    .force("collide", forceCollide(21))
    .force(
      "x",
      forceX<PlacedGene>().strength((node) => pull(node) / Math.sqrt(aspect)),
    )
    .force(
      "y",
      forceY<PlacedGene>().strength((node) => pull(node) * Math.sqrt(aspect)),
    )
    .alphaDecay(0.035)
    .stop();

  /** Works for about `budget` milliseconds, and says whether the layout has settled. */
  function advance(budget: number) {
    const deadline = performance.now() + budget;
    const isSettled = () => simulation.alpha() < simulation.alphaMin();
    while (!isSettled() && performance.now() < deadline) simulation.tick();
    return isSettled();
  }

  return { nodes, links, advance };
}
