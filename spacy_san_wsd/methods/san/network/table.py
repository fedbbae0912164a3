"""Building the network once for a thesaurus."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from spacy_san_wsd.methods.san.matrices import as_shares, matrix
from spacy_san_wsd.methods.san.network import pulses
from spacy_san_wsd.methods.san.network.edges import outgoing, relation_edges, specificity
from spacy_san_wsd.methods.san.network.mentions import GlossWords
from spacy_san_wsd.methods.san.network.network import BYTE_SCALE, NetworkTable
from spacy_san_wsd.methods.san.network.patterns import overlaps
from spacy_san_wsd.methods.san.network.sketches import sketch
from spacy_san_wsd.methods.san.priors import rarity, smoothed_counts
from spacy_san_wsd.methods.san.vectors import as_bytes, unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged
from spacy_san_wsd.thesaurus.tables import Thesaurus


def build_network(thesaurus: Thesaurus, counts: Ints, with_glosses: bool) -> NetworkTable:
    levels = smoothed_counts(thesaurus, counts)
    size = len(thesaurus.synsets)
    relations = relation_edges(thesaurus)

    def edges_with(mentions: csr_array) -> csr_array:
        return outgoing(relations, mentions, specificity(mentions), mentions.T.tocsr())

    mentions = csr_array((size, size), dtype=np.float32)
    if with_glosses:
        # A first network, with guessed gloss links, chooses the senses for the real ones.
        words = GlossWords.of(thesaurus, levels, range(size))
        mentions = words.resolved(sketch(edges_with(words.guessed())), np.arange(size))
    edges = edges_with(mentions)

    ambiguous = np.flatnonzero(thesaurus.entries.senses.lengths() > 1)
    entry_rows = thesaurus.senses.synset[thesaurus.entries.senses.firsts()]
    entry_rows[ambiguous] = size + np.arange(len(ambiguous))
    words_to_senses = sense_shares(thesaurus, levels, ambiguous)

    sketches = sketch(edges)
    sketches = np.vstack([sketches, unit_rows(words_to_senses @ sketches)])
    uses = np.bincount(thesaurus.senses.entry, counts) + 0.01
    row_weights = np.bincount(entry_rows, uses * rarity(thesaurus, counts), len(sketches))
    common_sketch = (row_weights / row_weights.sum()).astype(np.float32) @ sketches
    patterns = pulses.spread(eye_array(size, dtype=np.float32, format="csr"), edges)
    damping = pulses.hub_damping(patterns)
    patterns = pulses.damped(patterns, damping)
    packed = np.vstack(
        [pulses.pack(patterns), pulses.pack(pulses.blend(words_to_senses, patterns))]
    )
    return NetworkTable(
        packed,
        as_bytes(sketches, BYTE_SCALE),
        common_sketch,
        entry_rows,
        overlaps(packed, entry_rows[thesaurus.senses.entry], thesaurus.senses.synset),
        Ragged(edges.indices, edges.indptr),
        edges.data.astype(np.float16),
        Ragged(mentions.indices, mentions.indptr),
        specificity(mentions),
        damping,
    )


def sense_shares(thesaurus: Thesaurus, levels: Floats, entries: Ints) -> csr_array:
    """(entries, synsets) The edges from word nodes to their senses."""
    senses = thesaurus.entries.senses.take(entries)
    synsets = thesaurus.senses.synset[senses.values]
    shape = (len(entries), len(thesaurus.synsets))
    return as_shares(matrix(levels[senses.values], senses.owners(), synsets, shape))
