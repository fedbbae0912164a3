"""The viewer's page, with an article for each document."""

from collections.abc import Iterator

from spacy_san_wsd.bulk.records import Documents
from spacy_san_wsd.bulk.rows import Part
from spacy_san_wsd.viewer import page


def marked_text(part: Part) -> str:
    _, text, _ = page.article([part.doc])
    return text


def write_html(documents: Documents[str]) -> Iterator[str]:
    page_start, page_end = page.frame()
    yield page_start
    for record, parts in documents:
        start, end = page.article([], str(record.id))
        yield start
        yield from parts
        yield end
    yield page_end
