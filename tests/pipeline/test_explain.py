import json
import math
from dataclasses import asdict
from pathlib import Path

import pytest

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.methods.names import METHODS, method_named
from spacy_san_wsd.methods.protocol import Account
from spacy_san_wsd.pipeline import wording
from spacy_san_wsd.pipeline.comparison import compare
from spacy_san_wsd.pipeline.explanation import Candidate, Factor
from spacy_san_wsd.pipeline.summary import summarise

LOANS = "The bank raised the interest on its loans and mortgages."
STORY = f"{LOANS} Apple turned the lights off, and we ate ice cream on the bank."
CRANES = (
    "A crane hoisted the machine. The crane and the geese flew off. One bird was a crane. "
    "The cranes lifted steel, and a goose watched the crane."
)


def explain(nlp, text, word, **config):
    component = nlp.create_pipe("san_wsd", config=config) if config else nlp.get_pipe("san_wsd")
    return component.explain(next(token for token in nlp(text) if token.text == word))


# The encoder's tables take minutes to build, and it explains itself with the default's code.
@pytest.fixture(
    scope="module",
    params=[pytest.param(n, marks=[pytest.mark.heavy] * (n == "san_encoder")) for n in METHODS],
)
def explained(request, plain):
    """Each token of a text with its explanation, under each method."""
    config, text = {"method": request.param}, STORY
    if request.param == "san_encoder":  # Encoding all of WordNet would take minutes.
        method_named("san_encoder").download()
        config["thesaurus"], text = str(Path(__file__).parents[1] / "data" / "birds.xml"), CRANES
    component = plain.create_pipe("san_wsd", config=config)
    return [(token, component.explain(token)) for token in component(plain(text))]


def test_the_parts_add_up_to_the_score_that_was_used(explained):
    for token, explanation in explained:
        candidates = explanation.candidates
        assert explanation.sense == token._.sense
        assert bool(explanation.reason) != bool(token._.sense)
        if token._.sense:
            assert [(each.sense, each.score) for each in candidates] == token._.sense_candidates
        totals = [math.exp(c.total) if c.logarithmic else c.total for c in candidates]
        scores = [each.score for each in candidates]
        assert [total / sum(totals) for total in totals] == pytest.approx(
            [score / sum(scores) for score in scores], abs=1e-5
        )


def test_the_factors_add_up_to_the_margin_between_the_scores(explained):
    compared = [each for _, each in explained if each.comparison]
    assert len(compared) > 5
    for explanation in compared:
        comparison, best = explanation.comparison, explanation.candidates[0]
        ahead, behind = comparison.leader.score, comparison.runner_up.score
        assert sum(factor.amount for factor in comparison.factors) == pytest.approx(
            comparison.margin, abs=0.005 * comparison.largest
        )
        if comparison.logarithmic:
            assert comparison.margin == pytest.approx(math.log(ahead / behind), abs=1e-4)
        else:
            assert comparison.margin / best.total == pytest.approx(1 - behind / ahead, abs=1e-5)
        assert ahead >= behind


def test_each_context_word_is_in_the_text(explained):
    for token, explanation in explained:
        doc = token.doc
        for word in (word for each in explanation.candidates for word in each.context):
            assert word.text.startswith(doc[word.start : word.end].text)
        for factor in explanation.comparison.factors if explanation.comparison else ():
            assert {doc[i].lower_ for i in factor.tokens} <= {*factor.label.lower().split()}
            assert not {*factor.tokens} & {*explanation.tokens}
        if explanation.candidates:
            assert "".join(piece.text for piece in explanation.sentence) == token.sent.text
            own = [piece.text for piece in explanation.sentence if piece.role == "word"]
            assert " ".join(own) == explanation.text


def test_each_has_a_summary_in_its_text_and_its_json(explained):
    for _, explanation in explained:
        assert explanation.summary.startswith(f"“{explanation.text}” ")
        assert explanation.summary in str(explanation)
        assert json.loads(json.dumps(asdict(explanation)))["summary"] == explanation.summary


@pytest.mark.parametrize("method", ["san", "san_wordnet", "irad", "irad_paper"])
def test_what_the_words_gave_is_credited_to_them(plain, method):
    """Nothing of a part that only context words feed is left over."""
    factors = explain(plain, STORY, "interest", method=method).comparison.factors
    of_words = ["sentence", "document", "neighbours", "topics", "clues", "shared terms"]
    assert not {factor.label for factor in factors} & set(map(wording.part_label, of_words))
    assert any(factor.tokens for factor in factors)


def test_the_summary_names_the_words_that_decided(nlp):
    explanation = explain(nlp, LOANS, "interest")
    assert "means ‘a fixed charge for borrowing money’" in explanation.summary
    assert "mainly because of “loans”" in explanation.summary
    assert ("loans", "for") in [(piece.text, piece.role) for piece in explanation.sentence]


def test_a_path_has_only_what_activation_carried(plain):
    best = explain(plain, LOANS, "interest", method="san").candidates[0]
    assert all(0 < word.carried < word.amount for word in best.paths)
    assert len(best.paths) == 3
    no_spreading = {"@misc": "san_wsd.san.v1", "without": ["sentence", "document"]}
    best = explain(plain, LOANS, "interest", method=no_spreading).candidates[0]
    assert best.context
    assert best.paths == []


def test_the_paper_network_shows_small_amounts_as_they_are(plain):
    explanation = explain(plain, LOANS, "interest", method="san_paper")
    assert "because of activation from the word itself" in explanation.summary
    amounts = [line.split()[-1] for line in str(explanation).splitlines() if "” sent" in line]
    assert amounts
    assert all(0 < float(amount) < 0.001 for amount in amounts)


@pytest.mark.parametrize("method", ["san_paper", "irad_paper", "pagerank"])
def test_a_tie_is_called_a_tie(plain, method):
    explanation = explain(plain, "The anchovies.", "anchovies", method=method)
    assert explanation.comparison.is_tie
    assert "it ties with" in explanation.summary


@pytest.mark.parametrize("method", ["san", "san_paper", "irad"])
def test_a_lone_candidate_is_called_the_only_one(plain, method):
    assert "the only sense" in explain(plain, "A river.", "river", method=method).summary


def test_no_sense_may_lead(nlp):
    comparison = explain(nlp, "Apple reported profits.", "Apple").comparison
    assert (comparison.leader.sense, comparison.runner_up.sense[:6]) == ("", "apple%")


@pytest.mark.parametrize(
    ("parts", "by_word", "why"),
    [
        ({"counts": 1}, {0: -0.2}, "it is the more usual sense; the context slightly favours"),
        ({"counts": 1}, {0: -0.8}, "usual sense, although the other gets more from “w0”."),
        ({"counts": -1}, {0: 1, 1: 1.5}, "of “w1” and “w0”, although the other is the more usual"),
        ({"counts": 1}, {0: 3, 1: -3}, "because it is the more usual sense."),
        ({}, dict.fromkeys(range(20), 1), "because of many words, such as “w0”, “w1” and “w2”."),
        ({"usage": 1}, {}, "because of what you taught it."),
        ({"moon_phase": 1}, {}, "because of moon phase."),
    ],
)
def test_the_summary_follows_the_amounts(nlp, parts, by_word, why):
    synset, total = nlp("A river.")[1]._.synset, sum([*parts.values(), *by_word.values()])
    accounts = [Account({"all": total}, by_word=by_word, untraced=parts), Account({"all": 0})]
    candidates = [Candidate("a", 0.7, synset, {}), Candidate("b", 0.3, synset, {})]
    comparison = compare(candidates, accounts, True, lambda word: Factor(f"w{word}", 0, (word,)))
    assert why in summarise("it", "", candidates, comparison)


def test_context_words_have_their_place_and_a_path_to_the_sense(nlp):
    doc = nlp("\n\nShe fished from the muddy\nbank of the river.")
    explanation = nlp.get_pipe("san_wsd").explain(doc[7])
    best = explanation.candidates[0]
    assert "river" in [word.text for word in best.context]
    assert all(doc[word.start : word.end].text == word.text for word in best.context)
    paths = [word.path for word in best.context if word.path]
    assert paths
    assert all(path[-1].synset == best.synset for path in paths)
    stops = explanation.stops(best.paths[0])
    assert (stops[0].sense, stops[-1].sense) == ("river%1:17:00::", best.sense)
    assert f"{stops[-1].relation} {best.sense} ‘{stops[-1].meaning}’" in str(explanation)


def test_irad_shows_shared_terms(plain):
    component = plain.create_pipe("san_wsd", config={"method": "irad_paper"})
    explanation = component.explain(plain("The bank lends money for a mortgage.")[1])
    assert explanation.candidates[0].terms
    assert "shares with the context's definitions" in str(explanation)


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
