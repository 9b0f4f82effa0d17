"""What `sigatlas analyze` writes and prints."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd
import typer

from sigatlas.cli.terminal import print_table
from sigatlas.core.datasets.dataset import Dataset
from sigatlas.core.datasets.suspects import design_warnings
from sigatlas.core.errors import InputError, listing
from sigatlas.core.io.export import format_tsv
from sigatlas.core.io.files import files_at
from sigatlas.core.signatures.comparison import Comparison
from sigatlas.core.signatures.model import Model
from sigatlas.core.signatures.naming import suggest_labels
from sigatlas.core.stats.design import Design
from sigatlas.version import __version__

SIGNATURES_SHOWN = 10
_FIRST_COLUMNS = ["difference", "t", "p", "q", "pareto_front", "non_redundant"]


@dataclass(frozen=True)
class Report:
    model: Model
    dataset: Dataset
    design: Design
    labels: tuple[str, str]
    result: Comparison
    gsea: pd.DataFrame

    @cached_property
    def signatures(self) -> pd.DataFrame:
        table = self.result.differential
        names = suggest_labels(self.model, symbols=self.model.gene_index.symbols)
        return table[[*_FIRST_COLUMNS, *table.columns.drop(_FIRST_COLUMNS)]].assign(label=names)

    @cached_property
    def warnings(self) -> list[str]:
        suspects = design_warnings(self.dataset.quality, self.design, self.labels)
        return [*self.dataset.notes, *(warning.message for warning in suspects)]

    def write(self, folder: Path, inputs: Sequence[Path], options: Mapping[str, object]) -> None:
        dataset, design = self.dataset, self.design
        tables = {
            "activity": self.result.activity,
            "differential": self.signatures,
            "genes": self.result.genes.assign(symbol=self.model.gene_index.symbols),
            "pathways": self.result.pathways,
            "gsea": self.gsea,
            "receipt": dataset.receipt,
            "quality": dataset.samples[["group"]].join(dataset.quality.samples),
        }
        record = {
            "version": __version__,
            "sha256": {f.name: hashlib.sha256(f.content).hexdigest() for f in files_at(inputs)},
            "kind": dataset.prepared.kind,
            "route": dataset.prepared.route,
            "design": {name: value for name, value in vars(design).items() if name != "sheet"},
            "warnings": self.warnings,
            **options,
        }
        texts = {f"{name}.tsv": format_tsv(table) for name, table in tables.items()}
        texts["run.json"] = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
        targets = {(folder / name).resolve(): text for name, text in texts.items()}
        if lost := [path for path in inputs if path.resolve() in targets]:
            raise InputError(f"The results would overwrite {listing(lost)}. Choose another --out.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for path, text in targets.items():
                path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error

    def show(self, folder: Path) -> None:
        for line in self._understood():
            typer.echo(line)
        for warning in self.warnings:
            typer.echo(f"Warning: {warning}", err=True)
        changed = self.signatures[self.signatures["non_redundant"]]
        if self.signatures["p"].isna().all():
            typer.echo("Without replicates there are differences, but no p-values.")
        elif changed.empty:
            typer.echo("No signature changed more than chance explains.")
        else:
            typer.echo(f"Signatures that changed: {len(changed)}")
            rows = (
                (name, row["label"], f"{row['difference']:+.3g}", f"{row['q']:.1g}")
                for name, row in changed.head(SIGNATURES_SHOWN).iterrows()
            )
            print_table(["Signature", "Suggested name", "Difference", "q"], rows)
        typer.echo(f"The results are in {folder}")

    def _understood(self) -> Iterator[str]:
        dataset, prepared = self.dataset, self.dataset.prepared
        yield f"Values: {prepared.kind} (route: {prepared.route})"
        if dataset.ignored_columns:
            yield f"Columns that are not samples: {listing(dataset.ignored_columns, most=12)}"
        if len(renamed := dataset.sources[dataset.sources != dataset.sources.index]):
            yield f"Names tidied: {listing((f'{o} as {n}' for n, o in renamed.items()), most=2)}"
        fates = dataset.receipt["fate"].value_counts()
        yield "Genes: " + ", ".join(f"{count:,} {fate}" for fate, count in fates.items())
        yield f"Control: {listing(self.design.control, most=12)}"
        yield f"Treatment: {listing(self.design.treatment, most=12)}"
