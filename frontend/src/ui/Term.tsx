import { Tooltip } from "@mantine/core";
import type { ReactNode } from "react";

export const GLOSSARY = {
  signature: "A group of genes that a model found to respond together in public data.",
  activity: "How strongly a signature's genes are expressed, as a weighted average.",
  change: "Mean activity in the treatment minus mean activity in the control.",
  programFold:
    "The fold change of the signature's genes, as a mean in which its weightiest genes count most.",
  explained:
    "The share of the change in all genes that this program accounts for. Genes that programs share count once.",
  regulator:
    "Positive if the genes that it activates rose and those that it represses fell. Its own gene need not change.",
  q: "A p-value adjusted for the number of tests. At 0.05 or below, we call it significant.",
  weight: "How much a gene counts in a signature. Genes of opposite sign move in opposite ways.",

  fold: "How many times more genes are shared than chance would give.",
  module: "A group of genes more tightly linked to each other than to the rest.",
  operon: "Neighbouring genes that are transcribed together.",
  recovered: "Some signature shares more genes with the set than chance explains (q < 0.05).",
  f1: "How closely the best signature fits a set: 1 for the same genes, 0 for none in common.",
  score: "Mean F1, averaged over the collections. Models are offered in this order.",
  coherence: "The mean correlation between two genes of a signature, in the public samples.",
  contrast: "The ranked list of genes that differ between a treatment and its control.",
  match: "A contrast that scores beyond chance, and well above what the two lists usually score.",
  concept: "A term that tags contrasts, such as a disease, a compound or a deleted gene.",
  automatic: "An automatic tag: read from annotations, and checked by no one.",
  runningFisher:
    "How strongly two lists overlap, above all at the top, as −ln p. Negative means opposite.",
  unusualness:
    "The score as a multiple of what these two lists score against other studies. It discounts genes that respond to everything.",
  level:
    "One kind of measurement, such as mRNA, protein or methylation: which genes respond in it.",
  probability:
    "The chance that the term is active. Terms compete, so one that only repeats another's genes gets little.",
  nearDuplicates:
    "Terms with mostly the same genes, which the data cannot tell apart. Their probabilities add up.",
  alpha: "How often a gene in no active term responds anyway.",
  beta: "How often a gene in an active term does not respond.",
  fisher: "The usual enrichment test. It takes one term and one level at a time.",
  breadth:
    "Generic signatures move in a fifth or more of the libraries' contrasts. They say less about your experiment than specific ones.",
  fromChanges:
    "A result table has no samples, so each signature is scored from its genes' changes. That cannot show whether replicates agree, as the counts would.",
  meanExpression: "The gene's average level across the samples, on a log₂ scale.",
  log2: "+1 is twice the control's expression, −1 is half.",
};

export function Explained({ text, children }: { text: string; children: ReactNode }) {
  return (
    <Tooltip label={text} multiline maw={280} events={{ hover: true, focus: true, touch: true }}>
      {children}
    </Tooltip>
  );
}

/** A term of art that explains itself on hover, focus or touch. */
export function Term({ of, children }: { of: keyof typeof GLOSSARY; children?: ReactNode }) {
  return (
    <Explained text={GLOSSARY[of]}>
      <span className="term" tabIndex={0}>
        {children ?? of}
      </span>
    </Explained>
  );
}
