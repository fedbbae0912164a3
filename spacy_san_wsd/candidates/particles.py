"""Verbs with a particle or a preposition, side by side or split: "turned it off"."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy_san_wsd.candidates.categories import Categories
from spacy_san_wsd.candidates.expressions import Expressions
from spacy_san_wsd.candidates.grammar import BE, why_not_content
from spacy_san_wsd.candidates.words import Words
from spacy_san_wsd.thesaurus.parts_of_speech import VERB

_DIRECTIONS = frozenset(["up", "down", "off", "out", "away", "back", "aside", "apart", "forth"])
_PATHS = frozenset(["over", "through", "around", "round", "along", "across", "about", "behind"])
# The particles that can follow the object.
_MOVABLE = _DIRECTIONS | _PATHS | {"in", "on", "by", "together", "forward"}
_PREPOSITION_TAGS = ("RP", "IN", "TO")
_FURTHEST = 12

# Before a preposition the plain verb competes with the entry. Its fit is about the log of how
# often a plain verb is followed by that preposition in SemCor.
_PLAIN_FITS = {"at": -1.5, "in": -2.0, "to": -3.0, "by": -3.0, "with": -3.0, "for": -3.5}
_OTHER_PLAIN_FIT = -4.5
_ADVERB_PLAIN_FIT = -6.0  # Before a word that the tagger takes for an adverb: "came back".
# A verb of motion is less likely to be plain if its object is no place: "came across a letter".
_GOING_NOWHERE = -2.0


class PhrasalVerb(NamedTuple):
    verb: int
    particle: int
    entries: list[int]
    plain_fit: float | None  # `None` if the verb cannot be the plain one.


def is_verb_and_particle(words: Words, verb: int) -> bool:
    following = words.forms[verb + 1]
    is_particle = following.tag in _PREPOSITION_TAGS or following.word in _MOVABLE
    return is_particle and words.forms[verb].tag[0] == "V"


class Particles:
    def __init__(self, expressions: Expressions, categories: Categories) -> None:
        self._expressions = expressions
        self._categories = categories

    def phrasal_verbs(self, words: Words) -> Iterator[PhrasalVerb]:
        possible = [
            (word, form)
            for word, (previous, form) in enumerate(pairwise(words.forms), 1)
            if form.word in _MOVABLE or (form.tag in _PREPOSITION_TAGS and previous.tag[0] == "V")
        ]
        for particle, form in possible:
            verb = particle - 1
            if words.forms[verb].tag[0] != "V" and (verb := _distant_verb(words, particle)) < 0:
                continue
            entries = [
                entry
                for spelling, allowed in words.forms[verb].spellings
                for _, entry in self._expressions.entries(
                    f"{spelling}_{form.word}", allowed & 1 << VERB
                )
            ]
            if entries and (found := self._judge(words, verb, particle, entries)):
                yield found

    def _judge(
        self, words: Words, verb: int, particle: int, entries: list[int]
    ) -> PhrasalVerb | None:
        form, dep = words.forms[particle], words.deps[particle]
        end = words.sentence_around(verb)[1]
        if particle >= end or words.is_joined(particle + 1):
            return None
        if why_not_content(words, verb) or words.deps[verb] == "amod":
            return None
        if dep in ("aux", "mark", "agent") or (form.tag == "TO" and not dep):
            return None
        noun = _object(words, particle, end) if particle == verb + 1 else -1
        if noun >= 0 and self._says_where_or_when(words, verb, noun):
            return None
        is_be = words.forms[verb].word in BE
        if form.tag == "RP" or dep == "prt":
            return PhrasalVerb(verb, particle, entries, None)
        if noun < 0 and form.word in _MOVABLE and not is_be:
            return PhrasalVerb(
                verb, particle, entries, _ADVERB_PLAIN_FIT if particle == verb + 1 else None
            )
        if is_be and noun >= 0:
            return None
        moves = self._categories.is_motion(words.forms[verb].word)
        plain_fit = _PLAIN_FITS.get(form.word, _OTHER_PLAIN_FIT + moves * _GOING_NOWHERE)
        return PhrasalVerb(verb, particle, entries, plain_fit)

    def _says_where_or_when(self, words: Words, verb: int, noun: int) -> bool:
        """As in "ran up the hill" and "called on Monday", unlike "ran up a bill"."""
        categories, entity = self._categories, words.entity_types[noun]
        action, particle, thing = (words.forms[word].word for word in (verb, verb + 1, noun))
        is_preposition = words.tag(verb + 1) != "RP"
        if entity in ("DATE", "TIME"):
            return is_preposition and particle in ("in", "on", "at", "by")
        if entity in ("GPE", "LOC", "FAC") or categories.is_place(thing):
            if is_preposition and (particle == "in" or categories.is_motion(action)):
                return particle not in ("on", "off") or categories.is_travel(action)
            return categories.is_travel(action)
        along = particle in ("up", "down", "on", "off")
        return along and categories.is_travel(action) and categories.may_be_concrete(thing)


def _distant_verb(words: Words, particle: int) -> int:
    """The verb of a particle that follows the object, or -1."""
    dep, head = words.deps[particle], words.heads[particle]
    marked = words.tag(particle) == "RP" or dep == "prt"
    # A preposition would have its object next.
    stranded = words.tag(particle + 1) in (".", ",", ":", "CC", "IN", "TO", "RB")
    if not marked and not stranded and dep != "advmod":
        return -1
    earliest = max(0, particle - _FURTHEST)
    if earliest <= head < particle and words.tag(head)[0] == "V":
        return head if marked or "dobj" in words.deps[head:particle] else -1
    if dep and not marked and words.tag(particle - 1) != "PRP" and words.tag(particle + 1) != ".":
        return -1
    for word in range(particle - 1, earliest - 1, -1):
        tag = words.tag(word)
        if tag[0] == "V":
            return word
        if tag[0] not in "NDPJ" and tag != "CD":
            break
    return -1


def _object(words: Words, particle: int, end: int) -> int:
    """The head of the noun phrase straight after the particle, or -1."""
    noun = -1
    for word in range(particle + 1, min(end, particle + _FURTHEST)):
        tag = words.tag(word)
        if tag[0] == "N" or tag in ("PRP", "CD", "WP", "DT", "VBG"):
            after_noun = word == noun + 1 and words.tag(noun)[0] == "N"
            if after_noun and (tag[0] != "N" or words.deps[word] == "npadvmod"):
                break
            noun = word
        elif tag not in ("PRP$", "POS", "HYPH", "``", "$") and (
            tag[0] != "J" or (words.tag(noun)[0] == "N" and word == noun + 1)
        ):
            break
    return noun
