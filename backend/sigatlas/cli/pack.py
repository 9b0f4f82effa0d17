import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigatlas.cli.database import open_database, refusing_loss
from sigatlas.cli.terminal import print_table, progress_bar
from sigatlas.cli.train import KindOption
from sigatlas.core.errors import InputError
from sigatlas.core.progress import Progress, part_of

if TYPE_CHECKING:
    from sigatlas.core.packs.pack import Pack
    from sigatlas.core.packs.summary import PackSummary

app = typer.Typer(no_args_is_help=True, help="Install, list, export and remove organisms' data.")

Force = Annotated[bool, typer.Option("--force", help="Also delete your own work that would go.")]


@app.command("list")
def list_packs() -> None:
    """Show the packs that are installed, and those that can be."""
    open_database()
    from sigatlas.server.packs.services import summaries

    waiting = {"built-in": "built in", "download": "to download"}
    rows = (
        (p["name"], p["organism"], "installed" if p["is_installed"] else waiting[p["origin"]],
         " ".join(p["models"]), " ".join(p["libraries"]))
        for p in summaries()
    )  # fmt: skip
    print_table(["Pack", "Organism", "State", "Models", "Libraries"], rows)


@app.command()
def install(
    name: Annotated[str, typer.Argument(help="A pack's name, folder or zip file.")],
    mirror: Annotated[
        str, typer.Option(envvar="SIGATLAS_MIRROR", help="A folder or URL to download from.")
    ] = "",
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask about the licences.")] = False,
) -> None:
    """Install a pack, wholly or not at all. It is safe to repeat."""
    from sigatlas.core.packs.registry import load_pack, recipes
    from sigatlas.core.packs.summary import PackSummary

    open_database()
    if recipe := recipes().get(name):
        _show_licences(recipe.summary)
        if not yes and sys.stdin.isatty():
            typer.confirm("Download these files under those licences?", default=True, abort=True)
    with progress_bar() as progress:
        pack = load_pack(name, mirror=mirror, progress=part_of(progress, 0, 0.9))
        if not recipe:
            _show_licences(PackSummary.of(pack.manifest, "own"))
        _install(pack, progress)


@app.command()
def new(
    organism: Annotated[str, typer.Argument(help="The organism's name.")],
    genes: Annotated[Path, typer.Option(help="A gene table, NCBI gene_info or GFF3.")],
    matrix: Annotated[Path, typer.Option(help="Expression: a table, a folder or an archive.")],
    samples: Annotated[Path | None, typer.Option(help="A row of annotations a sample.")] = None,
    gene_sets: Annotated[Path | None, typer.Option(help="GMT, to name and score with.")] = None,
    weights: Annotated[Path | None, typer.Option(help="A model, in place of training.")] = None,
    taxonomy_id: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="NCBI's.")] = 0,
    kind: KindOption = None,
) -> None:
    """Add an organism from a gene table and an expression matrix, and train its model."""
    open_database()
    from sigatlas.core.io.files import InputFile, files_at
    from sigatlas.core.packs.new_organism import OrganismFiles, new_pack
    from sigatlas.server.packs.services import name_for

    name = name_for(organism)
    optional = (InputFile.at(path) if path else None for path in (samples, gene_sets, weights))
    files = OrganismFiles(InputFile.at(genes), files_at(matrix), *optional)
    with progress_bar() as progress:
        reading = part_of(progress, 0, 0.9)
        pack = new_pack(name, organism, files, taxonomy_id=taxonomy_id, kind=kind, progress=reading)
        _install(pack, progress)
    if notes := pack.manifest.compendium.description:
        typer.echo(notes)


@app.command()
def export(
    name: str, out: Annotated[Path, typer.Option(help="A new folder, or a name ending in .zip.")]
) -> None:
    """Write an installed pack as plain files, with the models, notes and tags added to it."""
    open_database()
    from sigatlas.core.packs.writing import write_pack
    from sigatlas.server.packs import export, services

    write_pack(export.export(services.installed_pack(name)), out)
    typer.echo(f"The pack is in {out}")


@app.command()
def remove(name: str, force: Force = False) -> None:
    """Remove a pack, unless stored work uses it."""
    open_database()
    from rest_framework.exceptions import PermissionDenied

    from sigatlas.server.packs.removal import PackRemoval
    from sigatlas.server.packs.services import installed_pack

    try:
        with refusing_loss():
            PackRemoval(installed_pack(name)).remove(force=force)
    except PermissionDenied as refusal:
        raise InputError(str(refusal)) from refusal
    typer.echo(f"Removed {name}")


def _show_licences(summary: "PackSummary") -> None:
    typer.echo(f"{summary.name}: {summary.organism}")
    rows = ((part.content, part.credit, part.licence) for part in summary.licences)
    print_table(["Content", "From", "Licence"], rows)


def _install(pack: "Pack", progress: Progress) -> None:
    from sigatlas.server.library.models import Contrast
    from sigatlas.server.packs.install import Installation

    report = Installation(pack, part_of(progress, 0.9, 1)).commit()
    if not report.is_first:
        typer.echo("\n".join([f"{pack.name} is already installed", *report.sentences]))
        return
    contrasts = Contrast.objects.filter(library__pack__name=pack.name).count()
    sets = sum(map(len, pack.gene_sets.values()))
    sizes = f"{contrasts:,} contrasts" if contrasts or not sets else f"{sets:,} gene sets"
    if pack.manifest.compendium:
        sizes = f"{len(pack.expression):,} genes, {len(pack.samples):,} samples, {sizes}"
        sizes += f". Models: {', '.join(pack.weights)}"
    typer.echo(f"Installed {pack.name}: {sizes}")
