"""A method with its tables loaded: docs in, annotations out."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.protocol import Method
from spacy_san_wsd.methods.shares import shares
from spacy_san_wsd.pipeline.extensions import Annotation
from spacy_san_wsd.pipeline.finding.finder import TargetFinder
from spacy_san_wsd.pipeline.finding.targets import Target, extent_for
from spacy_san_wsd.storage.arrays import Floats
from spacy_san_wsd.thesaurus.parts_of_speech import POS_NAMES


class Selection(NamedTuple):
    """The settings that say which answers are written. They may change between docs."""

    pos: Collection[str]
    min_score: float


class Annotator:
    def __init__(self, knowledge: Knowledge, nlp: Language, method: Method) -> None:
        self.method = method
        self.thesaurus = knowledge.thesaurus
        self.scorer = method.prepare(knowledge)
        self.finder = TargetFinder(knowledge, nlp)
        self._base = knowledge.base
        self._keys = np.array(self.thesaurus.senses.keys.tolist(), object)
        self._supersenses = np.array(self.thesaurus.synsets.supersenses.vocabulary.tolist(), object)

    def annotate(self, docs: Sequence[Doc], selection: Selection) -> list[list[Annotation]]:
        batch, targets = self.finder.find(docs)
        annotations = self.choose(batch, targets, shares(self.scorer, batch), selection)
        return [
            list(filter(None, annotations[start:end]))
            for start, end in pairwise(batch.document_targets.tolist())
        ]

    def choose(
        self, batch: Batch, targets: Sequence[Target], scores: Floats, selection: Selection
    ) -> list[Annotation | None]:
        """Each target's annotation, or `None` if its part of speech is not wanted."""
        synsets = self.thesaurus.synsets
        ranked = np.lexsort((-scores, batch.owners))
        senses = batch.candidates.values[ranked]
        pairs = tuple(zip(self._keys[senses].tolist(), scores[ranked].tolist(), strict=True))
        best = senses[batch.candidates.offsets[:-1]]
        best_synsets = self.thesaurus.senses.synset[best]
        identities = (self._base.identity, self.thesaurus.identity)
        annotations: list[Annotation | None] = []
        for target, chosen, (first, last), wanted, supersense, is_extra in zip(
            targets,
            best.tolist(),
            pairwise(batch.candidates.offsets.tolist()),
            np.array([name in selection.pos for name in POS_NAMES])[
                synsets.pos[best_synsets]
            ].tolist(),
            self._supersenses[synsets.supersenses.codes[best_synsets]].tolist(),
            (best >= len(self._base.senses)).tolist(),
            strict=True,
        ):
            start, end, tokens = extent_for(target, chosen)
            sense, score = pairs[first]
            identity = identities[is_extra]
            if score < selection.min_score:
                sense, score, supersense, identity = "", 0.0, "", ""
            annotations.append(
                Annotation(
                    start, end, tokens, sense, score, supersense, identity, pairs[first:last]
                )
                if wanted
                else None
            )
        return annotations
