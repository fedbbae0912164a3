"""A method with its tables loaded: docs in, annotations out."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Method
from spacy_san_wsd.methods.shares import shares
from spacy_san_wsd.pipeline.extensions import Annotation
from spacy_san_wsd.pipeline.targets import TargetFinder, Targets
from spacy_san_wsd.storage.arrays import Floats
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES


class Annotator:
    def __init__(
        self, knowledge: Knowledge, method: Method, pos: Collection[str], min_score: float
    ) -> None:
        self.thesaurus = knowledge.thesaurus
        self.scorer = method.prepare(knowledge)
        self.finder = TargetFinder(knowledge.thesaurus)
        self.min_score = min_score
        self._base = knowledge.base
        self._wanted_pos = np.isin(POS_NAMES, list(pos))
        self._keys = np.array(self.thesaurus.senses.keys.tolist(), object)
        self._supersenses = np.array(self.thesaurus.synsets.supersenses.vocabulary.tolist(), object)

    def annotate(self, docs: Sequence[Doc]) -> list[list[Annotation]]:
        targets = self.finder.find(docs)
        annotations = self.choose(targets, shares(self.scorer, targets.batch))
        return [
            list(filter(None, annotations[start:end]))
            for start, end in pairwise(targets.batch.document_targets.tolist())
        ]

    def choose(self, targets: Targets, scores: Floats) -> list[Annotation | None]:
        """Each target's annotation, or `None` if its part of speech is not wanted."""
        batch, synsets = targets.batch, self.thesaurus.synsets
        ranked = np.lexsort((-scores, batch.owners))
        senses = batch.candidates.values[ranked]
        pairs = tuple(zip(self._keys[senses].tolist(), scores[ranked].tolist(), strict=True))
        best = senses[batch.candidates.offsets[:-1]]
        best_synsets = self.thesaurus.senses.synset[best]
        identities = (self._base.identity, self.thesaurus.identity)
        annotations: list[Annotation | None] = []
        for (first, last), (start, end), tokens, wanted, supersense, is_extra in zip(
            pairwise(batch.candidates.offsets.tolist()),
            targets.spans(),
            targets.tokens(),
            self._wanted_pos[synsets.pos[best_synsets]].tolist(),
            self._supersenses[synsets.supersenses.codes[best_synsets]].tolist(),
            (best >= len(self._base.senses)).tolist(),
            strict=True,
        ):
            sense, score = pairs[first]
            identity = identities[is_extra]
            if score < self.min_score:
                sense, score, supersense, identity = "", 0.0, "", ""
            annotations.append(
                Annotation(
                    start, end, tokens, sense, score, supersense, identity, pairs[first:last]
                )
                if wanted
                else None
            )
        return annotations
