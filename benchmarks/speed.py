"""The component's CPU time over en_core_web_sm's, on the same text."""

from collections.abc import Callable, Iterator

import spacy
from spacy.tokens import Doc

from benchmarks.measuring import (
    MODEL,
    WARM_UP,
    Measurement,
    documents,
    medians,
    sentences,
    timed,
)
from spacy_san_wsd.thesaurus.parts_of_speech import POS_LETTERS, POS_NAMES

OTHER_METHODS = ("irad", "irad_paper", "san_paper")


def measure() -> Iterator[Measurement]:
    new, again = medians(_time_ratios, "san", documents(), False)
    yield Measurement("`san` over spaCy's time, documents", new)
    for how, piped in (("through `pipe`", True), ("one call each", False)):
        ratio, _ = medians(_time_ratios, "san", sentences(), piped)
        yield Measurement(f"`san` over spaCy's time, single sentences, {how}", ratio)
    lesk_new, lesk_again = lesk_on_documents()
    yield Measurement("`nltk.wsd.lesk` over spaCy's time, documents", lesk_new)
    yield Measurement("`san`'s words a second over Lesk's, on new text", lesk_new / new)
    yield Measurement("The same, on text that both have just read", lesk_again / again)
    for method in OTHER_METHODS:
        yield Measurement(f"`{method}` over spaCy's time, documents", on_documents(method))


def on_documents(method: str) -> float:
    return medians(_time_ratios, method, documents(), False)[0]


def lesk_on_documents() -> list[float]:
    return medians(_lesk_time_ratios, documents())


def _time_ratios(method: str, texts: list[str], piped: bool) -> list[float]:
    nlp = spacy.load(MODEL)
    component = nlp.add_pipe("san_wsd", config={"method": method})
    nlp(WARM_UP)
    nlp.disable_pipe("san_wsd")
    docs, base = timed(lambda: list(nlp.pipe(texts) if piped else map(nlp, texts)))
    return _twice(lambda: list(component.pipe(docs) if piped else map(component, docs)), base)


def _lesk_time_ratios(texts: list[str]) -> list[float]:
    nlp = spacy.load(MODEL)
    _lesk([nlp(WARM_UP)])
    docs, base = timed(lambda: list(map(nlp, texts)))
    return _twice(lambda: _lesk(docs), base)


def _twice(work: Callable[[], object], base: float) -> list[float]:
    """With its data loaded: on text that is new to it, and then on the same text again."""
    return [timed(work)[1] / base for _ in range(2)]


def _lesk(docs: list[Doc]) -> None:
    from nltk.wsd import lesk

    letters = dict(zip(POS_NAMES, POS_LETTERS, strict=True))
    for sentence in (sentence for doc in docs for sentence in doc.sents):
        words = [token.text for token in sentence]
        for token in sentence:
            if token.pos_ in letters:
                lesk(words, token.lemma_, letters[token.pos_])
