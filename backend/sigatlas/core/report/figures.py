"""The positions and colours that the report's template draws."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sigatlas.core.stats.adjustment import SIGNIFICANCE

WIDTH, HEIGHT = 440, 300
MOST_HEATMAP_SAMPLES = 60

_MARGIN = 0.06
_THINNING_PIXELS = 3
_LETTER_WIDTH, _LABEL_HEIGHT, _LONGEST_LABEL = 7, 13, 20


@dataclass(frozen=True)
class Scatter:
    points: pd.DataFrame
    """`x` and `y` in pixels, a `kind` for the colour, a `title`, and perhaps a `label` that
    starts at `label_x`."""
    x_ticks: dict[str, float]
    y_ticks: dict[str, float]
    x_title: str
    y_title: str
    radius: float = 5


def gene_volcano(genes: pd.DataFrame, named: pd.Index, axis: str) -> Scatter | None:
    """`genes` have a `label`, which is drawn for those that are `named`."""
    tested = genes.dropna(subset=["difference", "q"])
    # A q of 0 has underflowed, and is drawn level with the smallest that has not.
    q = tested["q"].clip(tested["q"][tested["q"] > 0].min()).clip(1e-300)
    return _gene_plot(tested, tested["difference"], -np.log10(q), named, (axis, "−log10 q"))


def gene_levels(genes: pd.DataFrame, named: pd.Index) -> Scatter | None:
    """The MA plot: each gene's change against its expression."""
    known = genes.reindex(columns=["difference", "level", "q", "label"])
    known = known.dropna(subset=["difference", "level"])
    titles = "Mean expression (log2)", "log2 change"
    return _gene_plot(known, known["level"], known["difference"], named, titles)


def _gene_plot(
    genes: pd.DataFrame, x: pd.Series, y: pd.Series, named: pd.Index, titles: tuple[str, str]
) -> Scatter | None:
    """Of the genes of one colour that would hide each other, only one is drawn."""
    if genes.empty:
        return None
    sides = np.where(genes["difference"] > 0, "up", "down")
    kinds = np.where(genes["q"] <= SIGNIFICANCE, sides, "muted")
    plot = _scatter(pd.DataFrame({"x": x, "y": y, "kind": kinds, "title": genes["label"]}), *titles)
    points = plot.points
    cells = (points[["x", "y"]] // _THINNING_PIXELS).assign(kind=points["kind"])
    points = points[~cells.duplicated() | points.index.isin(named)]
    points = points.join(_spaced_labels(points.loc[named.intersection(points.index, sort=False)]))
    points = points.assign(title=points["title"].where(points["kind"] != "muted", ""))
    points = points.fillna({"label": ""})
    points = points.sort_values("kind", key=lambda kind: kind != "muted", kind="stable")
    return replace(plot, points=points, radius=2.2)


def _spaced_labels(points: pd.DataFrame) -> pd.DataFrame:
    """Those that fit without covering an earlier one. Near the right edge they go to the left."""
    titles, x, y = points["title"].astype(str), points["x"].to_numpy(), points["y"].to_numpy()
    labels = titles.where(titles.str.len() <= _LONGEST_LABEL, titles.str[:_LONGEST_LABEL] + "…")
    widths = labels.str.len().to_numpy() * _LETTER_WIDTH
    starts = np.where(x + widths + 4 > WIDTH, x - widths - 2, x + 4).round(1)
    ends = starts + widths
    kept: list[int] = []
    for row in range(len(points)):
        is_level = np.abs(y[kept] - y[row]) < _LABEL_HEIGHT
        if not (is_level & (starts[kept] < ends[row]) & (starts[row] < ends[kept])).any():
            kept.append(row)
    return pd.DataFrame({"label": labels, "label_x": starts}).iloc[kept]


def volcano(signatures: pd.DataFrame, axis: str) -> Scatter | None:
    tested = signatures.dropna(subset="q")[::-1]  # The strongest are drawn last, on top.
    if tested.empty:
        return None
    sides = np.where(tested["difference"] > 0, "up", "down")
    points = pd.DataFrame(
        {
            "x": tested["difference"],
            "y": -np.log10(tested["q"].clip(1e-300)),
            "kind": np.where(tested["non_redundant"], sides, "muted"),
            "title": tested["label"],
        }
    )
    return _scatter(points, axis, "−log10 q")


def sample_map(samples: pd.DataFrame, treatment: list[str]) -> Scatter:
    points = pd.DataFrame({"x": samples["pc1"], "y": samples["pc2"], "title": samples.index})
    points["kind"] = np.where(samples.index.isin(treatment), "up", "down")
    return _scatter(points, "First principal component", "Second")


def heatmap(activity: pd.DataFrame) -> pd.DataFrame:
    """Each row around its mean, from -1 to 1."""
    centred = activity.sub(activity.mean(axis=1), axis=0)
    return centred.div(centred.abs().max(axis=1).clip(1e-12), axis=0).round(2)


def _scatter(points: pd.DataFrame, x_title: str, y_title: str) -> Scatter:
    x, x_ticks = _axis(points["x"], 0, WIDTH)
    y, y_ticks = _axis(points["y"], HEIGHT, 0)
    return Scatter(points.assign(x=x, y=y), x_ticks, y_ticks, x_title, y_title)


def _axis(values: pd.Series, start: int, end: int) -> tuple[np.ndarray, dict[str, float]]:
    """The values' pixels, and those of some round numbers."""
    margin = _MARGIN * (values.max() - values.min()) or 1
    low, high = values.min() - margin, values.max() + margin
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10((high - low) / 6))
    step = steps[steps >= (high - low) / 6][0]
    ticks = np.arange(np.ceil(low / step), high / step) * step + 0.0
    pixels = np.interp([*values, *ticks], (low, high), (start, end)).round(1)
    return pixels[: len(values)], {
        f"{tick:.6g}": pixel for tick, pixel in zip(ticks, pixels[len(values) :], strict=True)
    }
