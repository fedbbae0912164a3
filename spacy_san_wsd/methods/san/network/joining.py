"""Joining the user's senses to the cached network, in memory."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.network import pulses
from spacy_san_wsd.methods.san.network.edges import outgoing, relation_edges
from spacy_san_wsd.methods.san.network.mentions import GlossWords
from spacy_san_wsd.methods.san.network.network import BYTE_SCALE, Network, NetworkTable, Rows
from spacy_san_wsd.methods.san.network.patterns import overlaps
from spacy_san_wsd.methods.san.network.table import sense_shares
from spacy_san_wsd.methods.san.priors import resting_levels
from spacy_san_wsd.methods.san.vectors import as_bytes, unit_rows
from spacy_san_wsd.storage.arrays import Ragged


def with_user_senses(
    network: Network, table: NetworkTable, knowledge: Knowledge, with_glosses: bool
) -> Network:
    """Activation leaves a user's sense along its hypernyms and its gloss, as from any other."""
    thesaurus, levels = knowledge.thesaurus, resting_levels(knowledge)
    known, size = network.size, len(thesaurus.synsets)
    added = np.arange(known, size)
    sketches = np.zeros((size, table.sketches.shape[1]), np.float32)
    sketches[:known] = table.sketches[:known] / np.float32(BYTE_SCALE)
    relations = relation_edges(thesaurus)[known:]
    mentions = no_links = csr_array((len(added), size), dtype=np.float32)
    specific = np.pad(table.specificity, (0, len(added)), "maximum")

    def settle(mentions: csr_array) -> csr_array:
        edges = outgoing(relations, mentions, specific, no_links)
        sketches[known:] = unit_rows(edges @ sketches)
        return edges

    if with_glosses:
        words = GlossWords.of(thesaurus, levels, range(known, size))
        settle(words.guessed())
        mentions = words.resolved(sketches, added)
    old_edges = (table.edge_weights.astype(np.float32), table.edges.values, table.edges.offsets)
    edges = vstack([csr_array(old_edges, shape=(known, size)), settle(mentions)], format="csr")
    activation = pulses.spread(eye_array(size, dtype=np.float32, format="csr")[known:], edges)
    damping = np.pad(table.damping, (0, len(added)), "median")
    patterns = pulses.pack(pulses.damped(activation, damping))

    synset_rows = np.concatenate([network.synset_rows, added - known + len(table.patterns)])
    changed = np.unique(thesaurus.senses.entry[len(knowledge.base.senses) :])
    entry_rows = np.pad(table.entry_rows, (0, len(thesaurus.entries) - len(table.entry_rows)))
    entry_rows[changed] = len(table.patterns) + len(added) + np.arange(len(changed))
    shares = sense_shares(thesaurus, levels, changed)
    used = np.unique(shares.indices)
    sense_patterns = pulses.as_matrix(Rows(table.patterns, patterns)[synset_rows[used]], size)
    word_patterns = pulses.pack(pulses.blend(shares[:, used], sense_patterns))
    new_sketches = np.vstack([sketches[known:], unit_rows(shares @ sketches)])
    all_patterns = Rows(table.patterns, np.vstack([patterns, word_patterns]))
    senses = thesaurus.entries.senses.take(changed).values
    own_overlaps = np.resize(table.own_overlaps, len(thesaurus.senses))
    own_overlaps[senses] = overlaps(
        all_patterns,
        entry_rows[thesaurus.senses.entry[senses]],
        synset_rows[thesaurus.senses.synset[senses]],
    )
    return replace(
        network,
        patterns=all_patterns,
        own_overlaps=own_overlaps,
        sketches=Rows(table.sketches, as_bytes(new_sketches, BYTE_SCALE)),
        synset_rows=synset_rows,
        entry_rows=entry_rows,
        edges=Ragged(edges.indices, edges.indptr),
        edge_weights=edges.data,
        mentions=table.mentions.followed_by(Ragged(mentions.indices, mentions.indptr)),
    )
