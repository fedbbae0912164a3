"""The `spacy_factories` entry point. Every `Language()` imports it, so it must stay light."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "san_wsd",
    default_config={
        "method": "san",
        "pos": ["NOUN", "VERB", "ADJ", "ADV"],
        "min_score": 0.0,
        "thesaurus": "wordnet",
        "extra_senses": None,
        "expressions": True,
        "lemmas": None,
        "usage": None,
    },
    requires=["token.tag", "token.is_sent_start"],
    assigns=[
        "token._.sense",
        "token._.sense_score",
        "token._.sense_candidates",
        "token._.sense_thesaurus",
        "token._.supersense",
        "token._.synset",
        "token._.word_sense",
        "token._.coarse_sense",
        "token._.coarse_score",
        "doc.spans",
    ],
    default_score_weights={"sense_f": 1.0, "sense_p": None, "sense_r": None},
)
def make_san_wsd(
    nlp: Language,
    name: str,
    # The component checks these itself, with messages that say what to give instead.
    method: Any,
    pos: Any,
    min_score: Any,
    thesaurus: Any,
    extra_senses: Any,
    expressions: Any,
    lemmas: Any,
    usage: Any,
) -> Any:
    from spacy_san_wsd.pipeline.component import SenseDisambiguator

    return SenseDisambiguator(
        nlp,
        name,
        method=method,
        pos=pos,
        min_score=min_score,
        thesaurus=thesaurus,
        extra_senses=extra_senses,
        expressions=expressions,
        lemmas=lemmas,
        usage=usage,
    )
