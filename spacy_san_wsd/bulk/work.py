"""Annotating records a batch at a time, in this process or in several.

A long text goes out part by part, so that no step holds all of its docs or all of its output.
"""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_san_wsd.bulk.labelled import annotate_instances
from spacy_san_wsd.bulk.processes import map_in_processes
from spacy_san_wsd.bulk.records import Record
from spacy_san_wsd.bulk.rows import Part
from spacy_san_wsd.bulk.runner import Runner, batches, shared_runner
from spacy_san_wsd.bulk.splitting import split_text
from spacy_san_wsd.corpora.corpus import Word
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.pipeline.stored import SPANS_KEY


class _Task(NamedTuple):
    offset: int
    content: str | bytes | list[list[Word]]  # Text, a doc, or evaluation XML's sentences.


class _Outcome(NamedTuple):
    extract: Any
    unanswered: list[str]  # The ids of the instances that got no sense.


@dataclass(frozen=True)
class Job:
    model: str
    config: dict[str, Any]
    extract: Callable[[Part], Any]

    def runner(self) -> Runner:
        return shared_runner(self.model, self.config)

    def run(self, tasks: list[_Task]) -> list[_Outcome]:
        runner = self.runner()
        texts = [
            Doc(runner.nlp.vocab).from_bytes(content) if isinstance(content, bytes) else content
            for _, content in tasks
            if not isinstance(content, list)
        ]
        docs = iter(runner.annotate_whole(texts) if texts else ())
        outcomes = []
        for offset, content in tasks:
            if isinstance(content, list):
                doc = annotate_instances(runner, content)
                unanswered = _unanswered(content, doc)
            else:
                doc, unanswered = next(docs), []
            outcomes.append(_Outcome(self.extract(Part(offset, doc)), unanswered))
        return outcomes


def annotate_records(
    job: Job, records: Iterable[Record], processes: int
) -> Generator[tuple[Record, Iterator[Any]], None, None]:
    """In order, each with its parts' extracts. Those before a bad record come before its error."""
    max_length = job.runner().nlp.max_length
    owners: deque[tuple[int, Record]] = deque()  # The record of each task that is under way.
    errors: list[InputError] = []
    unanswered, example = 0, ""

    def tasks() -> Iterator[tuple[_Task, int]]:
        try:
            for number, record in enumerate(records):
                other_size = len(str(record.fields))  # They wait in memory with the text.
                for task, size in _tasks(record, max_length):
                    owners.append((number, record))
                    yield task, size + other_size // 100
        except InputError as error:
            errors.append(error)

    def extracts(outcomes: Iterable[_Outcome]) -> Iterator[Any]:
        nonlocal unanswered, example
        for outcome in outcomes:
            unanswered += len(outcome.unanswered)
            example = example or next(iter(outcome.unanswered), "")
            yield outcome.extract

    with closing(_outcomes(job, batches(tasks()), processes)) as outcomes:
        for (_, record), group in groupby(outcomes, lambda _: owners.popleft()):
            yield record, extracts(group)
    if errors:
        raise errors[0]
    if unanswered:
        warnings.warn(
            f"{unanswered} of the instances, such as {example}, got no sense: the thesaurus has no "
            "entry for their lemma and part of speech, or a setting leaves them out.",
            stacklevel=1,
        )


def _tasks(record: Record, max_length: int) -> Iterator[tuple[_Task, int]]:
    """Each with its length in characters."""
    if (whole := record.doc or record.sentences) is not None:
        yield _Task(0, whole), len(record.text)
    else:
        yield from (
            (_Task(at, part), len(part)) for at, part in split_text(record.text, max_length)
        )


def _outcomes(
    job: Job, work: Iterable[list[_Task]], processes: int
) -> Generator[_Outcome, None, None]:
    if processes == 1:
        for batch in work:
            yield from job.run(batch)
        return
    with closing(map_in_processes(job.run, work, processes)) as done:
        for outcomes in done:
            yield from outcomes


def _unanswered(sentences: list[list[Word]], doc: Doc) -> list[str]:
    answered = {span.start for span in doc.spans[SPANS_KEY]}
    words = (word for sentence in sentences for word in sentence)
    return [word.label for place, word in enumerate(words) if word.label and place not in answered]
