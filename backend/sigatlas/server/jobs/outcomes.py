"""What a job's work may return."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Split:
    """Run this many parts, on any workers, then call the work again. Finished parts are kept."""

    kind: str
    count: int


@dataclass(frozen=True)
class Publish:
    """Write rows in the transaction that ends the job, so that both happen or neither does."""

    write: Callable[[], object]


Outcome = Mapping[str, pd.DataFrame] | Split | Publish
