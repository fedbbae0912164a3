"""Section 5 of Tsatsaronis, Vazirgiannis and Androutsopoulos."""

import time
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from reproduce import published
from reproduce.tasks import (
    Marks,
    Task,
    TextTable,
    accuracy,
    beside,
    paired_test,
    percent,
)
from spacy_san_wsd.evaluation.sets import EvaluationSet
from spacy_san_wsd.methods.baselines import FirstSense
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san_paper import PageRank, SanGlosses, SanPaper, VeronisIde
from spacy_san_wsd.storage.arrays import Bools
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES

UNWEIGHTED = "san_paper, unweighted"
NETWORKS = {
    "san_paper": SanPaper(),
    UNWEIGHTED: SanPaper(weighting="none"),
    "veronis_ide": VeronisIde(),
    "san_glosses": SanGlosses(),
}
COMPARISONS = (
    ("san_paper", UNWEIGHTED),
    ("san_paper", "veronis_ide"),
    (UNWEIGHTED, "veronis_ide"),
    ("san_paper", "san_glosses"),
    ("san_paper", "pagerank"),
)


@dataclass(frozen=True, eq=False)
class SanResults:
    task: Task
    marks: dict[str, Marks]
    costs: dict[str, list[float]]  # Mean nodes, edges, pulses and CPU seconds for each network.

    @property
    def files(self) -> list[Bools]:
        return [self.task.documents == file for file in np.unique(self.task.documents)]


def run(evaluation_set: EvaluationSet, knowledge: Knowledge) -> SanResults:
    corpus, gold = evaluation_set.corpus, evaluation_set.gold
    task = Task.of(corpus, knowledge.thesaurus, lambda word: gold.get(corpus.labels[word], ()))
    marks, costs = {}, {}
    for name, method in tqdm(NETWORKS.items(), evaluation_set.name, unit="method"):
        scorer, started = method.prepare(knowledge).inner, time.process_time()
        outcomes = list(scorer.outcomes(task.batch))
        seconds = (time.process_time() - started) / len(outcomes)
        costs[name] = [*np.mean([(o.nodes, o.edges, o.pulses) for o in outcomes], axis=0), seconds]
        marks[name] = task.marks(np.concatenate([outcome.scores for outcome in outcomes]))
    marks["pagerank"] = task.marks(PageRank().prepare(knowledge).score(task.batch))
    marks["random"] = task.random_marks()
    marks["first_sense"] = task.marks(FirstSense().score(task.batch))
    return SanResults(task, marks, costs)


def words_table(results: SanResults) -> TextTable:
    """Table 1."""
    task = results.task
    tags = task.batch.tags[task.batch.starts[task.asked]]
    groups = [*(task.polysemy[tags == pos] for pos in range(len(POS_NAMES))), task.polysemy]
    rows = {
        "monosemous": ([f"{(g == 1).sum():,}" for g in groups], published.MONOSEMOUS),
        "polysemous": ([f"{(g > 1).sum():,}" for g in groups], published.POLYSEMOUS),
        "mean polysemy": ([f"{g.mean():.1f}" for g in groups], published.MEAN_POLYSEMY),
    }
    header = ["words", "nouns", "verbs", "adjectives", "adverbs", "total"]
    return [header, *([name, *map(beside, *cells)] for name, cells in rows.items())]


def accuracy_table(results: SanResults) -> TextTable:
    """Table 2."""
    groups = [*results.files, np.ones(len(results.task.asked), bool)]
    rows = [["method", "d00", "d01", "d02", "overall", "ties", "overall, ties drawn"]]
    for name, counted, theirs in (
        ("monosemous words", results.task.polysemy == 1, published.MONOSEMOUS_BY_FILE),
        ("polysemous words", results.task.polysemy > 1, published.POLYSEMOUS_BY_FILE),
    ):
        rows.append([name, *map(beside, (f"{counted[g].sum():,}" for g in groups), theirs), "", ""])
    for name, marks in results.marks.items():
        ours = [percent(marks.right[group]) for group in groups]
        cells = map(beside, ours, published.SENSEVAL_2.get(name, [None] * len(groups)))
        rows.append([name, *cells, percent(marks.tied), percent(marks.drawn)])
    entrant = f"[{published.BEST_UNSUPERVISED_ENTRANT}]"
    return [*rows, ["best unsupervised entrant", "", "", "", entrant, "", ""]]


def cost_table(results: SanResults) -> TextTable:
    """Table 3."""
    rows = [["for each network", "nodes", "edges", "pulses", "CPU seconds"]]
    for name, theirs in published.COSTS.items():
        *sizes, seconds = results.costs[name]
        ours = [*(f"{size:,.0f}" for size in sizes), f"{seconds:.3f}"]
        rows.append([name, *map(beside, ours, theirs)])
    return rows


def significance_table(by_set: dict[str, SanResults]) -> TextTable:
    rows = [["first", "second", "set", "difference", "only first right", "only second right", "p"]]
    for first, second in COMPARISONS:
        for name, results in by_set.items():
            one, other = results.marks[first].right, results.marks[second].right
            wins, losses, p = paired_test(one, other)
            difference = f"{100 * (one.mean() - other.mean()):+.1f}"
            rows.append([first, second, name, difference, str(wins), str(losses), f"{p:.2g}"])
    return rows


def senseval_3_table(results: SanResults) -> TextTable:
    rows = [["method", "accuracy (95% interval)", "ties", "ties drawn"]]
    for name, marks in results.marks.items():
        cell = beside(str(accuracy(marks.right)), published.SENSEVAL_3.get(name))
        rows.append([name, cell, percent(marks.tied), percent(marks.drawn)])
    return rows
