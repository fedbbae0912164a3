"""The user's senses in running text. The senses and sentences are model-labelled."""

import json
from pathlib import Path

import pytest
import spacy

DATA = Path(__file__).parents[1] / "data"


def share_right(method):
    """For sentences in the added meaning, and for those in an old one."""
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe(
        "san_wsd", config={"method": method, "extra_senses": str(DATA / "extra-senses.jsonl")}
    )
    right = {"new": [], "old": []}
    for line in (DATA / "extra-sense-uses.jsonl").read_text().splitlines():
        case = json.loads(line)
        for meaning, outcomes in right.items():
            for doc in nlp.pipe(case[meaning]):
                sense = next(t._.sense for t in doc if t.lower_.startswith(case["word"]))
                outcomes.append(bool(sense) and (sense == case["id"]) == (meaning == "new"))
    return [sum(outcomes) / len(outcomes) for outcomes in right.values()]


@pytest.mark.parametrize("method", ["san", "san_wordnet"])
def test_an_added_sense_wins_in_its_own_context_and_loses_elsewhere(method):
    new, old = share_right(method)
    assert new >= 0.9
    assert old >= 0.95
