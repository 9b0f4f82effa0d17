"""The rules that say which genes of a weight table belong to which signature."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sigatlas.core.arrays import Floats

Membership = Literal["sd", "given"]

HIGH_WEIGHT_DEVIATIONS = 2.5


class Rule(NamedTuple):
    members: Callable[[Floats], NDArray[np.bool_]]
    """From node by gene, to node by suffix by gene."""
    suffixes: tuple[str, ...]
    """A node has a signature for each, named by the node and the suffix."""
    is_signed: bool
    """Whether a member with a negative weight falls when its signature rises."""


def _far_from_the_mean(by_node: Floats) -> NDArray[np.bool_]:
    deviation = by_node - by_node.mean(axis=1, keepdims=True)
    margin = HIGH_WEIGHT_DEVIATIONS * by_node.std(axis=1, ddof=1, keepdims=True)
    sides = np.stack([deviation >= margin, deviation <= -margin], axis=1)
    return np.asarray(sides & (margin > 0)[:, None])


def _not_zero(by_node: Floats) -> NDArray[np.bool_]:
    return np.asarray(by_node != 0)[:, None]


RULES: dict[Membership, Rule] = {
    "sd": Rule(_far_from_the_mean, ("pos", "neg"), is_signed=False),
    "given": Rule(_not_zero, ("",), is_signed=True),
}
