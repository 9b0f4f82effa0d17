import hashlib
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from sigatlas.cli.database import UserName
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
    covariate: Annotated[
        list[str] | None, _option(DESIGN, "A column of numbers to adjust for. Repeatable.")
    ] = None,
    interaction: Annotated[str, _option(DESIGN, "A second factor's column.")] = "",
    baseline: Annotated[str, _option(DESIGN, "That factor's reference level.")] = "",
    time: Annotated[str, _option(DESIGN, "A column of time points or doses.")] = "",
    model: Annotated[str, _option(MODEL, "A model's slug. Default: the best that fits.")] = "",
    weights: Annotated[Path | None, _option(MODEL, "Your own gene-by-node table.")] = None,
    compendium: Annotated[Path | None, _option(MODEL, "The table it was trained on.")] = None,
    gene_sets: Annotated[Path | None, _option(MODEL, "Your own gene sets, as GMT.")] = None,
    kind: Annotated[
        Literal["counts", "linear", "log", "comparable"] | None,
        _option(FILES, "What the values are. Default: guess."),
    ] = None,
    route: Annotated[
        Literal["centre", "quantile", "tdm", "none"] | None,
        _option(FILES, "How to normalise them."),
    ] = None,
    mapping: Annotated[Path | None, _option(FILES, "A table from your gene ids to ours.")] = None,
    id_column: Annotated[str, _option(FILES, "The gene ids' heading, or #2 for column 2.")] = "",
    ignore: Annotated[list[str] | None, _option(FILES, "A column to skip. Repeatable.")] = None,
    keep: Annotated[
        list[str] | None, _option(FILES, "A column that is a sample after all.")
    ] = None,
    leave_out: Annotated[
        list[str] | None, _option(FILES, "A sample that takes no part. Repeatable.")
    ] = None,
    samples_in: Annotated[
        Literal["columns", "rows"] | None, _option(FILES, "Default: guess.")
    ] = None,
    worksheet: Annotated[str, _option(FILES, "Default: the first with values.")] = "",
    test: Annotated[
        Literal["moderated", "welch"], _option(TEST, "Default: moderated.")
    ] = "moderated",
    adjustment: Annotated[Literal["bh", "bonferroni"], _option(TEST, "Default: bh.")] = "bh",
    selection: Annotated[
        Literal["pareto", "significant", "top"], _option(TEST, "Default: pareto.")
    ] = "pareto",
    fronts: Annotated[int, typer.Option(help="For pareto.", rich_help_panel=TEST)] = 10,
    top: Annotated[int, typer.Option(help="For top.", rich_help_panel=TEST)] = 20,
    q_cutoff: Annotated[float, typer.Option(help="For selection.", rich_help_panel=TEST)] = 0.05,
    detrend: Annotated[
        bool, typer.Option(help="Remove an even background of reads.", rich_help_panel=TEST)
    ] = True,
    seed: Annotated[int, typer.Option(min=0, help="For GSEA and MONA.", rich_help_panel=TEST)] = 0,
    overview: Annotated[bool, typer.Option(help="Also search the libraries and run MONA.")] = True,
    user: UserName = "",
) -> None:
    """Analyse your own experiment, with no server. Differences are treatment minus control."""
    from dataclasses import replace

    import sigatlas
    from sigatlas.cli import model_choice, report
    from sigatlas.cli.terminal import progress_bar
    from sigatlas.core.expression.dataset import dataset_from, upload_at
    from sigatlas.core.expression.quality import measure_quality
    from sigatlas.core.expression.reading.choices import Role
    from sigatlas.core.expression.reading.sheets import require_compared_samples
    from sigatlas.core.expression.suspects import design_warnings
    from sigatlas.core.io.files import files_at
    from sigatlas.core.overview.directions import comparison_title, group_labels
    from sigatlas.core.overview.processes import process_sets
    from sigatlas.core.progress import part_of
    from sigatlas.core.report.record import Record
    from sigatlas.core.report.report import Report

    if bool(weights) != bool(compendium) or (weights and model):
        raise InputError("Give either --model, or --weights with --compendium.")
    if out.is_file():
        raise InputError(f"{out} is a file, and --out needs a folder.")
    roles: dict[str, Role] = dict.fromkeys(ignore or (), "ignored")
    roles |= dict.fromkeys(keep or (), "sample")
    if id_column:
        roles[id_column] = "id"
    choices = sigatlas.Choices(kind, route, roles, samples_in, worksheet, leave_out or ())
    rule = sigatlas.Selection(selection, fronts, top, q_cutoff)
    asked: dict[str, Any] = {"group": group, "control": control, "treatment": treatment}
    asked |= {"blocks": block or [], "interaction": interaction, "baseline": baseline, "time": time}
    asked |= {"covariates": covariate or []}

    with progress_bar() as progress:
        upload = upload_at(matrix, samples, mapping, part_of(progress, 0, 0.2))
        if weights and compendium:
            known, organism, chosen = [], None, sigatlas.model_from_files(weights, compendium)
        else:
            known = model_choice.organisms(user)
            model, organism = model_choice.choose(known, model, upload)
            chosen = organism.model(model)
        if gene_sets:
            own = sigatlas.read_gene_sets(gene_sets, chosen)
            chosen = sigatlas.with_gene_sets(chosen, own, gene_sets.stem)
        survey = upload.survey(chosen.gene_index, choices)
        others = (other.gene_index() for other in known)
        dataset = dataset_from(upload, survey, chosen, choices, others, part_of(progress, 0.2, 0.5))
        require_compared_samples(dataset.mismatch, group, [control, treatment])
        design = sigatlas.Design.from_sheet(dataset.samples, **asked)
        prepared, groups = (
            dataset.prepared.narrowed(design),
            group_labels(design, control, treatment),
        )
        result = sigatlas.compare(
            chosen,
            prepared,
            design,
            test=test,
            adjustment=adjustment,
            selection=rule,
            detrend=detrend,
        )
        progress(0.5, "Running GSEA")
        gsea = sigatlas.beside_gsea(result, chosen.gene_sets, seed=seed)
        against: dict[str, Any] = {}
        if overview and organism:
            progress(0.6, "Opening the libraries")
            against = {"library": organism.library(model), "organism": organism.slug()}
            against["sets"] = process_sets(organism.collections(model))
        elif overview and gene_sets:
            against["sets"] = own
        findings = sigatlas.explain(
            chosen,
            prepared,
            design,
            result,
            groups=groups,
            seed=seed,
            progress=part_of(progress, 0.7, 1),
            **against,
        )

    named = {
        "weights": weights,
        "compendium": compendium,
        "mapping": mapping,
        "gene_sets": gene_sets,
    }
    inputs = [*matrix, *filter(None, [samples, *named.values()])]
    record = Record(
        sigatlas.__version__,
        [str(path) for path in matrix],
        replace(choices, kind=prepared.kind, route=prepared.route),
        asked,
        {
            "test": test,
            "adjustment": adjustment,
            "selection": selection,
            "fronts": fronts,
            "top": top,
            "q_cutoff": q_cutoff,
            "detrend": detrend,
            "seed": seed,
        },
        {name: str(value) for name, value in {"model": model, **named}.items() if value},
        {file.name: hashlib.sha256(file.content).hexdigest() for file in files_at(inputs)},
    )
    quality = measure_quality(prepared.values, prepared.kind)
    suspects = design_warnings(quality, design, groups)
    whole = Report(
        comparison_title(design, control, treatment, whole="All samples"),
        model or str(weights),
        findings,
        gsea,
        design,
        chosen.gene_index.symbols,
        record,
        [*dataset.notes, *(warning.message for warning in suspects), *result.notes],
        dataset.receipt,
        dataset.samples.loc[design.samples, ["group"]].join(quality.samples),
    )
    report.write(whole, out, inputs)
    report.show(whole, dataset, out)
