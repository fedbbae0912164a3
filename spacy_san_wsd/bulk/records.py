"""What readers give and writers take."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, TypeVar

from spacy_san_wsd.corpora.corpus import Word


@dataclass(frozen=True)
class Record:
    """One document."""

    id: Any
    text: str
    fields: dict[str, Any] = field(default_factory=dict)  # The other fields or columns.
    text_field: str = "text"  # Under any other name, the text is among `fields` too.
    is_null: bool = False  # The input has null where `text` is empty.
    doc: bytes | None = None  # From a DocBin or CoNLL-U, with its own tokens.
    sentences: list[list[Word]] | None = None  # Evaluation XML's words, with lemmas and tags.
    place: str = field(default="", compare=False)  # Its file and line, for a later error to name.

    @classmethod
    def from_fields(cls, fields: dict[str, Any], text_field: str, default_id: str) -> "Record":
        text = fields[text_field]
        others = {
            name: value
            for name, value in fields.items()
            if name != "id" and not name == text_field == "text"
        }
        return cls(fields.get("id", default_id), text or "", others, text_field, text is None)

    def words(self) -> Iterator[tuple[int, Word]]:
        """Evaluation XML's words, each with where it starts in `text`."""
        words = [word for sentence in self.sentences or () for word in sentence]
        starts = accumulate((len(word.text) + 1 for word in words), initial=0)
        return zip(starts, words, strict=False)

    def fields_beside(self, taken: Collection[str]) -> dict[str, Any]:
        """A field that the output would overwrite is kept under a longer name."""
        renamed = {}
        for name, value in self.fields.items():
            if name in taken:
                while name in self.fields:
                    name = f"input_{name}"
            renamed[name] = value
        return renamed


Extract = TypeVar("Extract")  # What a format needs from one part of a text, such as its rows.
Documents = Iterable[tuple[Record, Iterable[Extract]]]
