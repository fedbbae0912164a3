"""Gloss links: from a synset to the senses that its definition and examples use."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from spacy_san_wsd.methods.san.matrices import as_shares, matrix, strongest
from spacy_san_wsd.methods.san.vectors import paired_dots
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged
from spacy_san_wsd.thesaurus.forms import entries_in_any_pos
from spacy_san_wsd.thesaurus.glosses import FUNCTION_WORDS, tokenise
from spacy_san_wsd.thesaurus.tables import Thesaurus

SENSES_GUESSED = 2
SENSES_CONSIDERED = 10
COUNT_WEIGHT = 0.8
CLOSENESS_WEIGHT = 10
LEAST_SHARE = 0.15


@dataclass(frozen=True, eq=False)
class GlossWords:
    uses: csr_array  # (glosses, words) 1 where the gloss has the word.
    meanings: csr_array  # (words, synsets) How common each of the word's senses is.

    @classmethod
    def of(cls, thesaurus: Thesaurus, levels: Floats, synsets: range) -> "GlossWords":
        texts = thesaurus.synsets
        words, glosses = tokenise([f"{texts.definitions[s]} {texts.examples[s]}" for s in synsets])
        entries = Ragged.of([_entries(thesaurus, word) for word in words])
        senses = thesaurus.entries.senses.take(entries.values)
        uses = matrix(1, glosses.owners(), glosses.values, (len(glosses), len(words)))
        uses.data[:] = 1
        meanings = matrix(
            levels[senses.values],
            entries.owners()[senses.owners()],
            thesaurus.senses.synset[senses.values],
            (len(words), len(texts)),
        )
        return cls(uses, strongest(meanings, SENSES_CONSIDERED))

    def guessed(self) -> csr_array:
        """(glosses, synsets) Each word links to its most common senses."""
        return self.uses @ as_shares(strongest(self.meanings, SENSES_GUESSED))

    def resolved(self, sketches: Floats, synsets: Ints) -> csr_array:
        """Each word links to the senses that lie near the gloss's own synset in the network."""
        options = Ragged(np.arange(self.meanings.nnz), self.meanings.indptr).take(self.uses.indices)
        use = options.owners()
        gloss = Ragged(self.uses.indices, self.uses.indptr).owners()[use]
        meaning = self.meanings.indices[options.values]
        closeness = paired_dots(sketches, meaning, sketches, synsets[gloss])
        odds = self.meanings.data[options.values] ** COUNT_WEIGHT
        odds *= np.exp(CLOSENESS_WEIGHT * closeness)
        shares = odds / np.bincount(use, odds)[use]
        kept = (shares > LEAST_SHARE) & (meaning != synsets[gloss])
        shape = (len(synsets), self.meanings.shape[1])
        return matrix(shares[kept], gloss[kept], meaning[kept], shape)


def _entries(thesaurus: Thesaurus, word: str) -> list[int]:
    if word in FUNCTION_WORDS or len(word) < 2:
        return []
    return entries_in_any_pos(thesaurus, word)
