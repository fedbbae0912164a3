"""`san-wsd annotate` on many short documents."""

import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Cost, Measurement, run_python, sentences

FEW, MANY = 10_000, 100_000
WORDS_IN_DOCUMENT = 10


def measure() -> Iterator[Measurement]:
    few, many, shared = _annotate(FEW, 1), _annotate(MANY, 1), _annotate(MANY, 2)
    growth = many.peak_bytes / few.peak_bytes
    yield Measurement(
        "`annotate`: peak memory on 100,000 documents over 10,000", growth, "1.2 at most"
    )
    yield Measurement(
        "`annotate`: speed of two processes over one", many.seconds / shared.seconds, "1.4+"
    )


def _annotate(count: int, processes: int) -> Cost:
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        with source.open("w") as lines:
            for number, sentence in enumerate(islice(cycle(sentences()), count)):
                # Each has a word of its own, as real corpora keep bringing new ones.
                text = " ".join([*sentence.split()[:WORDS_IN_DOCUMENT], f"ref{number}"])
                print(json.dumps({"id": number, "text": text}), file=lines)
        options = ("--format", "jsonl", "--output", str(output), "--n-process", str(processes))
        return run_python("-m", "spacy_san_wsd", "annotate", str(source), *options)
