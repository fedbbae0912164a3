"""The formats that give each sense a line: the table for reading, and the key file."""

from collections.abc import Iterator

from spacy_san_wsd.bulk.records import Documents
from spacy_san_wsd.bulk.rows import Row


def write_table(documents: Documents[list[Row]]) -> Iterator[str]:
    for record, parts in documents:
        yield f"# {one_line(record.id)}\n"
        for rows in parts:
            words = [one_line(row.text) for row in rows]
            word_width = max(map(len, words), default=0)
            sense_width = max((len(row.sense) for row in rows), default=0)
            yield "".join(
                f"{word:<{word_width}}  {row.sense:<{sense_width}}  {row.score:.2f}  "
                f"{row.definition}\n"
                for word, row in zip(words, rows, strict=True)
            )
        yield "\n"


def write_key(documents: Documents[list[Row]]) -> Iterator[str]:
    for record, parts in documents:
        name = one_word(record.id)
        instances = {start: word.label for start, word in record.words()}
        for rows in parts:
            yield "".join(
                f"{instances.get(row.start) or f'{name}:{row.start}-{row.end}'} {row.sense}\n"
                for row in rows
            )


def one_line(value: object) -> str:
    """With nothing that a terminal would act on."""
    return "".join(c if c.isprintable() else "\ufffd" for c in " ".join(str(value).split()))


def one_word(value: object) -> str:
    return one_line(value).replace(" ", "_")
