"""Section 3.2: a vector of weighted terms for each sense of a word."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.methods.irad.terms import DEEPEST_LEVEL, TermIndex
from spacy_san_wsd.methods.windows import WordSenses
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged, ranges

# From base synsets to (which base synset, a synset whose terms it takes, their level).
Expansion = Callable[[TermIndex, Ints], tuple[Ints, Ints, Ints]]

_LEVEL_BITS = DEEPEST_LEVEL.bit_length()


@dataclass(frozen=True, eq=False)
class Vectors:
    """A sparse matrix with a row for each sense and a column for each term."""

    terms: Ragged
    weights: Floats  # Parallel to `terms.values`.
    occurrences: Ints  # Likewise: how many of the synsets in the expansion hold the term.


def level_weight(levels: Ints) -> Floats:
    """A term's weight is inversely proportional to its level."""
    return 1 / levels


def through_definitions(index: TermIndex, synsets: Ints) -> tuple[Ints, Ints, Ints]:
    """A base synset, each sense of the nouns and verbs that define it, and their hypernyms."""
    words = index.glosses.nouns_and_verbs.take(synsets)
    senses = index.thesaurus.entries.senses.take(words.values)
    places, reached, levels = _up_the_taxonomy(index, index.thesaurus.senses.synset[senses.values])
    return (
        np.concatenate([np.arange(len(synsets)), words.owners()[senses.owners()][places]]),
        np.concatenate([synsets, reached]),
        np.concatenate([np.ones(len(synsets), levels.dtype), levels]),
    )


def through_relations(index: TermIndex, synsets: Ints) -> tuple[Ints, Ints, Ints]:
    """Not the paper's: a base synset, its own hypernyms, and at level 2 its other neighbours."""
    rows, reached, levels = _up_the_taxonomy(index, synsets)
    neighbours = index.thesaurus.relations.targets.take(synsets)
    return (
        np.concatenate([rows, neighbours.owners()]),
        np.concatenate([reached, neighbours.values]),
        np.concatenate([levels, np.full(len(neighbours.values), 2, levels.dtype)]),
    )


def _up_the_taxonomy(index: TermIndex, synsets: Ints) -> tuple[Ints, Ints, Ints]:
    offsets = index.lineages.offsets
    lengths = offsets[synsets + 1] - offsets[synsets]
    places = ranges(offsets[synsets], lengths)
    rows = np.repeat(np.arange(len(synsets), dtype=np.int64), lengths)
    return rows, index.lineages.values[places], index.levels[places]


def sense_vectors(index: TermIndex, word: WordSenses, expand: Expansion) -> Vectors:
    """A term is inserted once, with the weight of the lowest level at which it occurs."""
    synsets = index.thesaurus.senses.synset[list(word)]
    rows, reached, levels = expand(index, synsets)
    synset_count, term_count = len(index.lineages), len(index.gloss_counts)
    cells, levels, _ = _lowest_levels(rows * synset_count + reached, levels)
    rows, reached = np.divmod(cells, synset_count)

    terms = index.glosses.terms.take(reached)
    lengths = terms.lengths()
    cells, levels, occurrences = _lowest_levels(
        np.repeat(rows * term_count, lengths) + terms.values, np.repeat(levels, lengths)
    )
    row_starts = np.arange(len(synsets) + 1, dtype=np.int64) * term_count
    offsets = np.searchsorted(cells, row_starts)
    held = cells - np.repeat(row_starts[:-1], offsets[1:] - offsets[:-1])
    return Vectors(Ragged(held, offsets), level_weight(levels), occurrences)


def as_columns(terms: Ints, term_count: int) -> tuple[Ints, Ints]:
    """The distinct terms, and the place of each term among them. It needs no sort."""
    is_held = np.zeros(term_count, bool)
    is_held[terms] = True
    distinct = np.flatnonzero(is_held)
    column_of = np.empty(term_count, np.int32)
    column_of[distinct] = np.arange(len(distinct), dtype=np.int32)
    return distinct, column_of[terms].astype(np.intp)


def named_terms(index: TermIndex, terms: Ints, amounts: Floats) -> dict[str, float]:
    """Each term's amount under a word that has that stem, largest first."""
    order = np.argsort(-amounts, kind="stable")
    return {index.glosses.spellings[terms[at]]: float(amounts[at]) for at in order}


def _lowest_levels(cells: Ints, levels: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct cells in order, with the lowest level of each and how often it occurs."""
    keys = np.sort(cells << _LEVEL_BITS | levels)
    cells = keys >> _LEVEL_BITS
    is_edge = np.ones(len(cells) + 1, bool)
    np.not_equal(cells[1:], cells[:-1], out=is_edge[1:-1])
    edges = np.flatnonzero(is_edge)
    return cells[edges[:-1]], keys[edges[:-1]] & DEEPEST_LEVEL, edges[1:] - edges[:-1]
