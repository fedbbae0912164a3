"""DocBin files, which spaCy can only read whole."""

from collections.abc import Iterator

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_san_wsd.bulk.readers.source import Source
from spacy_san_wsd.bulk.records import Record
from spacy_san_wsd.errors import InputError

MAX_BYTES = 1_000_000_000


def read_docbin(source: Source) -> Iterator[Record]:
    data = source.stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise source.error(f"a DocBin may have at most {MAX_BYTES:,} bytes. Split it into shards.")
    try:
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(Vocab()), 1):
            record_id = doc.user_data.get("id", f"{source.name}:{number}")
            yield Record(record_id, doc.text, doc=doc.to_bytes())
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{source.name} is not a whole DocBin, as `DocBin.to_disk` writes."
        ) from None
