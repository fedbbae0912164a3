"""The search recipe of docs/recipes.md, run as it stands there, beside plain lemmas."""

import random
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

from spacy.language import Language

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.answers import sentences_as_documents
from spacy_san_wsd.evaluation.raw_text import plain_texts
from spacy_san_wsd.evaluation.report import markdown_table

QUERIES = 1000
BESIDE = 2  # Labelled words on each side of a query's word.
HITS = 5
VARIANTS = {
    "Lemmas alone": {"other_meaning": 1, "synonym": 0},
    "With other meanings demoted": {"synonym": 0},
    "With synonyms too, as above": {},
}


def search_table(nlp: Language, corpus: Corpus) -> str:
    page = Path("docs/recipes.md").read_text("utf-8")
    [code] = [
        block for block in re.findall(r"```python\n(.*?)```", page, re.S) if "class Index" in block
    ]
    recipe: dict[str, Any] = {"wsd": nlp.get_pipe("san_wsd")}
    exec(code, recipe)
    passages = list(plain_texts(sentences_as_documents(corpus)))
    index = recipe["Index"](nlp.pipe(passage.text for passage in passages))
    uses: dict[str, dict[int, set[str]]] = defaultdict(dict)  # By lemma and passage, its keys.
    queries = []
    for number, passage in enumerate(passages):
        marks = passage.labelled
        for keys, _, _ in marks:
            uses[keys.partition("%")[0]].setdefault(number, set()).update(keys.split())
        for before, (keys, _, _), after in zip(
            marks, marks[BESIDE:], marks[2 * BESIDE :], strict=False
        ):
            queries.append((number, keys, passage.text[before[1] : after[2]]))
    queries = random.Random(0).sample(queries, QUERIES)
    docs = list(nlp.pipe(text for _, _, text in queries))
    rows = [["", "its own passage first", "in the same meaning"]]
    for name, settings in VARIANTS.items():
        is_first, is_same = [], []
        for (source, keys, _), doc in zip(queries, docs, strict=True):
            hits, others = index.search(doc, **settings), uses[keys.partition("%")[0]]
            is_first.append(hits[:1] == [source])
            with_word = [hit for hit in hits if hit != source and hit in others][:HITS]
            is_same += [not others[hit].isdisjoint(keys.split()) for hit in with_word]
        rows.append([name, f"{mean(is_first):.1%}", f"{mean(is_same):.1%}"])
    return markdown_table(rows)
