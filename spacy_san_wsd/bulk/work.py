"""Annotating records a batch at a time, in this process or in several."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_san_wsd.bulk.formats import FORMATS
from spacy_san_wsd.bulk.inputs import Record
from spacy_san_wsd.bulk.labelled import annotate_instances
from spacy_san_wsd.bulk.rows import Part
from spacy_san_wsd.bulk.runner import Runner, batches, shared_runner
from spacy_san_wsd.errors import InputError, SanWsdError
from spacy_san_wsd.pipeline.extensions import SPANS_KEY


class Result(NamedTuple):
    output: bytes
    documents: int
    unanswered: list[str]  # The ids of the instances that got no sense.


@dataclass(frozen=True)
class Job:
    model: str
    config: dict[str, Any]
    format: str

    def runner(self) -> Runner:
        return shared_runner(self.model, self.config)

    def run(self, records: list[Record]) -> Result:
        """Formatting here means that no `Doc` has to travel between processes."""
        unanswered: list[str] = []
        output = FORMATS[self.format].chunk(self._annotate(records, unanswered))
        return Result(output, len(records), unanswered)

    def _annotate(
        self, records: list[Record], unanswered: list[str]
    ) -> Iterator[tuple[Record, Iterable[Part]]]:
        runner = self.runner()
        for is_plain, group in groupby(records, lambda record: record.sentences is None):
            if is_plain:
                plain = list(group)
                texts = [
                    each.text if each.doc is None else Doc(runner.nlp.vocab).from_bytes(each.doc)
                    for each in plain
                ]
                yield from zip(plain, runner.annotate(texts), strict=True)
                continue
            for record in group:
                words = [word for sentence in record.sentences or () for word in sentence]
                doc = annotate_instances(runner, record.sentences or [])
                answered = {span.start for span in doc.spans[SPANS_KEY]}
                unanswered += [
                    w.label for i, w in enumerate(words) if w.label and i not in answered
                ]
                yield record, [Part(0, doc)]


def results(job: Job, records: Iterable[Record], processes: int) -> Generator[Result, None, None]:
    """In order. The results before a bad record all come out before its error does."""
    errors: list[InputError] = []

    def good_records() -> Iterator[tuple[Record, int]]:
        try:
            yield from ((record, len(record.text)) for record in records)
        except InputError as error:
            errors.append(error)

    work = batches(good_records())
    yield from map(job.run, work) if processes == 1 else _in_parallel(job, work, processes)
    if errors:
        raise errors[0]


def _in_parallel(job: Job, work: Iterator[list[Record]], processes: int) -> Iterator[Result]:
    pool = ProcessPoolExecutor(processes, initializer=_start_worker)
    pending: deque[Future[Result]] = deque()
    try:
        for batch in work:
            pending.append(pool.submit(job.run, batch))
            if len(pending) > 2 * processes:  # Reading no further ahead keeps memory flat.
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise SanWsdError(
            "A worker was killed, perhaps for want of memory. Try a lower --n-process."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
