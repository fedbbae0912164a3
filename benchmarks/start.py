"""What the component adds to a fresh process, with the cache built."""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import spacy

from benchmarks.measuring import (
    MEGABYTE,
    MODEL,
    WARM_UP,
    Measurement,
    documents,
    in_fresh_process,
    run_python,
)

REPEATS = 5


def measure() -> Iterator[Measurement]:
    def seconds(addition: str) -> float:
        program = f"import spacy; nlp = spacy.load({MODEL!r}); {addition}; nlp({WARM_UP!r})"
        return run_python("-c", program).seconds

    ratio = median(seconds("nlp.add_pipe('san_wsd')") / seconds("pass") for _ in range(REPEATS))
    yield Measurement("Time to a first result, over that without the component", ratio)
    without, with_it = (in_fresh_process(_memory, documents(), added) for added in (False, True))
    resident, private = (after - before for after, before in zip(with_it, without, strict=True))
    yield Measurement("Memory added, MB", resident / MEGABYTE)
    yield Measurement("Share of it that workers have in common", 1 - private / resident)


def _memory(texts: list[str], with_component: bool) -> list[int]:
    """Resident bytes, and those among them that no file backs."""
    nlp = spacy.load(MODEL)
    if with_component:
        nlp.add_pipe("san_wsd")
    for text in texts:
        nlp(text)
    sizes = dict(re.findall(r"(\w+):\s+(\d+) kB", Path("/proc/self/status").read_text()))
    return [1024 * int(sizes[name]) for name in ("VmRSS", "RssAnon")]
