"""Features from word vectors: how like a sense its sentence and its document are."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.methods.san.context import Context
from spacy_san_wsd.methods.san.definitions import load_definition_vectors
from spacy_san_wsd.methods.san.features import Resources, Scope
from spacy_san_wsd.methods.san.labelled import Labelled, labelled_uses, note_corpus, uses_key
from spacy_san_wsd.methods.san.network import Network, load_network
from spacy_san_wsd.methods.san.notes import load_ratings, noted_senses
from spacy_san_wsd.methods.san.sense_vectors import SenseVectors
from spacy_san_wsd.methods.san.slots import SLOTS
from spacy_san_wsd.methods.san.vectors import as_bytes, paired_dots, unit_rows
from spacy_san_wsd.methods.san.word_vectors import BYTE_SCALE, vectors_hash, word_vectors
from spacy_san_wsd.storage.arrays import Floats, Ints

# A sense with no sentences, or no clue words, takes this much of its definition in their place.
STAND_IN = 0.5
RARE_MEMBER = 0.1  # Added to each sense's frequency, so that a rare one has a say in its group.

PROJECTED_SLOTS = [
    SLOTS.index(s) for s in ("word_before", "word_after", "object_class", "subject_class")
]
SHARPNESS = 4
VECTOR_RATE = 0.05


class Definitions:
    """The sense's definition against the word itself, its sentence and its document."""

    features = {
        "word_definition": Scope.WORD,
        "sentence_definition": Scope.SENTENCE,
        "document_definition": Scope.DOCUMENT,
    }

    def __init__(self, resources: Resources) -> None:
        self._table = resources.definitions

    def measure(self, context: Context) -> Floats:
        near, far = context.text.similarities(self._table.vectors, context.synsets, context.owners)
        return np.array([self._table.word_similarity[context.senses], near, far])

    def credit(self, context: Context, target: int) -> Floats:
        directions = self._table.of(context.synsets[context.candidates_of(target)])
        return np.pad(context.text.credit(target, directions), ((1, 0), (0, 0), (0, 0)))


class UsualContext:
    """The sentence and the document against the sentences and clue words of the usage notes.

    The senses of one coarse group share a vector, since a few sentences each would be noisy.
    """

    features = {"sentence_usual": Scope.SENTENCE, "document_usual": Scope.DOCUMENT}

    def __init__(self, resources: Resources) -> None:
        knowledge, with_glosses = resources.knowledge, resources.network.with_glosses
        self._table = knowledge.table(
            SenseVectors,
            "usual-contexts",
            lambda plain: _usual_contexts(plain, load_network(plain, with_glosses)),
            SenseVectors.extended,
            (uses_key(knowledge, True), with_glosses, vectors_hash()),
        )

    def measure(self, context: Context) -> Floats:
        rows = self._table.sense_rows[context.senses]
        return context.text.similarities(self._table.vectors, rows, context.owners)

    def credit(self, context: Context, target: int) -> Floats:
        return context.text.credit(
            target, self._table.of(context.senses[context.candidates_of(target)])
        )


@dataclass(frozen=True, eq=False)
class ProjectionTable:
    projection: NDArray[np.int8]  # (inputs, dimensions)
    scale: Floats  # What a product of bytes with `projection` must be multiplied by.
    residuals: SenseVectors  # Each sense's tuned vector, less its definition's.


class Projection:
    """The word, its sentence and four of its slots, through a map learnt from labelled uses."""

    features = {"projection": Scope.SENTENCE}

    def __init__(self, resources: Resources) -> None:
        knowledge, network, with_notes = (
            resources.knowledge,
            resources.network,
            resources.with_notes,
        )
        self._definitions = resources.definitions
        self._table = knowledge.table(
            ProjectionTable,
            "projection",
            lambda plain: _learn(plain, load_network(plain, network.with_glosses), with_notes),
            lambda table, _: replace(table, residuals=table.residuals.extended(knowledge)),
            (uses_key(knowledge, with_notes), network.with_glosses, vectors_hash()),
        )
        self._projection = self._table.projection.astype(np.float32)

    def measure(self, context: Context) -> Floats:
        targets, rows = np.arange(len(context.batch)), context.owners
        # Sums of small whole numbers are exact, so the rest of the batch cannot change them.
        projected = inputs_of(context, targets).astype(np.float32) @ self._projection
        projected *= self._table.scale
        values = (
            paired_dots(self._definitions.vectors, context.synsets, projected, rows) / BYTE_SCALE
        )
        return (values + self._table.residuals.dots(context.senses, projected, rows))[None]

    def credit(self, context: Context, target: int) -> Floats:
        own = context.candidates_of(target)
        vectors = self._definitions.of(context.synsets[own])
        vectors += self._table.residuals.of(context.senses[own])
        directions = vectors @ self._projection.T * self._table.scale * BYTE_SCALE
        return credit_for_inputs(context, target, directions)[None]


def credit_for_inputs(context: Context, target: int, directions: Floats) -> Floats:
    """(directions, words) What each word adds to the products with the target's unit inputs."""
    sentence, *by_place = np.split(directions, len(PROJECTED_SLOTS) + 2, axis=1)
    credit = context.text.credit(target, sentence)[0]
    for direction, [word] in zip(by_place, _places(context, np.array([target])), strict=True):
        if word >= 0:
            credit[:, word] += direction @ context.text.unit_bytes(word) / BYTE_SCALE
    return credit


def _places(context: Context, targets: Ints) -> list[Ints]:
    return [*context.fillers.words[PROJECTED_SLOTS][:, targets], context.batch.starts[targets]]


def inputs_of(context: Context, targets: Ints) -> NDArray[np.int8]:
    """(targets, inputs) The sentence's vector, and those of the words in the slots, as bytes."""
    sentences = as_bytes(context.text.sentences[targets], BYTE_SCALE)
    return np.hstack([sentences, *map(context.text.unit_bytes, _places(context, targets))])


def _learn(knowledge: Knowledge, network: Network, with_notes: bool) -> ProjectionTable:
    from spacy_san_wsd.methods.san.projection import learn_projection

    thesaurus, sources = knowledge.thesaurus, labelled_uses(knowledge, with_notes)
    inputs = np.vstack([inputs_of(Context(each.batch, network), each.targets) for each in sources])
    senses = np.concatenate([each.senses for each in sources])
    # Only the senses of the ambiguous entries that were seen can be tuned.
    is_seen = np.bincount(thesaurus.senses.entry[senses], minlength=len(thesaurus.entries)) > 0
    tuned = np.flatnonzero(
        (is_seen & (thesaurus.entries.senses.lengths() > 1))[thesaurus.senses.entry]
    )
    definitions = load_definition_vectors(knowledge, network).of(thesaurus.senses.synset[tuned])
    vectors = definitions.copy()
    if with_notes:
        vectors = unit_rows(vectors + _clue_vectors(knowledge, tuned, STAND_IN * definitions))
    rows = np.searchsorted(tuned, np.arange(len(thesaurus.senses)))
    learnt = learn_projection(
        thesaurus,
        inputs,
        BYTE_SCALE,
        senses,
        vectors,
        rows,
        sharpness=SHARPNESS,
        vector_rate=VECTOR_RATE,
    )
    step = np.abs(learnt).max() / 127 + 1e-12
    return ProjectionTable(
        as_bytes(learnt, 1 / step),
        np.array(step / BYTE_SCALE, np.float32),
        SenseVectors.of_senses(thesaurus, tuned, vectors - definitions),
    )


def _usual_contexts(knowledge: Knowledge, network: Network) -> SenseVectors:
    """What the notes add to each sense's definition."""
    from spacy_san_wsd.methods.san.sparse import sums_by_row

    thesaurus, ratings = knowledge.thesaurus, load_ratings(knowledge)
    noted = np.flatnonzero(ratings.ratings >= 0)
    definitions = load_definition_vectors(knowledge, network).of(thesaurus.senses.synset[noted])
    uses = Labelled.of(note_corpus(knowledge), thesaurus)
    contexts = Context(uses.batch, network).text.sentences[uses.targets]
    sentences = unit_rows(sums_by_row(contexts, noted.searchsorted(uses.senses), len(noted)), 0.1)
    stand_ins = STAND_IN * definitions
    own = definitions + _or_else(sentences, stand_ins) + _clue_vectors(knowledge, noted, stand_ins)
    own *= ratings.frequencies[noted, None] + RARE_MEMBER
    groups = noted.searchsorted(ratings.groups[noted])
    usual = unit_rows(sums_by_row(own, groups, len(noted)))[groups]
    return SenseVectors.of_senses(thesaurus, noted, usual - definitions)


def _clue_vectors(knowledge: Knowledge, senses: Ints, stand_ins: Floats) -> Floats:
    clues = {sense: note.clues for sense, note in noted_senses(knowledge.thesaurus)}
    sums = word_vectors().sums([clues.get(sense, ()) for sense in senses.tolist()])
    return _or_else(unit_rows(sums, 0.1), stand_ins)


def _or_else(vectors: Floats, stand_ins: Floats) -> Floats:
    return np.where(vectors.any(axis=1, keepdims=True), vectors, stand_ins)
