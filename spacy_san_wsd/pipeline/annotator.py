"""A method with its tables loaded: docs in, annotations out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.candidates.finder import TargetFinder
from spacy_san_wsd.candidates.targets import Target, targets_of_words
from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.methods.batch import Batch, batch_from_corpus
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.probabilities import probabilities, winners
from spacy_san_wsd.methods.protocol import Method
from spacy_san_wsd.pipeline.extensions import Annotation
from spacy_san_wsd.storage.arrays import Floats
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES


class Selection(NamedTuple):
    """The settings that say which answers are written. They may change between docs."""

    pos: Collection[str]
    min_score: float


@dataclass(frozen=True, eq=False)
class Analysis:
    """Some docs' targets, with the probability of each candidate."""

    batch: Batch
    targets: Sequence[Target]  # Each covers the tokens that its best candidate does.
    probabilities: Floats


class Annotator:
    def __init__(self, knowledge: Knowledge, nlp: Language, method: Method) -> None:
        self.method = method
        self.thesaurus = knowledge.thesaurus
        self.scorer = method.prepare(knowledge)
        self.finder = TargetFinder(knowledge, nlp)
        self._knowledge = knowledge
        self._keys = np.array(self.thesaurus.senses.keys.tolist(), object)
        self._supersenses = np.array(self.thesaurus.synsets.supersenses.vocabulary.tolist(), object)

    def analyse(self, text: Sequence[Doc] | Corpus) -> Analysis:
        """A corpus brings its own lemmas and tags, so nothing needs to be found in it."""
        if isinstance(text, Corpus):
            batch = batch_from_corpus(text, self.thesaurus)
            targets = targets_of_words(batch)
        else:
            batch, targets = self.finder.find(text)
        scores = probabilities(self.scorer, batch)
        best = batch.candidates.values[winners(batch, scores)].tolist()
        return Analysis(batch, list(map(Target.narrowed_to, targets, best)), scores)

    def annotations(self, analysis: Analysis, selection: Selection) -> list[list[Annotation]]:
        """For each doc, those of the wanted parts of speech."""
        batch, scores, synsets = analysis.batch, analysis.probabilities, self.thesaurus.synsets
        ranked = np.lexsort((-scores, batch.owners))
        senses = batch.candidates.values[ranked]
        pairs = tuple(zip(self._keys[senses].tolist(), scores[ranked].tolist(), strict=True))
        best = senses[batch.candidates.offsets[:-1]]
        best_synsets = self.thesaurus.senses.synset[best]
        is_wanted = np.array([name in selection.pos for name in POS_NAMES])
        by_doc: list[list[Annotation]] = [[] for _ in batch.document_offsets[1:]]
        for target, doc, (first, last), wanted, supersense, identity in zip(
            analysis.targets,
            batch.documents.tolist(),
            pairwise(batch.candidates.offsets.tolist()),
            is_wanted[synsets.pos[best_synsets]].tolist(),
            self._supersenses[synsets.supersenses.codes[best_synsets]].tolist(),
            self._knowledge.identities(best),
            strict=True,
        ):
            sense, score = pairs[first]
            if score < selection.min_score:
                sense, score, supersense, identity = "", 0.0, "", ""
            if wanted:
                tokens, end, candidates = target.tokens, target.span_end, pairs[first:last]
                by_doc[doc].append(
                    Annotation(
                        tokens[0], end, tokens, sense, score, supersense, identity, candidates
                    )
                )
        return by_doc
