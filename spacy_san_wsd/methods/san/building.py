"""Building the network for a thesaurus, and joining the user's senses to it."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.activation import as_matrix, blend, damped, hub_damping, pack, spread
from spacy_san_wsd.methods.san.embeddings import node_embeddings
from spacy_san_wsd.methods.san.graph import GlossWords, outgoing, relation_edges, specificity
from spacy_san_wsd.methods.san.network import BYTE_SCALE, NetworkTable, overlaps
from spacy_san_wsd.methods.san.priors import idf, parents, sense_priors
from spacy_san_wsd.methods.san.slots import ancestors_at_kind_depth
from spacy_san_wsd.methods.san.sparse import matrix, normalised
from spacy_san_wsd.methods.san.vectors import as_bytes, unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints, Ragged, Rows
from spacy_san_wsd.thesaurus.tables import Thesaurus


def build_network(knowledge: Knowledge, with_glosses: bool) -> NetworkTable:
    thesaurus, priors = knowledge.thesaurus, sense_priors(knowledge)
    size = len(thesaurus.synsets)
    relations = relation_edges(thesaurus)

    def edges_with(mentions: csr_array) -> csr_array:
        return outgoing(relations, mentions, specificity(mentions), mentions.T.tocsr())

    mentions = csr_array((size, size), dtype=np.float32)
    if with_glosses:
        # A first network, with guessed gloss links, chooses the senses for the real ones.
        words = GlossWords.of(thesaurus, priors, range(size))
        mentions = words.resolved(node_embeddings(edges_with(words.guessed())), np.arange(size))
    edges = edges_with(mentions)

    ambiguous = np.flatnonzero(thesaurus.entries.senses.lengths() > 1)
    entry_rows = thesaurus.senses.synset[thesaurus.entries.senses.firsts()]
    entry_rows[ambiguous] = size + np.arange(len(ambiguous))
    word_edges = _word_edges(thesaurus, priors, ambiguous)

    embeddings = node_embeddings(edges)
    embeddings = np.vstack([embeddings, unit_rows(word_edges @ embeddings)])
    uses = np.bincount(thesaurus.senses.entry, knowledge.counts) + 0.01
    row_weights = np.bincount(entry_rows, uses * idf(knowledge), len(embeddings))
    activations = spread(eye_array(size, dtype=np.float32, format="csr"), edges)
    damping = hub_damping(activations)
    activations = damped(activations, damping)
    packed = np.vstack([pack(activations), pack(blend(word_edges, activations))])
    return NetworkTable(
        activations=Rows.of(packed),
        embeddings=Rows.of(as_bytes(embeddings, BYTE_SCALE)),
        mean_embedding=(row_weights / row_weights.sum()).astype(np.float32) @ embeddings,
        synset_rows=np.arange(size),
        entry_rows=entry_rows,
        parents=parents(thesaurus).astype(np.int32),
        kinds=ancestors_at_kind_depth(thesaurus),
        own_overlaps=overlaps(packed, entry_rows[thesaurus.senses.entry], thesaurus.senses.synset),
        edges=Ragged(edges.indices, edges.indptr),
        edge_weights=edges.data.astype(np.float16),
        mentions=Ragged(mentions.indices, mentions.indptr),
        specificity=specificity(mentions),
        damping=damping,
    )


def with_user_senses(table: NetworkTable, knowledge: Knowledge, with_glosses: bool) -> NetworkTable:
    """Activation leaves a user's sense along its hypernyms and its gloss, as from any other."""
    thesaurus, priors, added = knowledge.thesaurus, sense_priors(knowledge), knowledge.user_synsets
    known, size = added.start, added.stop
    embeddings = np.pad(
        table.embeddings.mapped[:known] / np.float32(BYTE_SCALE), ((0, len(added)), (0, 0))
    )
    relations = relation_edges(thesaurus)[known:]
    mentions = no_links = csr_array((len(added), size), dtype=np.float32)
    specific = np.pad(table.specificity, (0, len(added)), "maximum")

    def settle(mentions: csr_array) -> csr_array:
        edges = outgoing(relations, mentions, specific, no_links)
        embeddings[known:] = unit_rows(edges @ embeddings)
        return edges

    if with_glosses:
        words = GlossWords.of(thesaurus, priors, added)
        settle(words.guessed())
        mentions = words.resolved(embeddings, np.arange(known, size))
    edges = vstack([edge_matrix(table, size), settle(mentions)], format="csr")
    reached = spread(eye_array(size, dtype=np.float32, format="csr")[known:], edges)
    damping = np.pad(table.damping, (0, len(added)), "median")
    activations = table.activations.followed_by(pack(damped(reached, damping)))
    synset_rows = np.append(table.synset_rows, np.arange(len(table.activations), len(activations)))

    changed = np.unique(thesaurus.senses.entry[knowledge.user_senses.start :])
    entry_rows = np.pad(table.entry_rows, (0, len(knowledge.user_entries)))
    entry_rows[changed] = len(activations) + np.arange(len(changed))
    word_edges = _word_edges(thesaurus, priors, changed)
    used = np.unique(word_edges.indices)
    of_senses = as_matrix(activations[synset_rows[used]], size)
    activations = activations.followed_by(pack(blend(word_edges[:, used], of_senses)))
    new_embeddings = np.vstack([embeddings[known:], unit_rows(word_edges @ embeddings)])
    senses = thesaurus.entries.senses.take(changed).values
    own_overlaps = np.resize(table.own_overlaps, len(thesaurus.senses))
    own_overlaps[senses] = overlaps(
        activations,
        entry_rows[thesaurus.senses.entry[senses]],
        synset_rows[thesaurus.senses.synset[senses]],
    )
    return replace(
        table,
        activations=activations,
        embeddings=table.embeddings.followed_by(as_bytes(new_embeddings, BYTE_SCALE)),
        synset_rows=synset_rows,
        entry_rows=entry_rows,
        parents=parents(thesaurus).astype(np.int32),
        kinds=ancestors_at_kind_depth(thesaurus),
        own_overlaps=own_overlaps,
        edges=Ragged(edges.indices, edges.indptr),
        edge_weights=edges.data,
        mentions=table.mentions.followed_by(Ragged(mentions.indices, mentions.indptr)),
    )


def edge_matrix(table: NetworkTable, node_count: int) -> csr_array:
    cells = (table.edge_weights.astype(np.float32), table.edges.values, table.edges.offsets)
    return csr_array(cells, shape=(len(table.edges), node_count))


def _word_edges(thesaurus: Thesaurus, priors: Floats, entries: Ints) -> csr_array:
    """(entries, synsets) From word nodes to their senses, by the senses' priors."""
    senses = thesaurus.entries.senses.take(entries)
    synsets = thesaurus.senses.synset[senses.values]
    shape = (len(entries), len(thesaurus.synsets))
    return normalised(matrix(priors[senses.values], senses.owners(), synsets, shape))
