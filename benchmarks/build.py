"""Building the cache from nothing."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import MEGABYTE, Measurement, run_python, spacy_seconds_per_token


def measure(method: str = "san") -> Iterator[Measurement]:
    with TemporaryDirectory() as cache:
        command = ("-m", "spacy_san_wsd", "download", "--method", method)
        cost = run_python(*command, environment={"SAN_WSD_CACHE": cache})
        size = sum(file.stat().st_size for file in Path(cache).rglob("*") if file.is_file())
    yield Measurement(f"Building `{method}`: seconds", cost.seconds)
    yield Measurement(
        f"Building `{method}`: the tokens that spaCy reads in that time",
        cost.cpu_seconds / spacy_seconds_per_token(),
    )
    yield Measurement(f"Building `{method}`: peak memory, MB", cost.peak_bytes / MEGABYTE)
    yield Measurement(f"Building `{method}`: on disk, MB", size / MEGABYTE)
