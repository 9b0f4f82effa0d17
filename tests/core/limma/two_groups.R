# Writes two_groups.tsv: small random tables, each with the result that limma gives for it.
# Run it in this folder. The committed file is from R 4.2.2 and limma 3.54.1.
library(limma)
set.seed(1)

noisy <- function(rows, samples, spread = 1) {
  matrix(round(rnorm(rows * samples, 8, exp(rnorm(rows, -1, spread))), 3), rows)
}
constant_rows <- function(values, rows) {
  values[rows, ] <- rows
  values
}
constant_within_groups <- noisy(12, 5)
constant_within_groups[1, ] <- c(2, 2, 5, 5, 5)

cases <- list(
  equal_groups = list(noisy(15, 6), 3),
  unequal_groups = list(noisy(15, 7), 2),
  one_control = list(noisy(12, 3), 1),
  zero_variances = list(constant_rows(noisy(15, 5), 1:3), 2),
  zero_variance_with_a_change = list(constant_within_groups, 2),
  mostly_zero = list(rbind(matrix(0, 7, 4), noisy(4, 4)), 2),
  infinite_prior_df = list(outer(1:10, rep(1, 4)) + outer(1 + 1:10 / 100, c(0, 1, 3, 4)), 2),
  two_rows = list(noisy(2, 5), 2),
  one_row = list(noisy(1, 5), 3)
)

results <- lapply(names(cases), function(name) {
  values <- cases[[name]][[1]]
  controls <- cases[[name]][[2]]
  design <- cbind(1, seq_len(ncol(values)) > controls)
  table <- topTable(eBayes(lmFit(values, design)), 2, Inf, sort.by = "none")
  data.frame(
    case = name, controls = controls, values = apply(values, 1, paste, collapse = " "),
    difference = table$logFC, t = table$t, p = table$P.Value, q = table$adj.P.Val
  )
})
write.table(do.call(rbind, results), "two_groups.tsv", sep = "\t", quote = FALSE, row.names = FALSE)
