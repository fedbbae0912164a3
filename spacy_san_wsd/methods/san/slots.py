"""The places around a target that collocations look at, and what fills each."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from spacy_san_wsd.corpora.tags import PUNCTUATION, TAG_OF_NAME
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.san.priors import parents
from spacy_san_wsd.storage.arrays import Bools, Ints
from spacy_san_wsd.storage.counts import Hashes, scrambled
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, POS_NAMES, VERB
from spacy_san_wsd.thesaurus.tables import Thesaurus

SLOTS = (
    "word_before",
    "word_after",
    "second_word_before",
    "second_word_after",
    "tag_before",
    "tags_after",
    "frame",
    "object_class",
    "object_kind",
    "subject_class",
    "verb_before",
    "preposition_after",
    "preposition_before",
    "ending",
)

KIND_DEPTH = 7  # Steps below the root: about the level of "vehicle" or "worker".

_PRONOUN, _ADPOSITION, _PARTICLE = (TAG_OF_NAME[name] for name in ("PRON", "ADP", "PRT"))
_NOTHING = -1
_NOWHERE = np.array([_NOTHING])
# Fillers of different sorts are kept apart: hashes of words lie below these.
_ENTRY, _SUPERSENSE, _TAG = 1 << 32, 2 << 32, 3 << 32


def ancestors_at_kind_depth(thesaurus: Thesaurus) -> Ints:
    """Each synset's ancestor at `KIND_DEPTH`, or itself if it lies no deeper."""
    parent = parents(thesaurus)
    chain: list[Ints] = [np.arange(len(parent))]
    for _ in range(KIND_DEPTH + 13):
        chain.append(parent[chain[-1]])
    steps = np.array(chain)
    depth = (steps[1:] != steps[:-1]).sum(axis=0)
    return steps[np.maximum(depth - KIND_DEPTH, 0), chain[0]].astype(np.int32)


@dataclass(frozen=True, eq=False)
class Fillers:
    keys: Hashes  # (slots, targets) The slot and what fills it.
    words: Ints  # (slots, targets) Where the filler stands, or -1.


def fill_slots(batch: Batch, thesaurus: Thesaurus, kinds: Ints) -> Fillers:
    first_senses = batch.candidates.firsts()
    synsets = thesaurus.senses.synset[first_senses]
    entries = thesaurus.senses.entry[first_senses].astype(np.int64)
    hashes, endings = np.divmod(np.fromiter(map(_hash_and_ending, batch.words), np.int64), 4)
    tags = batch.tags.astype(np.int64)
    chosen = batch.is_context
    tags[batch.starts[chosen]] = thesaurus.entries.pos[entries[chosen]]

    def of_words(plain: Ints, of_targets: Ints | None = None) -> Ints:
        """A value for each word, and a last one that place -1 reads."""
        values = np.concatenate([plain, _NOWHERE])
        if of_targets is not None:
            values[batch.starts[chosen]] = values[batch.ends[chosen] - 1] = of_targets[chosen]
        return values

    tag = of_words(tags)
    lemma = of_words(hashes, _ENTRY + entries)
    # Function words stand for themselves, and the others for their tag or class.
    shape = np.where(tags < len(POS_NAMES), _TAG + tags, hashes)
    word_class = of_words(
        shape, _SUPERSENSE + thesaurus.synsets.supersenses.codes[synsets].astype(np.int64)
    )
    kind = of_words(np.zeros_like(tags), kinds[synsets] + 1)
    frame = of_words(shape)

    near = _Places(batch)
    nominal, stop = (tags == NOUN) | (tags == _PRONOUN), tags == PUNCTUATION
    clause_end = stop | (tags == VERB)
    head = nominal & ~((tags == NOUN) & (tag[1:] == NOUN) & near.sentence_goes_on)
    before, after = near.before(1), near.after(1)
    second_before, second_after = near.before(2), near.after(2)
    obj = near.next(head, clause_end, 6)
    subject = near.previous(nominal, stop, 5)
    verb = near.previous(tags == VERB, stop, 6)
    next_preposition = near.next((tags == _ADPOSITION) | (tags == _PARTICLE), clause_end, 5)
    last_preposition = near.previous(tags == _ADPOSITION, clause_end, 4)
    nowhere = np.full(len(batch), _NOTHING)
    filled = (
        (lemma[before], before),
        (lemma[after], after),
        (lemma[second_before], second_before),
        (lemma[second_after], second_after),
        (tag[before], nowhere),
        (tag[after] * 31 + tag[second_after], nowhere),
        (frame[before] * 31 + frame[after], nowhere),
        (word_class[obj], obj),
        (kind[obj], obj),
        (word_class[subject], subject),
        (lemma[verb], verb),
        (frame[next_preposition], nowhere),
        (frame[last_preposition], nowhere),
        (endings[batch.starts], nowhere),
    )
    fillers, words = (np.array(column) for column in zip(*filled, strict=True))
    return Fillers(scrambled(fillers * len(SLOTS) + np.arange(len(SLOTS))[:, None]), words)


class _Places:
    """Words at some place from each target, within its sentence, or -1."""

    def __init__(self, batch: Batch) -> None:
        self._starts, self._ends = batch.starts, batch.ends
        self._first = batch.sentence_offsets[batch.sentences]
        self._last = batch.sentence_offsets[batch.sentences + 1] - 1
        self.sentence_goes_on = np.ones(len(batch.words), bool)
        self.sentence_goes_on[batch.sentence_offsets[1:] - 1] = False

    def before(self, steps: int) -> Ints:
        return np.where(self._starts - steps >= self._first, self._starts - steps, _NOTHING)

    def after(self, steps: int) -> Ints:
        return np.where(self._ends + steps - 1 <= self._last, self._ends + steps - 1, _NOTHING)

    def next(self, wanted: Bools, stop: Bools, reach: int) -> Ints:
        marked = np.concatenate([(wanted | stop).nonzero()[0], _NOWHERE])
        found = marked[marked[:-1].searchsorted(self._ends)]
        within = found <= np.minimum(self._last, self._ends + reach - 1)
        return np.where(within & wanted[found], found, _NOTHING)

    def previous(self, wanted: Bools, stop: Bools, reach: int) -> Ints:
        marked = np.concatenate([(wanted | stop).nonzero()[0], _NOWHERE])
        found = marked[marked[:-1].searchsorted(self._starts) - 1]
        within = found >= np.maximum(self._first, self._starts - reach)
        return np.where(within & wanted[found], found, _NOTHING)


@lru_cache(maxsize=2**16)
def _hash_and_ending(word: str) -> int:
    form = normalise(word)
    first = form.partition("_")[0]
    ending = first.endswith("s") + 2 * first.endswith("ed") + 3 * first.endswith("ing")
    return zlib.crc32(form.encode(errors="replace")) * 4 + ending
