"""Writing one DocBin in constant memory.

A DocBin is a compressed msgpack map. Apart from its settings, each value is a list or a run of
bytes that grows with the docs. So small DocBins are joined value by value, by way of the disk.
"""

import json
import struct
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO

import srsly
from spacy.tokens import Doc, DocBin

from spacy_san_wsd.bulk.inputs import Record
from spacy_san_wsd.bulk.rows import Part
from spacy_san_wsd.errors import InputError

MAX_BYTES = 2**31 - 1  # The longest run of bytes that spaCy's msgpack reads.
_SETTINGS = ("version", "attrs")
_BIN_32, _ARRAY_32, _MAP_32 = 0xC6, 0xDD, 0xDF


def docbin_chunk(documents: Iterable[tuple[Record, Iterable[Part]]]) -> bytes:
    docbin = DocBin(store_user_data=True)
    for record, parts in documents:
        docs = [doc for _, doc in parts]
        doc = docs[0]
        if len(docs) > 1:
            doc = Doc.from_docs(docs, ensure_whitespace=False)
        if record.doc is None:
            doc.user_data.update(_storable({"id": record.id, **record.fields}))
        docbin.add(doc)
    return docbin.to_bytes()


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


def join_docbins(chunks: Iterable[bytes], stream: IO[bytes]) -> None:
    compressor = zlib.compressobj(1)
    for data in _joined(chunks):
        stream.write(compressor.compress(data))
    stream.write(compressor.flush())


def _joined(chunks: Iterable[bytes]) -> Iterator[bytes]:
    with ExitStack() as stack:
        spools: dict[str, IO[bytes]] = defaultdict(
            lambda: stack.enter_context(tempfile.TemporaryFile())
        )
        lengths: Counter[str] = Counter()
        for chunk in chain([docbin_chunk([])], chunks):
            values = srsly.msgpack_loads(zlib.decompress(chunk))
            for name, value in values.items():
                if name not in _SETTINGS:
                    lengths[name] += len(value)
                    items = [value] if isinstance(value, bytes) else map(srsly.msgpack_dumps, value)
                    spools[name].writelines(items)
            if max(lengths.values()) > MAX_BYTES:
                raise InputError("The output is too large for one DocBin. Split the input.")
        yield struct.pack(">BI", _MAP_32, len(values))
        for name, value in values.items():
            yield srsly.msgpack_dumps(name)
            if name in _SETTINGS:
                yield srsly.msgpack_dumps(value)
                continue
            kind = _BIN_32 if isinstance(value, bytes) else _ARRAY_32
            yield struct.pack(">BI", kind, lengths[name])
            spools[name].seek(0)
            while data := spools[name].read(1 << 20):
                yield data
