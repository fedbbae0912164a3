"""How the component's cost grows with a doc's length."""

import tracemalloc
from collections.abc import Iterator

import spacy

from benchmarks.measuring import MODEL, WARM_UP, Measurement, documents, medians, timed

SHORT, LONG = 14_000, 140_000  # Characters.


def measure() -> Iterator[Measurement]:
    text = "\n\n".join(documents())
    (short_time, short_memory), (long_time, long_memory) = (
        medians(_cost, text[:length]) for length in (SHORT, LONG)
    )
    yield Measurement("A doc ten times as long: time", long_time / short_time)
    yield Measurement("A doc ten times as long: added memory", long_memory / short_memory)


def _cost(text: str) -> tuple[float, int]:
    nlp = spacy.load(MODEL)
    doc = nlp(text)
    component = nlp.add_pipe("san_wsd")
    nlp(WARM_UP)
    first, second = doc.copy(), doc.copy()
    _, seconds = timed(lambda: component(first))
    tracemalloc.start()
    component(second)
    return seconds, tracemalloc.get_traced_memory()[1]
