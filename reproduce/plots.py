"""The first paper's Figures 3 and 4, with its own values beside ours."""

from pathlib import Path

import numpy as np

from reproduce import published
from reproduce.first_paper import SanResults
from reproduce.tasks import accuracy
from spacy_san_wsd.errors import MissingExtraError
from spacy_san_wsd.evaluation.scores import Rate, rate

try:
    from matplotlib.figure import Figure
except ImportError as error:
    raise MissingExtraError.of("plot", "Reproducing the papers' figures") from error

Points = dict[str, tuple[Rate, Rate]]  # Ours and the published one, by label.


def polysemous_points(results: SanResults) -> Points:
    """Figure 3. The published values follow from Table 2, as a monosemous word is always right."""
    is_polysemous = results.task.polysemy > 1
    monosemous, polysemous = published.MONOSEMOUS[-1], published.POLYSEMOUS[-1]
    points = {}
    for name in ("san_paper", "san_glosses", "veronis_ide", "random"):
        right = published.SENSEVAL_2[name][-1] / 100 * (monosemous + polysemous) - monosemous
        points[name] = accuracy(results.marks[name].right[is_polysemous]), rate(right, polysemous)
    return points


def file_points(results: SanResults) -> Points:
    """Figure 4."""
    points = {}
    for number, file in enumerate(results.files):
        words = published.MONOSEMOUS_BY_FILE[number] + published.POLYSEMOUS_BY_FILE[number]
        for name in ("san_paper", "pagerank"):
            theirs = rate(published.SENSEVAL_2[name][number] / 100 * words, words)
            points[f"d{number:02}\n{name}"] = accuracy(results.marks[name].right[file]), theirs
    return points


def plot(points: Points, title: str, path: Path) -> None:
    figure = Figure(figsize=(6.4, 3), layout="constrained")
    axes = figure.subplots()
    places = np.arange(len(points))
    styles = (("measured here", "o", "#1f5fa8", -0.1), ("published", "s", "#8a8a8a", 0.1))
    for side, (label, marker, colour, shift) in enumerate(styles):
        rates = [pair[side] for pair in points.values()]
        values, lows, highs = 100 * np.transpose([(r.value, r.low, r.high) for r in rates])
        margins = np.abs([lows - values, highs - values])
        axes.errorbar(
            places + shift, values, margins, fmt=marker, color=colour, capsize=3, label=label
        )
    axes.set_xticks(places, list(points))
    axes.set(title=title, ylabel="accuracy, % (95% interval)", xlim=(-0.5, len(points) - 0.5))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    figure.savefig(path, dpi=90, metadata={"Software": None})
