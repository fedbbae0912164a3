"""The senses in the encoder's terms, built once from glosses, examples and labelled text."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_san_wsd.methods.knowledge import Knowledge, labelled_senses
from spacy_san_wsd.methods.san.building import edge_matrix
from spacy_san_wsd.methods.san.centroids import Centroids, build_centroids
from spacy_san_wsd.methods.san.encoder.encoding import (
    BYTE_SCALE,
    SENTENCES_IN_PART,
    gloss_sentences,
    read_glosses,
    read_labelled,
)
from spacy_san_wsd.methods.san.encoder.model import Encoder
from spacy_san_wsd.methods.san.encoder.projection import learn_map
from spacy_san_wsd.methods.san.labelled import example_corpus
from spacy_san_wsd.methods.san.network import Network
from spacy_san_wsd.methods.san.sparse import matrix
from spacy_san_wsd.methods.san.vectors import as_bytes, chunks, unit_rows
from spacy_san_wsd.storage.arrays import Floats, Ints, Rows
from spacy_san_wsd.thesaurus.tables import Thesaurus

BORROWED = 1.5  # A synset's neighbours together count this much beside its own gloss.
SHRINKAGE = 2


@dataclass(frozen=True, eq=False)
class EncoderTable:
    glosses: Rows  # (synsets, dimensions)
    learnt_map: Floats  # (2 * dimensions, dimensions)
    residuals: Centroids  # How a sense's uses differ from its word's other uses.
    usual_residual: Floats  # (senses,) What an average use of the word scores against that.


def build_table(knowledge: Knowledge, network: Network, encoder: Encoder) -> EncoderTable:
    thesaurus = knowledge.thesaurus
    uses, senses = _labelled_uses(knowledge, encoder)
    residuals, usual = _residuals(thesaurus, uses[:, : encoder.dimensions], senses)
    own = read_glosses(encoder, thesaurus) / np.float32(BYTE_SCALE)
    edges = edge_matrix(network.table, network.size)
    glosses = _with_neighbours(own, edges, _with_neighbours(own, edges, own))
    del own
    learnt_map = learn_map(thesaurus, uses, senses, glosses)
    return EncoderTable(Rows.of(as_bytes(glosses, BYTE_SCALE)), learnt_map, residuals, usual)


def with_user_senses(table: EncoderTable, network: Network, encoder: Encoder) -> EncoderTable:
    known = len(table.glosses)
    own = encoder.encode(gloss_sentences(network.thesaurus, range(known, network.size))).sentences
    edges = edge_matrix(network.table, network.size)[known:]
    near = np.unique(edges.indices[edges.indices < known])
    vectors = np.vstack([table.glosses[near] / np.float32(BYTE_SCALE), own])
    columns = np.concatenate([near, np.arange(known, network.size)])
    rows = as_bytes(_with_neighbours(own, edges[:, columns], vectors), BYTE_SCALE)
    return replace(table, glosses=table.glosses.followed_by(rows))


def _with_neighbours(own: Floats, edges: csr_array, neighbours: Floats) -> Floats:
    mixed = (BORROWED * edges) @ neighbours
    mixed += own
    return unit_rows(mixed)


def _labelled_uses(knowledge: Knowledge, encoder: Encoder) -> tuple[NDArray[np.int8], Ints]:
    """Each use as its word's vector and then its sentence's, and its sense."""
    corpus, examples = knowledge.corpus, example_corpus(knowledge)
    count = len(examples.sentence_offsets) - 1
    example_parts = np.append(np.arange(0, count, SENTENCES_IN_PART), count)
    in_corpus, in_examples = knowledge.corpus_senses, labelled_senses(examples, knowledge.thesaurus)
    uses = [
        read_labelled(encoder, corpus, in_corpus >= 0, corpus.document_offsets, "Encoding SemCor"),
        read_labelled(encoder, examples, in_examples >= 0, example_parts, "Encoding examples"),
    ]
    senses = np.concatenate([in_corpus, in_examples])
    return np.vstack(uses), senses[senses >= 0]


def _residuals(
    thesaurus: Thesaurus, words: NDArray[np.int8], senses: Ints
) -> tuple[Centroids, Floats]:
    """Most of a word's vector says which word it is. What is left says which sense."""
    vectors = words / np.float32(BYTE_SCALE)
    overall = vectors.sum(axis=0) / max(len(vectors), 1)
    seen, entry, uses = np.unique(
        thesaurus.senses.entry[senses], return_inverse=True, return_counts=True
    )
    sums = matrix(1, entry, np.arange(len(entry)), (len(seen), len(entry))) @ vectors
    # The last row serves every word that was never seen.
    usual = np.vstack([(sums + overall) / (uses + 1).astype(np.float32)[:, None], overall])
    for part in chunks(len(vectors)):
        vectors[part] -= usual[entry[part]]
    means = build_centroids(thesaurus, senses, vectors, SHRINKAGE)
    rows = np.full(len(thesaurus.entries), -1)
    rows[seen] = np.arange(len(seen))
    return means, means.dots(np.arange(len(thesaurus.senses)), usual, rows[thesaurus.senses.entry])
