"""The output formats. Each turns one document into bytes, so that workers can do the work."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import IO, Any, NamedTuple

from spacy.tokens import Span, Token

from spacy_san_wsd.bulk.docbin import docbin_chunk, join_docbins
from spacy_san_wsd.bulk.inputs import Record
from spacy_san_wsd.bulk.rows import Part, rows
from spacy_san_wsd.pipeline.extensions import SPANS_KEY
from spacy_san_wsd.viewer import page

Annotated = Iterable[tuple[Record, Iterable[Part]]]
Joiner = Callable[[Iterable[bytes], IO[bytes]], None]


def _between(start: str = "", end: str = "") -> Joiner:
    def join(chunks: Iterable[bytes], stream: IO[bytes]) -> None:
        stream.write(start.encode())
        for chunk in chunks:
            stream.write(chunk)
            stream.flush()
        stream.write(end.encode())

    return join


def _each(write: Callable[[Record, Iterable[Part]], Iterable[str]]) -> Callable[[Annotated], bytes]:
    def chunk(documents: Annotated) -> bytes:
        # This spells a lone surrogate as JSON does.
        return b"".join(
            piece.encode(errors="backslashreplace")
            for record, parts in documents
            for piece in write(record, parts)
        )

    return chunk


def _table(record: Record, parts: Iterable[Part]) -> Iterator[str]:
    yield f"# {_one_line(record.id)}\n"
    for part in parts:
        found = [(_one_line(row.text), row) for row in rows(part)]
        words = max((len(word) for word, _ in found), default=0)
        senses = max((len(row.sense) for _, row in found), default=0)
        for word, row in found:
            yield f"{word:<{words}}  {row.sense:<{senses}}  {row.score:.2f}  {row.definition}\n"
    yield "\n"


def _jsonl(record: Record, parts: Iterable[Part]) -> Iterator[str]:
    line = {"id": record.id, "text": record.text}
    for name, value in record.fields.items():
        if name in ("text", "senses"):  # The user's own field of that name is kept, renamed.
            while name in record.fields:
                name = f"input_{name}"
        line[name] = value
    yield _json(line).removesuffix("}") + ', "senses": ['
    # A part at a time, so that a book's rows are never all in memory.
    separator = ""
    for part in parts:
        if found := rows(part):
            yield separator + _json([row._asdict() for row in found])[1:-1]
            separator = ", "
    yield "]}\n"


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    for line_break in "\x85\u2028\u2029":  # JSON allows them, but readers split lines at them.
        text = text.replace(line_break, f"\\u{ord(line_break):04x}")
    return text


def _conllu(record: Record, parts: Iterable[Part]) -> Iterator[str]:
    numbers = count()
    for sentence in _sentences(parts):
        if (number := next(numbers)) == 0:
            yield f"# newdoc id = {_one_line(record.id)}\n"
        yield f"# sent_id = {_one_word(record.id)}.s{number:03}\n"
        yield f"# text = {' '.join(sentence.text.split())}\n"
        words = [token for token in sentence if not token.is_space]
        ids = {token.i: place for place, token in enumerate(words, 1)}
        yield from (_conllu_line(token, ids) for token in words)
        yield "\n"


def _conllu_line(token: Token, ids: dict[int, int]) -> str:
    head = relation = ""
    if token.dep_:
        parent = next((ids[above.i] for above in token.ancestors if above.i in ids), 0)
        head, relation = str(parent), token.dep_ if parent else "root"
    misc = []
    if sense := token._.sense:
        misc += ["Sense=" + sense.replace("|", r"\p"), f"SenseScore={token._.sense_score:.3f}"]
    if not token.whitespace_ and token.i + 1 < len(token.doc) and not token.nbor().is_space:
        misc.append("SpaceAfter=No")
    tags = (token.lemma_, token.pos_, token.tag_, str(token.morph))
    columns = (str(ids[token.i]), token.text, *tags, head, relation, "", "|".join(misc))
    return "\t".join(" ".join(column.split()) or "_" for column in columns) + "\n"


def _key(record: Record, parts: Iterable[Part]) -> Iterator[str]:
    if record.sentences is not None:
        instances = [word.label for sentence in record.sentences for word in sentence]
        for _, doc in parts:
            yield from (f"{instances[s.start]} {s.label_}\n" for s in doc.spans[SPANS_KEY])
        return
    for part in parts:
        yield from (f"{_one_word(record.id)}:{r.start}-{r.end} {r.sense}\n" for r in rows(part))


def _html(record: Record, parts: Iterable[Part]) -> Iterator[str]:
    yield from page.article((doc for _, doc in parts), str(record.id))


def _sentences(parts: Iterable[Part]) -> Iterator[Span]:
    return (s for _, doc in parts for s in doc.sents if not all(token.is_space for token in s))


def _one_line(value: object) -> str:
    """With nothing that a terminal would act on."""
    return "".join(c if c.isprintable() else "\ufffd" for c in " ".join(str(value).split()))


def _one_word(value: object) -> str:
    return _one_line(value).replace(" ", "_")


class Format(NamedTuple):
    chunk: Callable[[Annotated], bytes]
    join: Joiner = _between()


FORMATS = {
    "table": Format(_each(_table)),
    "jsonl": Format(_each(_jsonl)),
    "conllu": Format(_each(_conllu)),
    "docbin": Format(docbin_chunk, join_docbins),
    "html": Format(_each(_html), _between(*page.frame())),
    "key": Format(_each(_key)),
}
