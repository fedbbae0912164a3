from html import unescape
from itertools import combinations

import pytest
import spacy

from spacy_san_wsd import render
from spacy_san_wsd.errors import InputError
from spacy_san_wsd.viewer.drawing import NODE_HEIGHT, NODE_WIDTH, draw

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


@pytest.mark.parametrize("method", ["san", "san_paper"])
def test_the_network_runs_from_the_context_to_the_winner(explain, method):
    _, explanation = explain(TEXT, "bank", method=method)
    roots, strongest = draw(explanation).candidates, explanation.candidates[0].context[0]
    assert (roots[0].kind, roots[0].name) == ("winner", explanation.sense)
    node = roots[0]
    for link in reversed(strongest.path):
        node = next(iter(node.sources.values()))
        assert node.relation == link.relation
    assert next(iter(node.sources.values())).name == strongest.text
    for a, b in combinations([node for root in roots for node in root.tree()], 2):
        assert abs(a.x - b.x) > NODE_WIDTH or abs(a.y - b.y) > NODE_HEIGHT


def test_irad_draws_its_shared_terms(explain):
    _, explanation = explain(TEXT, "bank", method="irad_paper")
    terms = {node.name for node in draw(explanation).candidates[0].tree() if node.kind == "term"}
    assert terms & explanation.candidates[0].terms.keys()


def test_a_page_says_why_there_is_no_sense_or_no_network(explain):
    doc, explanation = explain(TEXT, "the")
    assert explanation.reason in unescape(render(doc, explanation))
    assert "no network to draw" in render(*explain("A river.", "river"))
