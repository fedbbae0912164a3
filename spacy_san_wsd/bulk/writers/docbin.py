"""One DocBin, or a run of small ones. spaCy builds each in memory."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import srsly
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_san_wsd.bulk.records import Documents
from spacy_san_wsd.bulk.rows import Part
from spacy_san_wsd.errors import InputError

SHARD_TOKENS = 50_000
# Much above this, the tokens pass the 2 GB that spaCy's msgpack can read back as one value.
MAX_TOKENS = 20_000_000


class PackedDoc(NamedTuple):
    data: bytes
    user_data: dict[Any, Any]  # Apart, since msgpack would make a copy of each shared string.


def pack_doc(part: Part) -> PackedDoc:
    return PackedDoc(part.doc.to_bytes(exclude=["tensor", "user_data"]), part.doc.user_data)


def write_docbin(documents: Documents[PackedDoc]) -> Iterator[bytes]:
    docbin, tokens = DocBin(store_user_data=True), 0
    for doc in _docs(documents):
        tokens += len(doc)
        if tokens > MAX_TOKENS:
            raise InputError(
                f"One DocBin may have at most {MAX_TOKENS:,} tokens. "
                "Give --output a folder, as in corpus/, to get shards."
            )
        docbin.add(doc)
    yield docbin.to_bytes()


def write_shards(documents: Documents[PackedDoc]) -> Iterator[bytes]:
    """Each is a whole DocBin, and there is at least one."""
    docbin, tokens = DocBin(store_user_data=True), 0
    for doc in _docs(documents):
        if tokens >= SHARD_TOKENS:
            yield docbin.to_bytes()
            docbin, tokens = DocBin(store_user_data=True), 0
        docbin.add(doc)
        tokens += len(doc) + 1  # An empty doc costs something too.
    yield docbin.to_bytes()


def _docs(documents: Documents[PackedDoc]) -> Iterator[Doc]:
    for record, parts in documents:
        doc = _joined(parts)
        if record.doc is None:
            doc.user_data.update(_storable({"id": record.id, **record.fields}))
        yield doc


def _joined(parts: Iterable[PackedDoc]) -> Doc:
    vocab = Vocab()  # A shared one would keep every word of the corpus.
    docs = [Doc(vocab, user_data=user_data).from_bytes(data) for data, user_data in parts]
    return docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False)


def _storable(fields: dict[str, object]) -> dict[str, object]:
    """msgpack has no integer over 64 bits and no lone surrogate, so such a value stays JSON."""
    stored = {}
    for name, value in fields.items():
        try:
            srsly.msgpack_dumps([name, value])
            stored[name] = value
        except (OverflowError, ValueError):
            stored[json.dumps(name)[1:-1]] = json.dumps(value)
    return stored
