"""Section 3.4 of Fragos, Maistros and Skourlas: all the nouns of SemCor's brown1 and brown2."""

from dataclasses import dataclass, replace

import numpy as np
from tqdm import tqdm

from reproduce import published
from reproduce.tasks import Marks, Task, TextTable, beside, percent
from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.tags import OTHER
from spacy_san_wsd.methods.baselines import FirstSense
from spacy_san_wsd.methods.irad import Irad, IradPaper
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Method
from spacy_san_wsd.storage.arrays import Bools
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN

PARTS = ("brown1", "brown2")
NOUNS_ALONE = "irad_paper, only nouns as context"
# A star marks a method that uses sense counts, which come from this very text.
METHODS: dict[str, Method] = {
    "irad_paper": IradPaper(),
    "irad_paper, cosine": IradPaper(similarity="cosine"),
    "irad_paper, frequency in the vector": IradPaper(term_frequency="occurrences"),
    "irad_paper, no frequency": IradPaper(term_frequency="none"),
    "irad_paper, document as context": IradPaper(context="document"),
    NOUNS_ALONE: IradPaper(),
    "irad \\*": Irad(),
    "first_sense \\*": FirstSense(),
}


@dataclass(frozen=True, eq=False)
class IradResults:
    task: Task
    marks: dict[str, Marks]
    parts: dict[str, Bools]  # Which of the words asked lie in each part, and in the total.
    names: int  # Nouns that SemCor labels only as a person, group or location.
    unmatched: int  # Nouns whose label is no sense of their entry in the thesaurus.


def run(semcor: Corpus, knowledge: Knowledge) -> IradResults:
    ids = semcor.document_ids.tolist()
    corpus = semcor.select([place for place, name in enumerate(ids) if name.startswith(PARTS)])
    labels = corpus.labels.tolist()
    is_labelled_noun = (corpus.tags == NOUN) & np.array(list(map(bool, labels)))
    is_name = is_labelled_noun & ~np.array(list(map(bool, corpus.lemmas.tolist())))
    is_asked = is_labelled_noun & ~is_name

    def task_of(text: Corpus) -> Task:
        return Task.of(
            text, knowledge.thesaurus, lambda w: labels[w].split() if is_asked[w] else ()
        )

    task = task_of(corpus)
    nouns = task_of(replace(corpus, tags=np.where(corpus.tags == NOUN, NOUN, OTHER)))
    marks = {}
    for name, method in tqdm(METHODS.items(), "SemCor's nouns", unit="method"):
        given = nouns if name == NOUNS_ALONE else task
        marks[name] = given.marks(method.prepare(knowledge).score(given.batch))
    marks["random"] = task.random_marks()
    documents = np.array(corpus.document_ids.tolist())[task.documents]
    parts = {part: np.char.startswith(documents, part) for part in PARTS}
    parts["total"] = np.ones(len(documents), bool)
    return IradResults(
        task, marks, parts, int(is_name.sum()), int(is_asked.sum()) - len(task.asked)
    )


def accuracy_table(results: IradResults) -> TextTable:
    """Table 3, in which a tie is neither correct nor incorrect."""
    marks = results.marks["irad_paper"]
    is_correct = (marks.right == 1) & ~marks.tied
    kinds = (is_correct, ~is_correct & ~marks.tied, marks.tied)
    rows = [["part", "nouns", "correct", "incorrect", "ambiguous"]]
    for name, part in results.parts.items():
        ours = [percent(kind[part]) for kind in kinds]
        rows.append([name, f"{part.sum():,}", *map(beside, ours, published.SEMCOR_NOUNS[name])])
    return rows


def readings_table(results: IradResults) -> TextTable:
    is_polysemous = results.task.polysemy > 1
    rows = [["method", *results.parts, "polysemous only", "names counted right"]]
    for name, marks in results.marks.items():
        with_names = np.append(marks.right, np.ones(results.names))
        groups = [marks.right[part] for part in (*results.parts.values(), is_polysemous)]
        rows.append([name, *map(percent, [*groups, with_names])])
    return rows


def nouns_table(results: IradResults) -> TextTable:
    counts = {
        "polysemous": (results.task.polysemy > 1).sum(),
        "monosemous, and so always right": (results.task.polysemy == 1).sum(),
        "names labelled only person, group or location: left out": results.names,
        "label not among the word's senses in WordNet 3.0: left out": results.unmatched,
    }
    return [["labelled nouns", "number"], *([name, f"{n:,}"] for name, n in counts.items())]
