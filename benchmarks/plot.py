"""The README's plot of accuracy against speed."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.measuring import Measurement, evaluation_set
from benchmarks.speed import lesk_on_documents, on_documents
from spacy_san_wsd.evaluation.answers import answer, keys_of
from spacy_san_wsd.evaluation.keys import Keys
from spacy_san_wsd.evaluation.scores import score
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.names import method_named
from spacy_san_wsd.thesaurus.load import load_thesaurus
from spacy_san_wsd.thesaurus.parts_of_speech import POS_LETTERS

FILE = Path("docs/images/accuracy-and-speed.png")
LESK = "nltk.wsd.lesk"
METHODS = ("san_encoder", "san", "san_wordnet", "irad", "first_sense", "san_paper", "irad_paper")


def measure() -> Iterator[Measurement]:
    data, knowledge = evaluation_set(), Knowledge.of(load_thesaurus())
    answers = {LESK: _lesk_answers()}
    times = {LESK: lesk_on_documents()[0]}
    for name in METHODS:
        scorer = method_named(name).prepare(knowledge)
        answers[name] = keys_of(answer(data.corpus, knowledge.thesaurus, scorer))
        times[name] = on_documents(name)
    accuracy = {name: 100 * score(data.gold, keys).f1.value for name, keys in answers.items()}
    _draw(times, accuracy)
    yield Measurement(f"`{LESK}`, F1 on ALL", accuracy[LESK])
    yield from (
        Measurement(f"`{name}` over spaCy's time, documents", times[name]) for name in times
    )


def _lesk_answers() -> Keys:
    from nltk.wsd import lesk

    corpus = evaluation_set().corpus
    words, keys = corpus.words.tolist(), {}
    for start, end in pairwise(corpus.sentence_offsets.tolist()):
        for word in range(start, end):
            if instance := corpus.labels[word]:
                lemma = corpus.lemmas[word]
                synset = lesk(words[start:end], lemma, POS_LETTERS[corpus.tags[word]])
                lemmas = synset.lemmas() if synset else []
                if own := [each.key() for each in lemmas if each.name().lower() == lemma]:
                    keys[instance] = (own[0],)
    return keys


def _draw(times: dict[str, float], accuracy: dict[str, float]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, ratio in times.items():
        point = (ratio, accuracy[name])
        axes.scatter(*point, color="#777777" if name == LESK else "#1f5fa8", zorder=2)
        axes.annotate(name, point, (6, -3), textcoords="offset points")
    axes.set(xscale="log", xlabel="CPU time added, over en_core_web_sm's own", ylabel="F1 on ALL")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlim(right=max(times.values()) * 2.5)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(FILE, dpi=110)
