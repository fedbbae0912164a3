"""What teaching costs."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.training import Example

from benchmarks.measuring import MODEL, WARM_UP, Measurement, documents, medians, timed

USAGE = '{"sense": "cell%1:03:00::", "share": 0.95, "examples": ["The [cells] were stained."]}'


def measure() -> Iterator[Measurement]:
    labels, ratio, seconds = medians(_costs, documents())
    yield Measurement(f"Learning {labels:,} labels, over spaCy's time to read their docs", ratio)
    yield Measurement("Loading the component with a usage file of one line, seconds", seconds)


def _costs(texts: list[str]) -> list[float]:
    """Every content word is labelled, which leaves spaCy the least to read for each label."""
    nlp = spacy.load(MODEL)
    docs, base = timed(lambda: list(map(nlp, texts)))
    wsd: Any = nlp.add_pipe("san_wsd")
    nlp(WARM_UP)
    examples = [Example(doc, doc) for doc in wsd.pipe(docs)]
    _, learning = timed(lambda: wsd.initialize(lambda: examples))
    with TemporaryDirectory() as folder:
        file = Path(folder, "usage.jsonl")
        file.write_text(USAGE)
        _, loading = timed(nlp.create_pipe("san_wsd", config={"usage": str(file)}).load)
    return [sum(len(doc.spans["senses"]) for doc in docs), learning / base, loading]
