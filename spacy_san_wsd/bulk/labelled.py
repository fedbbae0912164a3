"""A doc for a text in the evaluation format, which brings its own tokens, lemmas and tags."""

from spacy.tokens import Doc

from spacy_san_wsd.bulk.runner import Runner
from spacy_san_wsd.corpora.corpus import Word
from spacy_san_wsd.corpora.evaluation_xml import corpus_of
from spacy_san_wsd.corpora.tags import TAG_NAMES

_UNIVERSAL = {"CONJ": "CCONJ", "PRT": "PART", ".": "PUNCT"}


def annotate_instances(runner: Runner, sentences: list[list[Word]]) -> Doc:
    """Only the instances get a sense, and it is the one that `evaluate` gives them."""
    words = [word for sentence in sentences for word in sentence]
    doc = Doc(
        runner.nlp.vocab,
        words=[word.text for word in words],
        spaces=[place < len(words) - 1 for place in range(len(words))],
        lemmas=[word.lemma for word in words],
        pos=[_UNIVERSAL.get(TAG_NAMES[word.tag], TAG_NAMES[word.tag]) for word in words],
        sent_starts=[place == 0 for sentence in sentences for place in range(len(sentence))],
    )
    [found] = runner.component.annotate(corpus_of([("", sentences)]))
    runner.component.set_annotations([doc], [[each for each in found if words[each.start].label]])
    return doc
