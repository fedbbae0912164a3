"""The senses in the encoder's terms, built once from glosses, examples and labelled text."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.definitions import spread_along_edges, with_added_synsets
from spacy_san_wsd.methods.san.encoder.encoding import (
    BYTE_SCALE,
    gloss_sentences,
    read_glosses,
    read_labelled,
)
from spacy_san_wsd.methods.san.encoder.model import Encoder
from spacy_san_wsd.methods.san.labelled import labelled_uses
from spacy_san_wsd.methods.san.network import Network
from spacy_san_wsd.methods.san.projection import learn_projection
from spacy_san_wsd.methods.san.sense_vectors import SenseVectors, build_centroids
from spacy_san_wsd.methods.san.sparse import sums_by_row
from spacy_san_wsd.methods.san.vectors import as_bytes, chunks
from spacy_san_wsd.storage.arrays import Floats, Ints, Rows
from spacy_san_wsd.thesaurus.tables import Thesaurus

SHARPNESS = 10
SHRINKAGE = 2


@dataclass(frozen=True, eq=False)
class EncoderTable:
    glosses: Rows  # (synsets, dimensions)
    projection: Floats  # (2 * dimensions, dimensions)
    residuals: SenseVectors  # How a sense's uses differ from its word's other uses.
    usual_residual: Floats  # (senses,) What an average use of the word scores against that.


def build_table(
    knowledge: Knowledge, network: Network, with_notes: bool, encoder: Encoder
) -> EncoderTable:
    thesaurus, sources = knowledge.thesaurus, labelled_uses(knowledge, with_notes)
    uses = np.vstack([read_labelled(encoder, source) for source in sources])
    senses = np.concatenate([source.senses for source in sources])
    del sources
    residuals, usual = _residuals(thesaurus, uses[:, : encoder.dimensions], senses)
    glosses = spread_along_edges(read_glosses(encoder, thesaurus) / np.float32(BYTE_SCALE), network)
    projection = learn_projection(
        thesaurus, uses, BYTE_SCALE, senses, glosses, thesaurus.senses.synset, sharpness=SHARPNESS
    )
    return EncoderTable(Rows.of(as_bytes(glosses, BYTE_SCALE)), projection, residuals, usual)


def with_user_senses(table: EncoderTable, network: Network, encoder: Encoder) -> EncoderTable:
    added = range(len(table.glosses), network.size)
    own = encoder.encode(gloss_sentences(network.thesaurus, added)).sentences
    return replace(table, glosses=with_added_synsets(table.glosses, own, network, BYTE_SCALE))


def _residuals(
    thesaurus: Thesaurus, words: NDArray[np.int8], senses: Ints
) -> tuple[SenseVectors, Floats]:
    """Most of a word's vector says which word it is. What is left says which sense."""
    vectors = words / np.float32(BYTE_SCALE)
    overall = vectors.sum(axis=0) / max(len(vectors), 1)
    seen, entry, uses = np.unique(
        thesaurus.senses.entry[senses], return_inverse=True, return_counts=True
    )
    sums = sums_by_row(vectors, entry, len(seen))
    # The last row serves every word that was never seen.
    usual = np.vstack([(sums + overall) / (uses + 1).astype(np.float32)[:, None], overall])
    for part in chunks(len(vectors)):
        vectors[part] -= usual[entry[part]]
    means = build_centroids(thesaurus, senses, vectors, SHRINKAGE)
    rows = np.full(len(thesaurus.entries), -1)
    rows[seen] = np.arange(len(seen))
    return means, means.dots(np.arange(len(thesaurus.senses)), usual, rows[thesaurus.senses.entry])
