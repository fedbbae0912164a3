import math

import pytest

from spacy_san_wsd.errors import InputError
from tests.pipeline.samples import TEXTS


def explain(nlp, text, word):
    token = next(token for token in nlp(text) if token.text == word)
    return nlp.get_pipe("san_wsd").explain(token)


@pytest.mark.parametrize("method", ["san", "irad", "san_paper", "first_sense"])
def test_the_parts_add_up_to_the_score_that_was_used(plain, method):
    component = plain.create_pipe("san_wsd", config={"method": method})
    for token in component(plain(TEXTS[2])):
        explanation = component.explain(token)
        candidates = explanation.candidates
        assert explanation.sense == token._.sense
        assert bool(explanation.reason) != bool(token._.sense)
        assert [(each.sense, each.score) for each in candidates] == token._.sense_candidates
        totals = [math.exp(c.total) if c.logarithmic else c.total for c in candidates]
        if len(candidates) > 1:
            shares = [total / sum(totals) for total in totals]
            assert shares == pytest.approx([each.score for each in candidates], abs=1e-5)


def test_context_words_have_their_place_and_a_path_to_the_sense(nlp):
    doc = nlp("\n\nShe fished from the muddy\nbank of the river.")
    explanation = nlp.get_pipe("san_wsd").explain(doc[7])
    best = explanation.candidates[0]
    assert "river" in [word.text for word in best.context]
    assert all(doc[word.start : word.end].text == word.text for word in best.context)
    paths = [word.path for word in best.context if word.path]
    assert paths
    assert all(path[-1].synset == best.synset for path in paths)
    for shown in (best.sense, best.synset.definition, "'river'", f"-{paths[0][0].relation}->"):
        assert shown in str(explanation)


def test_irad_shows_shared_terms(plain):
    component = plain.create_pipe("san_wsd", config={"method": "irad_paper"})
    explanation = component.explain(plain("The bank lends money for a mortgage.")[1])
    assert explanation.candidates[0].terms
    assert "shared terms: " in str(explanation)


def test_any_token_of_an_expression_explains_all_of_it(nlp):
    explanation = explain(nlp, "She turned the lamp off.", "off")
    assert (explanation.text, explanation.tokens) == ("turned off", (1, 4))


@pytest.mark.parametrize(
    ("text", "word", "reason"),
    [
        ("The dog has left.", "The", "function word"),
        ("The dog has left.", "has", "auxiliary"),
        ("It weighs 37.5 kilograms.", "37.5", "figure"),
        ("Apple reported profits.", "Apple", "name"),
        ("The kubelet failed.", "kubelet", "extra_senses"),
        ("One\nTwo", "\n", "white space"),
        ("She looked at the clock.", "at", "function word"),
    ],
)
def test_why_a_token_has_no_sense(nlp, text, word, reason):
    explanation = explain(nlp, text, word)
    assert explanation.sense == ""
    assert reason in str(explanation)


def test_why_a_setting_left_a_word_out(plain):
    component = plain.create_pipe("san_wsd", config={"pos": ["NOUN"], "min_score": 1.0})
    doc = plain("The bank closed.")
    assert "`min_score`" in component.explain(doc[1]).reason
    assert "`pos`" in component.explain(doc[2]).reason


def test_a_span_is_refused(nlp):
    with pytest.raises(InputError, match="one token"):
        nlp.get_pipe("san_wsd").explain(nlp("A dog.")[:2])
