from pathlib import Path
from typing import Annotated

import typer

from sigatlas.cli.database import installed_model, open_database, refusing_loss
from sigatlas.cli.pack import Force
from sigatlas.cli.terminal import print_table

app = typer.Typer(no_args_is_help=True, help="List, import and remove the server's models.")


@app.command("list")
def list_models() -> None:
    """Show the installed models with their scorecards, each organism's best first."""
    open_database()
    from sigatlas.server.catalog.models import MLModel

    result = "{collection}: {recovered} of {sets}, F1 {mean_f1:.2f}"
    rows = (
        (
            m.slug,
            m.title,
            f"{m.score:.3f}",
            "; ".join(map(result.format_map, m.scorecard["collections"])),
        )
        for m in MLModel.objects.all()
    )
    print_table(["Model", "Title", "Score", "Sets recovered"], rows)


@app.command("import")
def import_model(
    file: Annotated[Path, typer.Argument(help="A weight table, .rda or ADAGE network file.")],
    pack: Annotated[str, typer.Option(help="The pack whose compendium it was trained on.")],
    title: str = "",
) -> None:
    """Add weights from `sigatlas train`, or from elsewhere, to an installed pack."""
    open_database()
    from sigatlas.core.io.files import InputFile
    from sigatlas.server.packs.services import installed_compendium
    from sigatlas.server.training import services

    added = services.import_model(installed_compendium(pack), InputFile.at(file), title[:200])
    typer.echo(f"Added {added.slug}. {added.description}")


@app.command()
def remove(slug: str, force: Force = False) -> None:
    """Remove a trained or imported model, and keep the work that used it."""
    open_database()
    from sigatlas.server.training.removal import remove_model

    with refusing_loss():
        remove_model(installed_model(slug), force=force)
    typer.echo(f"Removed {slug}")
