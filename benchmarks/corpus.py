"""`san-wsd annotate` on many short documents, and on one long one."""

import csv
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import MEGABYTE, Cost, Measurement, documents, run_python, sentences

FEW, MANY = 10_000, 100_000
WORDS_IN_DOCUMENT = 10
SHORT, LONG = 99_000, 990_000  # In characters.


def measure() -> Iterator[Measurement]:
    few, many, shared = _annotate_rows(FEW, 1), _annotate_rows(MANY, 1), _annotate_rows(MANY, 2)
    growth = many.peak_bytes / few.peak_bytes
    yield Measurement("`annotate`: peak memory on 100,000 rows over 10,000", growth)
    yield Measurement("`annotate`: speed of two processes over one", many.seconds / shared.seconds)
    short, long = _annotate_text(SHORT), _annotate_text(LONG)
    yield Measurement(
        "`annotate`: peak memory on 990,000 characters over 99,000",
        long.peak_bytes / short.peak_bytes,
    )
    yield Measurement("`annotate`: peak MB on 990,000 characters", long.peak_bytes / MEGABYTE)


def _annotate_rows(count: int, processes: int) -> Cost:
    with TemporaryDirectory() as folder:
        source = Path(folder, "in.csv")
        with source.open("w", encoding="utf-8", newline="") as lines:
            rows = csv.writer(lines)
            rows.writerow(("id", "text"))
            for number, sentence in enumerate(islice(cycle(sentences()), count)):
                # Each has a word of its own, as real corpora keep bringing new ones.
                words = [*sentence.split()[:WORDS_IN_DOCUMENT], f"ref{number}"]
                rows.writerow((number, " ".join(words)))
        return _annotate(source, processes)


def _annotate_text(length: int) -> Cost:
    text = "\n\n".join(documents())
    with TemporaryDirectory() as folder:
        source = Path(folder, "in.txt")
        source.write_text((text * (length // len(text) + 1))[:length], "utf-8")
        return _annotate(source, 1)


def _annotate(source: Path, processes: int) -> Cost:
    options = ("--output", str(source.with_name("out.jsonl")), "--n-process", str(processes))
    return run_python("-m", "spacy_san_wsd", "annotate", str(source), *options)
