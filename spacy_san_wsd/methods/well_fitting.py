"""The papers assume that each word's lemma and tag are given. On raw text they are in doubt."""

from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

import numpy as np

from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.probabilities import probabilities
from spacy_san_wsd.methods.protocol import Account, Explainer, Scorer
from spacy_san_wsd.storage.arrays import Bools, Floats, Ints, Ragged


class _ExplainingScorer(Scorer, Explainer, Protocol): ...


Inner = TypeVar("Inner", bound=_ExplainingScorer)


@dataclass(frozen=True, eq=False)
class WellFitting(Generic[Inner]):
    """Shows a scorer that cannot weigh `Batch.fit` only each target's likeliest entry."""

    inner: Inner
    entries: Ints  # Each sense's.

    def score(self, batch: Batch) -> Floats:
        narrowed, kept = _narrowed(batch, self.entries)
        scores = np.zeros(len(kept))
        scores[kept] = probabilities(self.inner, narrowed)
        return scores

    def explain(self, batch: Batch, target: int) -> list[Account]:
        narrowed, kept = _narrowed(batch, self.entries)
        accounts = self.inner.explain(narrowed, target)
        is_kept = kept[batch.candidates.span(target)]
        if len(accounts) == 1 < len(is_kept):
            accounts = [Account({"form": 1.0})]
        elif not any(sum(account.parts.values()) for account in accounts):
            accounts = [Account({"equal share, for want of evidence": 1.0}) for _ in accounts]
        return [
            accounts.pop(0) if fits else Account({"ruled out by form or tag": 0.0})
            for fits in is_kept
        ]


def _narrowed(batch: Batch, entries: Ints) -> tuple[Batch, Bools]:
    own = entries[batch.candidates.values]
    kept = own == own[batch.candidates.offsets[:-1]][batch.owners]
    candidates = Ragged.grouped(batch.owners[kept], batch.candidates.values[kept], len(batch))
    return replace(batch, candidates=candidates, fit=batch.fit[kept]), kept
