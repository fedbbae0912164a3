"""What every part of the benchmark shares: its text, its clocks and its rows."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import spacy

from reproduce.page import with_tables
from spacy_san_wsd.evaluation.answers import sentences_as_documents
from spacy_san_wsd.evaluation.raw_text import plain_texts
from spacy_san_wsd.evaluation.sets import EvaluationSet, load_set

Returned = TypeVar("Returned")

MODEL = "en_core_web_sm"
WARM_UP = "She sat on the bank of the river and looked up the word in a book."
MEGABYTE = 1e6
REPEATS = 3


@dataclass(frozen=True)
class Measurement:
    measure: str
    value: float


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


@cache
def evaluation_set() -> EvaluationSet:
    """No method was trained on it."""
    return load_set("ALL", Path("assets"))


def documents() -> list[str]:
    return [plain.text for plain in plain_texts(evaluation_set().corpus)]


def sentences() -> list[str]:
    return [plain.text for plain in plain_texts(sentences_as_documents(evaluation_set().corpus))]


def write_table(name: str, table: str) -> None:
    """Into the page that has a place for it."""
    print(table, end="\n\n", flush=True)
    for page in Path("docs").glob("*.md"):
        if f"<!-- table: {name} -->" in (text := page.read_text("utf-8")):
            page.write_text(with_tables(text, {name: table}), "utf-8")


def timed(work: Callable[[], Returned]) -> tuple[Returned, float]:
    """The result and the CPU seconds that it took."""
    gc.collect()  # So that it does not pay for the garbage of what ran before.
    start = time.process_time()
    return work(), time.process_time() - start


def in_fresh_process(work: Callable[..., Returned], *arguments: Any) -> Returned:
    """So that nothing remembered from an earlier text makes this one cheaper."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def medians(work: Callable[..., Sequence[float]], *arguments: Any) -> list[float]:
    """Of each of the work's results, over a few fresh processes."""
    runs = [in_fresh_process(work, *arguments) for _ in range(REPEATS)]
    return list(map(median, zip(*runs, strict=True)))


def run_python(*arguments: str, environment: Mapping[str, str] | None = None) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], env=os.environ | dict(environment or {}), stdout=sys.stderr
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: python {' '.join(arguments)}")
    return Cost(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024
    )


def spacy_seconds_per_token() -> float:
    """Its better time of two, so that a slow first run does not flatter the component."""
    nlp, texts = spacy.load(MODEL), documents()
    runs = [timed(lambda: sum(len(nlp(text)) for text in texts)) for _ in range(2)]
    return min(seconds / tokens for tokens, seconds in runs)
