# Writes designs.tsv: small random tables under designs beyond two groups, with limma's results.
# Run it in this folder. The committed file is from R 4.2.2 and limma 3.54.1.
library(limma)
library(splines)
set.seed(2)

sheets <- list(
  paired = expand.grid(pair = 1:4, group = c("a", "b")),
  batches = data.frame(batch = c(1, 1, 2, 3, 1, 2, 2, 3, 3), group = rep(c("a", "b"), 4:5)),
  two_by_two = expand.grid(rep = 1:3, medium = c("M9", "LB"), group = c("a", "b"))[-2, ],
  two_by_three = expand.grid(rep = 1:2, medium = c("M9", "LB", "BHI"), group = c("a", "b")),
  one_course = expand.grid(rep = 1:2, time = c(0, 1, 2, 4, 8, 24), group = "a"),
  two_courses = expand.grid(rep = 1:2, time = c(0, 1, 2, 4, 8, 24), group = c("a", "b")),
  one_curve = data.frame(time = c(0, 1, 2, 4, 8, 24, 48), group = "a"),
  two_curves = expand.grid(time = c(0, 1, 2, 4, 8, 24), group = c("a", "b")),
  covariate = data.frame(age = c(31, 58, 44, 62, 39, 71, 55, 48), group = rep(c("a", "b"), each = 4))
)
formulas <- list(
  paired = ~ factor(pair) + group,
  batches = ~ factor(batch) + group,
  two_by_two = ~ group * medium,
  two_by_three = ~ group * medium,
  one_course = ~ factor(rep) + factor(time),
  two_courses = ~ group * factor(time),
  one_curve = ~ ns(as.integer(factor(time)), 3),
  two_curves = ~ group * ns(as.integer(factor(time)), 3),
  covariate = ~ age + group
)
tested_terms <- c(1, 1, 1, 2, 5, 5, 3, 3, 1)

results <- Map(function(name, sheet, formula, terms) {
  values <- matrix(round(rnorm(12 * nrow(sheet), 8, exp(rnorm(12, -1, 0.7))), 2), 12)
  design <- model.matrix(formula, sheet)
  tested <- tail(seq_len(ncol(design)), terms)
  fit <- eBayes(lmFit(values, design))
  table <- topTable(fit, tested, Inf, sort.by = "none")
  changes <- fit$coefficients[, tested, drop = FALSE] %*% t(design[, tested, drop = FALSE])
  # A curve only tests. Its changes are those between the samples themselves.
  if (name == "one_curve") changes <- values - values[, 1]
  if (name == "two_curves") changes <- values[, 7:12] - values[, 1:6] - values[, 7] + values[, 1]
  columns <- sapply(names(sheet), function(n) paste(c(n, as.character(sheet[[n]])), collapse = " "))
  data.frame(
    case = name, sheet = c(paste(columns, collapse = ";"), rep("", 11)),
    values = apply(values, 1, paste, collapse = " "),
    difference = apply(changes, 1, function(change) change[which.max(abs(change))]),
    statistic = if (terms == 1) table$t else table$F, p = table$P.Value, q = table$adj.P.Val
  )
}, names(sheets), sheets, formulas, tested_terms)
write.table(do.call(rbind, results), "designs.tsv", sep = "\t", quote = FALSE, row.names = FALSE)
