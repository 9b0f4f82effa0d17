"""Whose work a piece of work was made from, and how widely that lets it be shared.

Rows that a request names by id are noted as they are looked up, and whatever the request makes
is derived from them. For a row that is found in another way, call `privacy.note_source`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

from sigatlas.core.errors import InputError
from sigatlas.server.access.models import Sharing, Source

# Each source, with its link if that was the only way in.
_noted: ContextVar[frozenset[tuple[Sharing, str]]] = ContextVar("sources", default=frozenset())


@contextmanager
def noting() -> Iterator[None]:
    """What is noted in the block is forgotten after it."""
    earlier = _noted.set(frozenset())
    try:
        yield
    finally:
        _noted.reset(earlier)


def note(source: Sharing, link: str) -> None:
    """With all that the source was itself made from."""
    inherited = ((row.source, row.link) for row in source.sources.select_related("source"))
    _noted.set(_noted.get() | {(source, link), *inherited})


def derive(sharing: Sharing) -> None:
    """Store the noted sources as those of new work."""
    Source.objects.bulk_create(_noted_for(sharing), ignore_conflicts=True)


@transaction.atomic
def record(sharing: Sharing | None) -> None:
    """Add the noted sources to an item that exists, such as a library that gains a contrast.

    It is refused if the item has a link and a source is a colleague's. What was opened through
    a link is always refused, as revoking that link would close the rest of the item too.
    """
    if sharing is None:
        return
    sharing = Sharing.objects.select_for_update().get(id=sharing.id)
    sources = _noted_for(sharing)
    if any(row.link for row in sources):
        raise InputError(
            "This was opened through a link, so it cannot be added to your other work. "
            "Ask its owner to share it with the lab."
        )
    if sources and sharing.link:
        raise InputError(
            "This rests on a colleague's work, which only its owner can show by a link. "
            "Add it to something that has no link, or revoke the link first."
        )
    derive(sharing)


def require_shareable(sharing: Sharing, *, with_lab: bool, by_link: bool) -> None:
    """Refuse to show work more widely than its sources allow."""
    sources = _of_others(sharing, sharing.sources.select_related("source"))
    if (with_lab or by_link) and any(row.link for row in sources):
        raise InputError("This was made through someone's link, so it cannot be shared.")
    if by_link and sources:
        raise InputError(
            "This rests on a colleague's work, which only its owner can show by a link."
        )


def _noted_for(work: Sharing) -> list[Source]:
    return _of_others(work, (Source(work=work, source=s, link=link) for s, link in _noted.get()))


def _of_others(work: Sharing, sources: Iterable[Source]) -> list[Source]:
    maker = work.owner_id, work.visitor
    return [row for row in sources if (row.source.owner_id, row.source.visitor) != maker]
