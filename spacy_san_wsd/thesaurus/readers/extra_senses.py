"""The user's own senses: one JSON object a line, checked and added to a thesaurus."""

from typing import Any

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.storage.json_lines import Fields, is_text, is_texts, parse
from spacy_san_wsd.thesaurus.append import append
from spacy_san_wsd.thesaurus.assemble import SenseRecord, SynsetRecord
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES
from spacy_san_wsd.thesaurus.tables import Thesaurus

_REQUIRED: Fields = {
    "id": (lambda value: is_text(value) and value.split() == [value], "a string with no spaces"),
    "lemmas": (lambda value: is_texts(value) and value != [], "a list of one or more words"),
    "pos": (
        lambda value: str(value).strip().upper() in POS_NAMES,
        f"one of {', '.join(POS_NAMES)}",
    ),
    "definition": (is_text, "text, with no control codes"),
}
_FIELDS: Fields = {
    **_REQUIRED,
    "hypernyms": (is_texts, "a list of sense keys or ids"),
    "examples": (is_texts, "a list of sentences"),
}


def extend(base: Thesaurus, data: bytes, file_name: str) -> Thesaurus:
    """`base` with the file's senses after its own, so that its indices keep their meaning."""
    senses = parse(data, file_name, _FIELDS, _REQUIRED)
    lines: dict[str, int] = {}
    for line, sense in senses.items():
        if sense["id"] in lines or sense["id"] in base.senses.by_key:
            owner = f"line {lines[sense['id']]}" if sense["id"] in lines else base.name
            raise InputError(
                f"{file_name}, line {line}: duplicate id {sense['id']!r}, which {owner} "
                "already has. Choose another."
            )
        lines[sense["id"]] = line
    for line, sense in senses.items():
        for key in sense.get("hypernyms", []):
            if key == sense["id"] or (key not in lines and key not in base.senses.by_key):
                raise InputError(
                    f"{file_name}, line {line}: unknown hypernym {key!r}. Give a sense key of "
                    f"{base.name}, as `san-wsd senses` lists them, or another line's id."
                )
    return append(base, list(map(_record, senses.values()))) if senses else base


def _record(sense: dict[str, Any]) -> SynsetRecord:
    spellings = ["_".join(lemma.split()) for lemma in sense["lemmas"]]
    by_entry: dict[str, str] = {}
    for written in spellings:
        if normalise(written) not in by_entry or written.islower():
            by_entry[normalise(written)] = written
    return SynsetRecord(
        sense["id"],
        POS_NAMES.index(sense["pos"].strip().upper()),
        # All the lemmas share the user's id, which is what `token._.sense` then holds.
        [SenseRecord(sense["id"], written, 1) for written in by_entry.values()],
        " ".join(sense["definition"].split()),
        [" ".join(example.split()) for example in sense.get("examples", [])],
        [("hypernym", key) for key in sense.get("hypernyms", [])],
    )
