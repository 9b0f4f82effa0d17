import shutil
from pathlib import Path
from typing import Annotated, Literal

import typer

from sigatlas.cli.terminal import print_table, progress_bar
from sigatlas.core.errors import InputError
from sigatlas.core.signatures.training.options import Method, TrainingOptions

KindOption = Annotated[
    Literal["counts", "linear", "log"] | None,
    typer.Option(help="What the values are. Default: guess.", show_default=False),
]


def train(
    matrix: Annotated[list[Path], typer.Argument(help="Expression, gene by sample.")],
    out: Annotated[Path, typer.Option(help="The file for the gene-by-node weights.")],
    method: Annotated[Method, typer.Option(help="ICA scores best.")] = TrainingOptions.method,
    nodes: Annotated[int, typer.Option(help="0 takes the method's usual number.")] = 0,
    seed: int = TrainingOptions.seed,
    members: Annotated[int, typer.Option(help="For eADAGE.")] = TrainingOptions.members,
    epochs: Annotated[int, typer.Option(help="For ADAGE and eADAGE.")] = TrainingOptions.epochs,
    kind: KindOption = None,
    gene_sets: Annotated[Path | None, typer.Option(help="GMT, only to score the result.")] = None,
) -> None:
    """Learn a model from a compendium. eADAGE that was stopped resumes when you run it again."""
    import sigatlas
    from sigatlas.core.expression.compendium import read_compendium
    from sigatlas.core.io.export import table_file
    from sigatlas.core.io.files import files_at

    options = TrainingOptions(method, nodes, seed, members, epochs)
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"--out needs a file in a folder that exists, and {out} is not one.")
    if out.resolve() in (path.resolve() for path in [*matrix, gene_sets] if path):
        raise InputError(f"The weights would overwrite {out}. Choose another --out.")
    compendium = read_compendium(files_at(matrix), kind=kind).for_training()
    expression = compendium.expression
    options = options.for_shape(*expression.shape)
    sets = _reference_sets(gene_sets, expression.index.tolist())
    typer.echo(f"{options.title}, on {len(expression):,} genes by {expression.shape[1]:,} samples")
    for note in compendium.notes:
        typer.echo(note)

    checkpoints = out.with_name(f"{out.name}.members")
    try:
        with progress_bar() as progress:
            weights = sigatlas.train(
                expression, checkpoints=checkpoints, progress=progress, **vars(options)
            )
        out.write_bytes(table_file(out.name, weights)[1])
    except OSError as error:
        raise InputError(f"Cannot write to {out.parent}: {error.strerror}.") from error
    if method == "eadage":
        shutil.rmtree(checkpoints)

    model = sigatlas.Model.from_frames(weights, expression, membership=options.membership)
    model = sigatlas.with_gene_sets(model, sets, "sets")
    card = sigatlas.scorecard(model)
    facts = [("Signatures", len(model.signatures.names)), ("Coherence", f"{card.coherence:.2f}")]
    for row in card.collections.itertuples():
        facts += [("Sets recovered", f"{row.recovered} of {row.sets}")]
        facts += [("Mean best F1", f"{row.mean_f1:.3f}")]
    print_table(["Scorecard", ""], facts)
    typer.echo(f"The weights are in {out}")


def _reference_sets(file: Path | None, genes: list[str]) -> dict[str, tuple[str, ...]]:
    import pandas as pd

    from sigatlas.core.genes.names import GeneIndex
    from sigatlas.core.genes.set_files import read_named_sets
    from sigatlas.core.io.files import InputFile

    index = GeneIndex(pd.DataFrame(index=genes), "the matrix")
    return {s.name: s.genes for s in read_named_sets(InputFile.at(file), index)} if file else {}
