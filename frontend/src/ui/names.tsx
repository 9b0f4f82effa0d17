import { Anchor, Text } from "@mantine/core";
import { createContext, type ReactNode, use } from "react";
import { Link } from "react-router";

import type { Schemas } from "../api/client";
import { links } from "../app/links";
import { formatCount, geneName } from "./format";

export type GeneRow = Pick<
  Schemas["SignatureGeneRow"],
  "gene" | "standard_name" | "systematic_name" | "description" | "operon"
>;

export function Aside({ children }: { children: ReactNode }) {
  return (
    <Text span c="dimmed" size="xs" fw={400} style={{ whiteSpace: "nowrap" }}>
      {children}
    </Text>
  );
}

export function OutOf({ part, whole }: { part: number; whole: number }) {
  return (
    <>
      {formatCount(part)} <Aside>of {formatCount(whole)}</Aside>
    </>
  );
}

export function GeneLink({ gene, model }: { gene: GeneRow; model?: number }) {
  return (
    <span style={{ whiteSpace: "nowrap" }}>
      <Anchor component={Link} to={links.gene(model, gene.gene)} fs="italic" fw={550}>
        {geneName(gene)}
      </Anchor>{" "}
      {gene.standard_name && <Aside>{gene.systematic_name}</Aside>}
    </span>
  );
}

/** False around a stored result whose model was deleted or is no longer shared. */
export const SignaturesHavePages = createContext(true);

export function SignatureLink({ signature }: { signature: Omit<Schemas["SignatureRow"], "size"> }) {
  return (
    <span>
      {use(SignaturesHavePages) ? (
        <Anchor component={Link} to={links.signature(signature.signature)} fw={550}>
          {signature.label}
        </Anchor>
      ) : (
        <Text span inherit fw={550}>
          {signature.label}
        </Text>
      )}{" "}
      {signature.name !== signature.label && <Aside>{signature.name}</Aside>}
    </span>
  );
}
