"""The output formats."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from spacy_san_wsd.bulk.records import Documents
from spacy_san_wsd.bulk.rows import Part, rows
from spacy_san_wsd.bulk.suffixes import SHARED_SUFFIXES
from spacy_san_wsd.bulk.writers.conllu import conllu_sentences, write_conllu
from spacy_san_wsd.bulk.writers.docbin import pack_doc, write_docbin
from spacy_san_wsd.bulk.writers.html import marked_text, write_html
from spacy_san_wsd.bulk.writers.json_records import write_json, write_jsonl
from spacy_san_wsd.bulk.writers.lines import write_key, write_table
from spacy_san_wsd.bulk.writers.tables import write_spreadsheet


class Format(NamedTuple):
    extract: Callable[[Part], Any]  # It runs in a worker, so that no `Doc` has to travel.
    write: Callable[[Documents[Any]], Iterator[str] | Iterator[bytes]]


FORMATS = {
    "table": Format(rows, write_table),
    "jsonl": Format(rows, write_jsonl),
    "json": Format(rows, write_json),
    "csv": Format(rows, partial(write_spreadsheet, delimiter=",")),
    "tsv": Format(rows, partial(write_spreadsheet, delimiter="\t")),
    "conllu": Format(conllu_sentences, write_conllu),
    "docbin": Format(pack_doc, write_docbin),
    "html": Format(marked_text, write_html),
    "key": Format(rows, write_key),
}
FORMAT_OF_SUFFIX = {
    **dict.fromkeys(("", ".txt", ".text"), "table"),
    **SHARED_SUFFIXES,
    ".key": "key",
}
