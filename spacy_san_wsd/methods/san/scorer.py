"""Mixing the evidence into a score for each candidate, and saying how."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.protocol import Account, Influence
from spacy_san_wsd.methods.san.evidence.protocol import Evidence, Traceable
from spacy_san_wsd.methods.san.network.network import Network
from spacy_san_wsd.methods.san.network.paths import strongest_path
from spacy_san_wsd.methods.san.rivalry import REPEATS, compete, repeats
from spacy_san_wsd.methods.san.scene import Scene
from spacy_san_wsd.storage.arrays import Floats

Weights = Mapping[str, Sequence[float]]  # For each signal, one weight for each part of speech.

WORDS_SHOWN = 5
LEAST_SHOWN = 0.01


class SanScorer:
    """A candidate's activation is a weighted sum of signals, and its score the softmax of that."""

    def __init__(
        self,
        network: Network,
        evidence: Mapping[str, Evidence],
        weights: Weights,
        levels: Floats,
    ) -> None:
        self.network = network
        self.evidence = evidence
        self._weights = weights
        self._levels = levels

    @cached_property
    def _unit_weights(self) -> dict[str, Floats]:
        """(signals, parts of speech) for each kind of evidence."""
        return {
            name: np.array([self._weights[signal] for signal in unit.signals], np.float32)
            for name, unit in self.evidence.items()
        }

    def score(self, batch: Batch) -> Floats:
        scene = Scene(batch, self.network)
        if not len(scene.rivals):
            return np.ones(len(batch))
        return compete(scene, np.sum([part for _, part in self._parts(scene)], axis=0))

    def repeats(self, scene: Scene, first_round: Floats) -> Floats:
        return repeats(scene, first_round, np.log(self._levels[scene.senses]))

    def explain(self, batch: Batch, target: int) -> list[Account]:
        scene = Scene(batch, self.network)
        rivals = scene.rivals_of(target)
        if rivals.start == rivals.stop:
            return [Account({"only_sense": 0.0}, logarithmic=True)]
        parts = {name: part[rivals].tolist() for name, part in self._parts(scene)}
        credit = np.zeros((rivals.stop - rivals.start, len(batch)))
        for name, unit in self.evidence.items():
            if isinstance(unit, Traceable):
                credit += unit.credit(scene, target, self._unit_weights[name][:, scene.pos[target]])
        credit[:, target] = 0
        return [
            Account(
                {name: part[place] for name, part in parts.items()},
                logarithmic=True,
                influences=tuple(self._influences(scene, credit[place], synset)),
            )
            for place, synset in enumerate(scene.synsets[rivals].tolist())
        ]

    def _parts(self, scene: Scene) -> Iterator[tuple[str, Floats]]:
        """What each kind of evidence adds to each rival's activation."""
        pos = scene.pos[scene.owners]
        first_round = scene.batch.fit[scene.rivals].astype(np.float64)
        yield "form", first_round.copy()
        for name, unit in self.evidence.items():
            part = (self._unit_weights[name].take(pos, axis=1) * unit.measure(scene)).sum(axis=0)
            first_round += part
            yield name, part
        if REPEATS in self._weights:
            yield REPEATS, np.take(self._weights[REPEATS], pos) * self.repeats(scene, first_round)

    def _influences(self, scene: Scene, credit: Floats, synset: int) -> Iterator[Influence]:
        """A word that occurs several times is shown once, where it gave most."""
        entries, word = np.unique(scene.entries, return_inverse=True)
        totals = np.bincount(word, credit, len(entries))
        for strongest in np.argsort(-totals, kind="stable")[:WORDS_SHOWN]:
            if totals[strongest] < LEAST_SHOWN:
                return
            uses = np.flatnonzero(word == strongest)
            senses = self.network.thesaurus.entries.senses[entries[strongest]]
            sources = self.network.thesaurus.senses.synset[senses]
            source, path = strongest_path(self.network, sources, self._levels[senses], synset)
            yield Influence(
                int(uses[credit[uses].argmax()]), float(totals[strongest]), source, path
            )
