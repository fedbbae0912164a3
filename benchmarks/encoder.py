"""`san_encoder`'s cost, with one thread for it and one for spaCy."""

from collections.abc import Iterator

from benchmarks import build
from benchmarks.measuring import Measurement, run_python
from benchmarks.speed import on_documents


def measure() -> Iterator[Measurement]:
    yield from build.measure("san_encoder")
    run_python("-m", "spacy_san_wsd", "download", "--method", "san_encoder")
    ratio = on_documents("san_encoder")
    yield Measurement("`san_encoder` over spaCy's time, documents", ratio)
