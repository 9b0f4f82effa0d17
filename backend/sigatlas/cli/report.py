"""What `sigatlas analyze` writes and prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import typer

from sigatlas.cli.output import write_files
from sigatlas.cli.terminal import print_table
from sigatlas.core.errors import listing
from sigatlas.core.expression.dataset import Dataset
from sigatlas.core.overview.sentences import sentences
from sigatlas.core.report.report import Report

SIGNATURES_SHOWN = 10


def write(report: Report, folder: Path, inputs: Sequence[Path]) -> None:
    files: dict[str, str | bytes] = {"report.html": report.html(), "tables.zip": report.zipped()}
    write_files(
        {folder / name: content for name, content in (files | report.texts).items()}, inputs
    )


def show(report: Report, dataset: Dataset, folder: Path) -> None:
    for line in _understood(report, dataset):
        typer.echo(line)
    for warning in report.warnings:
        typer.echo(f"Warning: {warning}", err=True)
    typer.echo("\n".join(["", *sentences(report.findings), ""]))
    if len(changed := report.findings.short_list):
        rows = (
            (name, row["label"], f"{row['difference']:+.3g}", f"{row['q']:.1g}")
            for name, row in changed.head(SIGNATURES_SHOWN).iterrows()
        )
        print_table(["Signature", "Suggested name", "Difference", "q"], rows)
    typer.echo(f"The report is {folder / 'report.html'}, with its tables beside it")


def _understood(report: Report, dataset: Dataset) -> Iterator[str]:
    yield f"Model: {report.model}"
    yield f"Values: {report.record.choices.kind} (route: {report.record.choices.route})"
    if dataset.ignored_columns:
        yield f"Columns that are not samples: {listing(dataset.ignored_columns, most=12)}"
    if len(renamed := dataset.sources[dataset.sources != dataset.sources.index]):
        yield f"Names tidied: {listing((f'{o} as {n}' for n, o in renamed.items()), most=2)}"
    fates = dataset.receipt["fate"].value_counts()
    yield "Genes: " + ", ".join(f"{count:,} {fate}" for fate, count in fates.items())
    yield f"Control: {listing(report.design.control, most=12)}"
    yield f"Treatment: {listing(report.design.treatment, most=12)}"
