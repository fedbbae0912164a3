"""Labelled documents, from a DocBin, from evaluation XML or from corrected JSON Lines."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.bulk.inputs import Reader
from spacy_san_wsd.bulk.records import Record
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.pipeline.teaching import labelled_spans
from spacy_san_wsd.thesaurus.forms import normalise

KINDS = ("docbin", "xml", "jsonl", "json")


class Mark(NamedTuple):
    start: int  # In characters.
    end: int
    key: str


class LabelledText(NamedTuple):
    place: str  # For an error to name.
    text: str
    marks: list[Mark]  # A word with several right senses has several.
    is_typed: bool = False  # Its keys were typed by hand, so a misfit is a slip to be mended.


def read_labelled(
    files: Sequence[Path], reader: Reader, nlp: Language, keys_of: Any
) -> Iterator[LabelledText]:
    """`keys_of` gives the gold keys, by instance, that go with a file of evaluation XML."""
    for file in files:
        kind = reader.kind_of(file)
        if kind not in KINDS:
            raise InputError(
                f"{file} has no place for senses. Give a DocBin, evaluation XML, or what "
                "`san-wsd annotate` wrote to a .jsonl file, or name its format with --input-format."
            )
        gold = keys_of(file) if kind == "xml" else {}
        for number, record in enumerate(reader.records([file]), 1):
            place = record.place or f"{file}, document {number}"
            if record.doc is not None:
                spans = labelled_spans(Doc(nlp.vocab).from_bytes(record.doc))
                marks = [Mark(span.start_char, span.end_char, span.label_) for span in spans]
                yield LabelledText(place, record.text, marks)
            elif kind == "xml":
                yield LabelledText(place, record.text, list(_instances(record, gold)))
            else:
                yield LabelledText(place, record.text, list(_rows(record, place)), is_typed=True)


def _instances(record: Record, gold: dict[str, Sequence[str]]) -> Iterator[Mark]:
    for start, word in record.words():
        yield from (Mark(start, start + len(word.text), key) for key in gold.get(word.label, ()))


def _rows(record: Record, place: str) -> Iterator[Mark]:
    """A row whose sense was emptied is no label."""
    rows = record.fields.get("senses") or []
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{place}: `senses` must be a list of objects, as `annotate` writes it.")
    for row in rows:
        if "sense" in row and row["sense"] in (None, ""):
            continue
        start, end, key = _whole(row.get("start")), _whole(row.get("end")), row.get("sense")
        if start is None or end is None or not isinstance(key, str):
            raise InputError(
                f"{place}: each of `senses` needs a whole `start` and `end`, and a `sense` key. "
                f"This one has {str(row)[:200]}."
            )
        word = record.text[start:end] if 0 <= start < end <= len(record.text) else ""
        if not word.strip() or normalise(str(row.get("text", word)).strip()) != normalise(word):
            raise InputError(
                f"{place}: characters {start} to {end} are {word!r}, "
                f"not {row.get('text', 'a word')!r}. If the text was edited, annotate it again."
            )
        yield Mark(start, end, key.strip())


def _whole(value: object) -> int | None:
    """A trip through a spreadsheet or pandas may turn 4 into 4.0 or "4"."""
    found = re.fullmatch(r"\s*([0-9]{1,9})(\.0*)?\s*", str(value))
    return int(found[1]) if found else None
