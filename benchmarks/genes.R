# The peers, each as its manual runs it. Arguments: counts, comparisons, and the file to write.
suppressMessages({
  library(edgeR)
  library(DESeq2)
})
files <- commandArgs(trailingOnly = TRUE)
all_counts <- read.delim(files[1], row.names = 1, check.names = FALSE)
comparisons <- read.delim(files[2])

filtered <- function(counts, design) {
  reads <- DGEList(counts)
  calcNormFactors(reads[filterByExpr(reads, design), , keep.lib.sizes = FALSE])
}
peers <- list(
  voom = function(counts, group, design) {
    table <- topTable(eBayes(lmFit(voom(filtered(counts, design), design), design)), 2, Inf)
    setNames(table$adj.P.Val, rownames(table))
  },
  edgeR = function(counts, group, design) {
    fit <- glmQLFit(estimateDisp(filtered(counts, design), design), design)
    table <- topTags(glmQLFTest(fit), Inf)$table
    setNames(table$FDR, rownames(table))
  },
  DESeq2 = function(counts, group, design) {
    fit <- DESeq(DESeqDataSetFromMatrix(counts, data.frame(group), ~group), quiet = TRUE)
    setNames(results(fit, alpha = 0.05)$padj, rownames(counts))
  }
)

rows <- Map(function(name, peer, control, treatment) {
  sides <- strsplit(c(control, treatment), " ")
  group <- factor(rep(1:2, lengths(sides)))
  counts <- all_counts[unlist(sides)]
  seconds <- system.time(q <- peers[[peer]](counts, group, model.matrix(~group)))[["elapsed"]]
  data.frame(name, peer, seconds, gene = names(q), q)
}, comparisons$name, comparisons$peer, comparisons$control, comparisons$treatment)
write.table(do.call(rbind, rows), files[3], sep = "\t", row.names = FALSE)
