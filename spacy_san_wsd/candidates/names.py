"""Telling a name from a common word that merely has a capital."""

from spacy_san_wsd.candidates import sense_kinds as admit
from spacy_san_wsd.candidates.categories import Categories
from spacy_san_wsd.candidates.forms import UPPER
from spacy_san_wsd.candidates.lexicon import Candidates, Lexicon
from spacy_san_wsd.candidates.sense_kinds import Admission
from spacy_san_wsd.candidates.words import (
    ARGUMENT_DEPS,
    ENTITY_INSIDE,
    ENTITY_UNKNOWN,
    Words,
)
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN

PROPER_TAGS = ("NNP", "NNPS")
_NAME_OF_ENTITY = {
    **dict.fromkeys(["PERSON", "PER"], admit.PERSON_NAME),
    **dict.fromkeys(["GPE", "LOC", "FAC"], admit.PLACE_NAME),
    "ORG": admit.FIRM_NAME,
    "PRODUCT": admit.PRODUCT_NAME,
}
_HONORIFICS = frozenset(["mr", "mrs", "ms", "miss", "dr", "prof", "sir", "sen", "rep", "gov"])
_LONGEST_NAME = 8


class Names:
    def __init__(self, lexicon: Lexicon, categories: Categories) -> None:
        self._lexicon = lexicon
        self._categories = categories

    def admission(self, words: Words, start: int, end: int) -> Admission:
        """The kinds of sense that the word or expression at `start:end` may have."""
        ends_in_capital = words.forms[end - 1].has_capital
        if not ends_in_capital and not words.forms[start].has_capital:
            return admit.LOWER_CASE
        if start in words.uncased:
            return self._in_headline(words, start, end)
        opens = words.opens_sentence(start) and (end - start == 1 or not ends_in_capital)
        if not ends_in_capital or not _looks_proper(words, end - 1, opens):
            is_noun = words.forms[end - 1].tag[0] == "N"
            return admit.MERELY_CAPITALISED if is_noun and not opens else admit.ANY_CASE
        return self._of_proper_noun(words, start, end, opens)

    def surname(self, words: Words, word: int) -> Candidates | None:
        """The people with this surname whom the thesaurus also knows by the given name."""
        first, stop = _name_around(words, word, word + 1)
        if word != stop - 1:
            return None
        return self._lexicon.people_called(words.forms[first].word, words.forms[word].word)

    def _of_proper_noun(self, words: Words, start: int, end: int, opens: bool) -> Admission:
        form, entity = words.forms[end - 1], words.entity_types[end - 1]
        named, categories = _NAME_OF_ENTITY.get(entity), self._categories
        first, stop = _name_around(words, start, end)
        alone = (first, stop) == (start, end)
        if first and _is_honorific(words, first - 1):
            return admit.PERSON_NAME if alone else admit.NAME_PART
        if named is None and self._is_title(words, end - 1):
            return admit.MERELY_CAPITALISED
        if form.case == UPPER and self._lexicon.is_acronym(form.word):
            return admit.ANY_NAME
        if self._is_description(words, first, stop):
            return admit.MERELY_CAPITALISED
        if end - start > 1 and (alone or named is not admit.PERSON_NAME):
            return admit.ANY_NAME if named else admit.COMMON_OR_NAME
        if not alone:
            return admit.NAME_PART
        if opens and form.word in words.seen_in_lower_case_only:
            return admit.ANY_CASE
        if opens and named is not admit.PERSON_NAME and not self._lexicon.entries(form.word, NOUN):
            return admit.ANY_CASE
        if named is not admit.PERSON_NAME and categories.is_stuff_or_idea(form.word):
            return admit.COMMON_OR_NAME
        if named is admit.PERSON_NAME and _follows_place_preposition(words, start):
            return admit.PERSON_OR_PLACE
        if named or words.entity_marks[start] == ENTITY_UNKNOWN:
            return named or admit.ANY_NAME
        if opens and not self._lexicon.is_common(form.word):
            return admit.ANY_NAME  # Its capital is not just the sentence's.
        # The entity recogniser saw no name, but a common count noun cannot stand bare.
        if entity or words.is_modifier(start):
            return admit.ANY_CASE if opens else admit.MERELY_CAPITALISED
        is_subject = words.deps[start] in ("nsubj", "poss") and form.tag == "NNP"
        if opens and (not is_subject or categories.is_mass(form.word)):
            return admit.ANY_CASE
        return (
            admit.NAME_OR_TITLE if categories.is_person(form.word) and not opens else admit.ANY_NAME
        )

    def _in_headline(self, words: Words, start: int, end: int) -> Admission:
        """Only the tags and entities of the lower-case copy can tell."""
        named = _NAME_OF_ENTITY.get(words.entity_types[end - 1])
        tag = words.forms[end - 1].tag
        if named is None or tag[0] != "N" or end - start > 1:
            return admit.COMMON_OR_NAME if tag in PROPER_TAGS else admit.ANY_CASE
        first, stop = _name_around(words, start, end)
        if self._is_description(words, first, stop):
            return admit.MERELY_CAPITALISED
        if (first, stop) == (start, end):
            return named
        return admit.NAME_PART if named is admit.PERSON_NAME else admit.ANY_CASE

    def _is_title(self, words: Words, word: int) -> bool:
        """Senator in "Senator Smith", or Chapter in "Chapter 3"."""
        following = words.tag(word + 1)
        if following not in PROPER_TAGS:
            return following == "CD"
        return _is_honorific(words, word) or self._categories.is_person(words.forms[word].word)

    def _is_description(self, words: Words, first: int, stop: int) -> bool:
        """Capitals on ordinary words: "the Committee", "our Annual Report", "Parliament"."""
        forms = words.forms[first:stop]
        return self._stands_as_description(words, first, stop) and all(
            self._lexicon.is_ordinary(form.word) for form in forms
        )

    def _stands_as_description(self, words: Words, first: int, stop: int) -> bool:
        head, one_word = words.forms[stop - 1].word, stop - first == 1
        before = first - 1
        while before > first - 4 and words.tag(before) == "JJ":
            before -= 1
        determined = words.tag(before) in ("DT", "PRP$", "POS")
        is_head = not words.is_modifier(stop - 1)
        if _NAME_OF_ENTITY.get(words.entity_types[stop - 1]) in (
            admit.PERSON_NAME,
            admit.PLACE_NAME,
        ):
            return determined and one_word and is_head
        if not determined:
            return one_word and self._categories.is_institution(head)
        if is_head or words.tag(stop - 1) not in PROPER_TAGS:
            return True
        return self._categories.is_institution(head) or self._categories.is_person(head)


def _looks_proper(words: Words, word: int, opens: bool) -> bool:
    tag, named = words.forms[word].tag, _NAME_OF_ENTITY.get(words.entity_types[word])
    if tag in PROPER_TAGS:
        return True
    if opens:
        return named is not None and (tag[0] == "N" or words.deps[word] in ARGUMENT_DEPS)
    return named is not None or (tag[0] != "N" and words.deps[word] in ARGUMENT_DEPS)


def _follows_place_preposition(words: Words, word: int) -> bool:
    if words.deps[word] == "conj":
        return words.entity_types[words.heads[word]] == "GPE"
    return word > 0 and words.forms[word - 1].word in ("in", "at", "near", "from", "to")


def _is_honorific(words: Words, word: int) -> bool:
    return words.forms[word].has_capital and words.forms[word].word.rstrip(".") in _HONORIFICS


def _name_around(words: Words, start: int, end: int) -> tuple[int, int]:
    """The run of capitalised words that this is part of, within one entity if there is one."""
    first, stop = start, end
    while first > max(start - _LONGEST_NAME, 0) and _continues_name(words, first):
        first -= 1
    while stop < min(end + _LONGEST_NAME, len(words.forms)) and _continues_name(words, stop):
        stop += 1
    return first, stop


def _continues_name(words: Words, word: int) -> bool:
    previous, form = words.forms[word - 1], words.forms[word]
    if not (previous.has_capital and form.has_capital):
        return False
    if word in words.paragraph_starts or _is_honorific(words, word - 1):
        return False
    if words.entity_types[word - 1] or words.entity_types[word]:
        in_one_entity = words.entity_marks[word] == ENTITY_INSIDE
        return in_one_entity and previous.tag[0] in "NJV" and form.tag[0] in "NJV"
    return previous.tag in PROPER_TAGS and form.tag in PROPER_TAGS
