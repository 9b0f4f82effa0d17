"""Which of a search's matches and concepts are worth naming."""

import pandas as pd

CATEGORIES_NAMED = 3
LEAST_SHARE_OF_THE_BEST = 0.1
FEWEST_STUDIES = 2
CLOSE_AGREEMENT = 0.5


def closest_first(matches: pd.DataFrame, direction: str) -> pd.DataFrame:
    """The matches that are `similar` or `opposite`. A search without agreements keeps its order."""
    sign = 1 if direction == "similar" else -1
    found = matches[matches["is_match"] & (sign * matches["score"] > 0)]
    if "agreement" not in found:
        return found
    return found.sort_values("agreement", ascending=sign < 0, kind="stable")


def are_leading(concepts: pd.DataFrame) -> pd.Series:
    """In each direction, the best called concept of each of the best few categories.

    Where agreements are known, a concept needs two studies, or else the closest match of all.
    """
    called = concepts[concepts["is_called"] & (concepts["direction"] != "mixed")]
    best = called[called["score"] >= LEAST_SHARE_OF_THE_BEST * concepts["score"].head(1).sum()]
    if "agreement" in concepts:
        best = pd.concat([_of_closest(called), best[matching_studies(best) >= FEWEST_STUDIES]])
    best = best.drop_duplicates(["direction", "category"])
    leaders = best.groupby("direction").head(CATEGORIES_NAMED)
    return pd.Series(concepts.index.isin(leaders.index), concepts.index)


def matching_studies(concepts: pd.DataFrame) -> pd.Series:
    """How many studies match in each concept's own direction."""
    return concepts["similar"].where(concepts["direction"] == "similar", concepts["opposite"])


def _of_closest(called: pd.DataFrame) -> pd.DataFrame:
    """One concept a direction. A condition ("iron starvation") says more than its reagent."""
    close = called[called["agreement"] >= CLOSE_AGREEMENT]
    close = close.assign(is_condition=close["category"] == "condition")
    close = close.sort_values(["agreement", "is_condition"], ascending=False, kind="stable")
    return close.drop_duplicates("direction")
