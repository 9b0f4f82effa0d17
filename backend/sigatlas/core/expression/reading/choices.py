"""What a user may decide about an upload. Whatever is left open is guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sigatlas.core.expression.normalising.kinds import Kind

Route = Literal["centre", "quantile", "tdm", "none"]
Role = Literal["id", "sample", "ignored"]
Orientation = Literal["columns", "rows"]


@dataclass(frozen=True)
class Choices:
    kind: Kind | None = None
    route: Route | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    """By a column's heading, or by its position as in `#3`."""
    samples_in: Orientation | None = None
    worksheet: str = ""
    left_out: Sequence[str] = ()
    """Samples that take no part, not even in normalisation."""
