from html import unescape

import pytest
import spacy

from spacy_san_wsd import render
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.viewer.wrapping import soft_breaks

TEXT = "The anglers sat on the bank of the river, where the water ran past the shore."


def test_a_page_is_a_string_that_jupyter_shows_in_a_frame(explain):
    doc, _ = explain(f"<b>{TEXT}", "bank")
    page = render([doc, doc])
    assert page.startswith("<!doctype html>")
    assert page.count('role="button"') == 2 * len(doc.spans["senses"])
    assert "<b>" not in page
    assert unescape(page._repr_html_().split('srcdoc="')[1].split('"')[0]) == page


def test_what_has_no_senses_is_refused():
    with pytest.raises(InputError, match="add_pipe"):
        render(spacy.blank("en")(TEXT))
    with pytest.raises(InputError, match="takes a Doc"):
        render(TEXT)


def test_a_page_says_why_there_is_no_sense(explain):
    doc, explanation = explain(TEXT, "the")
    assert explanation.summary in unescape(render(doc, explanation))


def test_a_score_is_rounded_once(explain):
    doc, _ = explain("A river.", "river")
    doc[1]._.sense_candidates = [(doc[1]._.sense, 0.5246)]
    assert '"52%"' in render(doc)


def test_only_the_doc_that_is_explained_has_the_mark(explain):
    doc, explanation = explain(TEXT, "bank")
    other, _ = explain("The cat slept on the sofa all day.", "cat")
    page = render([other, doc], explanation)
    assert page.count(' explained"') == 1
    assert page.index(' explained"') > page.index("anglers</span>")


LINE = "The anglers sat for hours on the bank of the"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"{LINE}\n{LINE}\nriver.", 2),
        (f"{LINE}\r\nriver.\r\n\r\n{LINE}\r\nriver.", 2),
        (f"{LINE}\n\n{LINE}", 0),
        (f"A title\n{LINE}\nriver.", 1),
        (f"{LINE} river.\n{LINE} lake.", 0),
        (f"- {LINE}\n- {LINE}\n2. {LINE}", 0),
        ("Roses are red\nViolets are blue", 0),
    ],
)
def test_only_wrapped_prose_reflows(text, count):
    assert [text[offset] for offset in soft_breaks(text)] == ["\n"] * count
