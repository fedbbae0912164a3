"""The component's CPU time over en_core_web_sm's, on the same text."""

from collections.abc import Iterator

import spacy
from spacy.tokens import Doc

from benchmarks.measuring import (
    MODEL,
    WARM_UP,
    Row,
    documents,
    in_fresh_process,
    sentences,
    timed,
)
from spacy_san_wsd.thesaurus.parts_of_speech import POS_LETTERS, POS_NAMES

TARGETS = {
    "san": "0.15 at most",
    "san_wordnet": "",
    "first_sense": "",
    "irad": "1 at most",
    "irad_paper": "1 at most",
    "san_paper": "3 at most",
}


def measure() -> Iterator[Row]:
    ratios = {method: on_documents(method) for method in TARGETS}
    for method, target in TARGETS.items():
        yield Row(f"`{method}` over spaCy's time, documents", ratios[method], target)
    for how, piped in (("through `pipe`", True), ("one call each", False)):
        ratio = in_fresh_process(_time_ratio, "san", sentences(), piped)
        yield Row(f"`san` over spaCy's time, single sentences, {how}", ratio, "0.25 at most")
    lesk = lesk_on_documents()
    yield Row("`nltk.wsd.lesk` over spaCy's time, documents", lesk)
    yield Row("`san`'s words a second over `nltk.wsd.lesk`'s", lesk / ratios["san"], "over 1")


def on_documents(method: str) -> float:
    return in_fresh_process(_time_ratio, method, documents(), False)


def lesk_on_documents() -> float:
    return in_fresh_process(_lesk_time_ratio, documents())


def _time_ratio(method: str, texts: list[str], piped: bool) -> float:
    nlp = spacy.load(MODEL)
    component = nlp.add_pipe("san_wsd", config={"method": method})
    nlp(WARM_UP)
    nlp.disable_pipe("san_wsd")
    docs, base = timed(lambda: list(nlp.pipe(texts) if piped else map(nlp, texts)))
    _, added = timed(lambda: list(component.pipe(docs) if piped else map(component, docs)))
    return added / base


def _lesk_time_ratio(texts: list[str]) -> float:
    nlp = spacy.load(MODEL)
    nlp(WARM_UP)
    docs, base = timed(lambda: list(map(nlp, texts)))
    _lesk(docs)  # It is warm: every synset that it needs has been read.
    return timed(lambda: _lesk(docs))[1] / base


def _lesk(docs: list[Doc]) -> None:
    from nltk.wsd import lesk

    letters = dict(zip(POS_NAMES, POS_LETTERS, strict=True))
    for sentence in (sentence for doc in docs for sentence in doc.sents):
        words = [token.text for token in sentence]
        for token in sentence:
            if token.pos_ in letters:
                lesk(words, token.lemma_, letters[token.pos_])
