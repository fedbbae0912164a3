"""Choose `irad`'s mixture on held-out SemCor documents: python -m spacy_san_wsd.methods.irad.fit"""

import json
from dataclasses import asdict, replace
from itertools import product

import numpy as np
from scipy.optimize import minimize
from tqdm import tqdm

from spacy_san_wsd.methods.batch import Batch, batch_from_corpus
from spacy_san_wsd.methods.irad.lexicon import Lexicon
from spacy_san_wsd.methods.irad.mixed import MIXTURE_FILE, MixedScorer, Mixture, sense_priors
from spacy_san_wsd.methods.knowledge import Knowledge, labelled_senses
from spacy_san_wsd.methods.shares import softmax
from spacy_san_wsd.methods.windows import SCOPES
from spacy_san_wsd.storage.arrays import Bools, Floats
from spacy_san_wsd.thesaurus.load import load_thesaurus

HELD_OUT = range(1, 186, 6)  # Of the documents in which all content words are labelled.
SMOOTHINGS = list(product((10, 30, 100), (300, 1000, 3000)))


def fit(knowledge: Knowledge, documents: list[int]) -> Mixture:
    """Each sentence is also taken as a document of its own, so that short texts count too."""
    corpus = knowledge.corpus.select(documents)
    labels = labelled_senses(corpus, knowledge.thesaurus)
    # The thesaurus's counts come from this corpus, and would otherwise give the answers away.
    seen = np.bincount(labels[labels >= 0], minlength=len(knowledge.counts))
    priors = sense_priors(knowledge, np.maximum(knowledge.counts - seen, 0))
    batch = batch_from_corpus(corpus, knowledge.thesaurus)
    sentences = replace(batch, document_offsets=np.arange(len(batch.sentence_offsets)))
    is_right = batch.candidates.values == labels[batch.starts][batch.owners]
    lexicon = Lexicon.of(knowledge)

    def trial(amounts: tuple[int, int]) -> tuple[float, Mixture]:
        smoothing = dict(zip(SCOPES, map(float, amounts), strict=True))
        scorer = MixedScorer(lexicon, priors, Mixture({}, smoothing))
        evidence = [scorer.evidence(texts) for texts in (batch, sentences)]
        features = [np.column_stack(list(parts.values())) for parts in evidence]
        best = minimize(
            lambda weights: sum(surprise(batch, f @ weights, is_right) for f in features),
            np.ones(len(evidence[0])),
        )
        weights = dict(zip(evidence[0], best.x.round(2).tolist(), strict=True))
        return best.fun, Mixture(weights, smoothing)

    trials = map(trial, tqdm(SMOOTHINGS, "Fitting irad"))
    return min(trials, key=lambda result: result[0])[1]


def surprise(batch: Batch, logits: Floats, is_right: Bools) -> float:
    """The mean negative log of the right senses' shares."""
    return -float(np.log(softmax(batch, logits)[is_right]).mean())


if __name__ == "__main__":
    mixture = fit(Knowledge.of(load_thesaurus()), list(HELD_OUT))
    MIXTURE_FILE.write_text(json.dumps(asdict(mixture), indent=2) + "\n")
    print(mixture)
