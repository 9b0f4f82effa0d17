from pathlib import Path
from typing import Annotated, Literal

import typer

from sigatlas.core.errors import InputError

FILES, MODEL, DESIGN, TEST = "Reading the files", "Model", "Design", "Test"


def _option(panel: str, text: str, *names: str) -> object:
    return typer.Option(*names, help=text, rich_help_panel=panel, show_default=False)


def analyze(
    matrix: Annotated[
        list[Path], typer.Argument(help="A table, one file a sample, a folder or an archive.")
    ],
    out: Annotated[Path, typer.Option(help="The folder for the results.")],
    samples: Annotated[
        Path | None, _option(DESIGN, "A sheet with sample and group. Default: guess from names.")
    ] = None,
    control: Annotated[str, _option(DESIGN, "The control group.")] = "",
    treatment: Annotated[str, _option(DESIGN, "The treatment group.")] = "",
    group: Annotated[str, _option(DESIGN, "The sheet's column of groups.")] = "group",
    block: Annotated[
        list[str] | None,
        _option(
            DESIGN, "A column of pairs or batches. Repeatable.", "--block", "--pair", "--batch"
        ),
    ] = None,
    interaction: Annotated[str, _option(DESIGN, "A second factor's column.")] = "",
    baseline: Annotated[str, _option(DESIGN, "That factor's reference level.")] = "",
    time: Annotated[str, _option(DESIGN, "A column of time points.")] = "",
    model: Annotated[str, _option(MODEL, "A model's slug. Default: the best that fits.")] = "",
    weights: Annotated[Path | None, _option(MODEL, "Your own gene-by-node table.")] = None,
    compendium: Annotated[Path | None, _option(MODEL, "The table it was trained on.")] = None,
    gene_sets: Annotated[Path | None, _option(MODEL, "Your own gene sets, as GMT.")] = None,
    kind: Annotated[
        Literal["counts", "linear", "log", "comparable"] | None,
        _option(FILES, "What the values are. Default: guess."),
    ] = None,
    route: Annotated[
        Literal["centre", "quantile", "tdm"] | None, _option(FILES, "How to normalise them.")
    ] = None,
    mapping: Annotated[Path | None, _option(FILES, "A table from your gene ids to ours.")] = None,
    id_column: Annotated[str, _option(FILES, "The gene ids' heading, or #2 for column 2.")] = "",
    ignore: Annotated[list[str] | None, _option(FILES, "A column to skip. Repeatable.")] = None,
    keep: Annotated[
        list[str] | None, _option(FILES, "A column that is a sample after all.")
    ] = None,
    samples_in: Annotated[
        Literal["columns", "rows"] | None, _option(FILES, "Default: guess.")
    ] = None,
    worksheet: Annotated[str, _option(FILES, "Default: the first with values.")] = "",
    test: Annotated[
        Literal["moderated", "welch"], _option(TEST, "Default: moderated.")
    ] = "moderated",
    adjustment: Annotated[Literal["bh", "bonferroni"], _option(TEST, "Default: bh.")] = "bh",
    seed: Annotated[int, typer.Option(min=0, help="For GSEA.", rich_help_panel=TEST)] = 0,
) -> None:
    """Analyse your own experiment, with no server. Differences are treatment minus control."""
    import sigatlas
    from sigatlas.cli import model_choice
    from sigatlas.cli.report import Report
    from sigatlas.cli.terminal import progress_bar
    from sigatlas.core.datasets.choices import Role
    from sigatlas.core.datasets.dataset import dataset_from, upload_at
    from sigatlas.core.datasets.sheets import require_compared_samples
    from sigatlas.core.progress import part_of

    if bool(weights) != bool(compendium) or (weights and model):
        raise InputError("Give either --model, or --weights with --compendium.")
    if out.is_file():
        raise InputError(f"{out} is a file, and --out needs a folder.")
    roles: dict[str, Role] = dict.fromkeys(ignore or (), "ignored")
    roles |= dict.fromkeys(keep or (), "sample")
    if id_column:
        roles[id_column] = "id"

    with progress_bar() as progress:
        upload = upload_at(matrix, samples, mapping, part_of(progress, 0, 0.3))
        if weights and compendium:
            known, chosen = [], sigatlas.model_from_files(weights, compendium)
        else:
            known = model_choice.organisms()
            model, chosen = model_choice.choose(known, model, upload)
        if gene_sets:
            own = sigatlas.read_gene_sets(gene_sets, chosen)
            chosen = sigatlas.with_gene_sets(chosen, own, gene_sets.stem)
        choices = sigatlas.Choices(kind, route, roles, samples_in, worksheet)
        survey = upload.survey(chosen.gene_index, choices)
        others = (organism.gene_index() for organism in known)
        dataset = dataset_from(upload, survey, chosen, choices, others, part_of(progress, 0.3, 1))
        require_compared_samples(dataset.mismatch, group, [control, treatment])
        design = sigatlas.Design.from_sheet(
            dataset.samples,
            control=control,
            treatment=treatment,
            group=group,
            blocks=block or (),
            interaction=interaction,
            baseline=baseline,
            time=time,
        )
        result = sigatlas.compare(
            chosen, dataset.prepared, design, test=test, adjustment=adjustment
        )
        progress(1.0, "Running GSEA")
        gsea = sigatlas.beside_gsea(result, chosen.gene_sets, seed=seed)

    labels = (control, treatment) if control and treatment else ("the start", "later times")
    report = Report(chosen, dataset, design, labels, result, gsea)
    inputs = [*matrix, *filter(None, [samples, mapping, gene_sets, weights, compendium])]
    report.write(
        out, inputs, {"model": model, "test": test, "adjustment": adjustment, "seed": seed}
    )
    if model:
        typer.echo(f"Model: {model}")
    report.show(out)
