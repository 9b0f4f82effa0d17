"""The server's packs and libraries, for a command that also works without a server."""

from sigatlas.cli.database import catch_up_on_background, has_database, open_database_as
from sigatlas.core.errors import InputError
from sigatlas.core.packs.atlas import Atlas
from sigatlas.core.progress import ignore_progress
from sigatlas.core.search.library import Library


def installed_atlases(user: str) -> list[Atlas]:
    """The database's, if there is one, as that user sees it."""
    if not has_database():
        if user:
            raise InputError(f"There is no account named {user}, as there is no server's database.")
        return []
    open_database_as(user)
    from sigatlas.server.packs.atlas import DatabaseAtlas

    class CaughtUpAtlas(DatabaseAtlas):
        def library(self) -> Library:
            # No worker may be running to score the newest contrasts.
            catch_up_on_background(ignore_progress)
            return super().library()

    return [CaughtUpAtlas()]
