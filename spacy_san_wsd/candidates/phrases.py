"""Whether a run of words that spells an entry is that entry, or only looks like it."""

from spacy_san_wsd.candidates.categories import Categories
from spacy_san_wsd.candidates.expressions import Match
from spacy_san_wsd.candidates.grammar import BE, why_not_content
from spacy_san_wsd.candidates.lexicon import Lexicon, Reading
from spacy_san_wsd.candidates.words import MODIFIER_DEPS, Words
from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, ADV, NOUN, VERB

_OPENS_NOUN = frozenset(["NN", "NNS", "NNP", "NNPS", "JJ", "JJR", "JJS", "VBG", "VBN", "FW"])
_NEEDS_MORE = frozenset(["IN", "TO", "DT", "CC", "RP"])
_POS_OF_TAG_LETTER = {"N": NOUN, "V": VERB, "J": ADJ, "R": ADV}
# An idiom with this count is likelier than the literal phrase, wherever it stands.
_WELL_KNOWN = 5


class Phrases:
    def __init__(self, lexicon: Lexicon, categories: Categories) -> None:
        self._lexicon = lexicon
        self._categories = categories

    def readings(self, words: Words, match: Match) -> list[Reading]:
        """The match's entries that the grammar around it allows."""
        start, end, entries = match
        if not words.is_one_word(start, end):
            if words.is_joined(start - 1) and not words.forms[start].has_capital:
                return []  # An "anti-tax law" is no tax law.
            entries = [pair for pair in entries if self._is_allowed(words, start, end, *pair)]
        return [(entry, _dep_fit(words, start, end, pos)) for pos, entry in entries]

    def strength(self, words: Words, match: Match) -> tuple[int, bool, int]:
        """Which of two overlapping matches wins."""
        count = max(self._lexicon.counts[entry] for _, entry in match.entries)
        return match.end - match.start, _is_constituent(words, match.start, match.end), count

    def _is_allowed(self, words: Words, start: int, end: int, pos: int, entry: int) -> bool:
        count = self._lexicon.counts[entry]
        if pos == NOUN:
            return self._is_name(words, start, end) or _is_noun(words, start, end, count)
        if pos == VERB:
            return _is_verb(words, start, end, count)
        if words.tag(start) in ("IN", "TO") and words.tag(end - 1) not in _NEEDS_MORE:
            return self._is_prepositional_idiom(words, start, end, count)
        return _is_adjective_or_adverb(words, start, end, pos, count)

    def _is_name(self, words: Words, start: int, end: int) -> bool:
        first, last = words.forms[start], words.forms[end - 1]
        if not last.has_capital or end - 1 in words.uncased:
            return False
        if first.tag == "DT" and end - start == 2:
            # "The Hague" is the entry, but "the City" is far more often any city.
            return not self._lexicon.is_common(last.word)
        return first.has_capital

    def _is_prepositional_idiom(self, words: Words, start: int, end: int, count: int) -> bool:
        """Such as "of course", and unlike "on the table" and "in the way of"."""
        if count >= _WELL_KNOWN and not words.is_modifier(end - 1):
            return _is_constituent(words, start, end) or words.tag(end - 1)[0] == "N"
        if not _is_constituent(words, start, end):
            return False
        has_article = any(form.word in ("the", "a") for form in words.forms[start:end])
        if has_article and self._categories.may_be_concrete(words.forms[end - 1].word):
            return False
        return count > 0 or not _goes_on(words, end)


def _is_noun(words: Words, start: int, end: int, count: int) -> bool:
    first, last = words.tag(start), words.tag(end - 1)
    if first == "CD":
        if not count and end - start == 2:
            return False
    elif first not in _OPENS_NOUN and words.deps[start] not in MODIFIER_DEPS:
        return False
    if last[0] != "N" and last not in ("FW", "VBG", "CD"):
        # An adjective or a particle may follow its noun: "court martial", "day off".
        return first[0] == "N" and words.heads[end - 1] == start and last != "IN"
    if end - start == 2 and not words.forms[end - 1].is_word:
        return first[0] == "N" and words.forms[end - 1].has_capital  # "vitamin C"
    if first[0] == "V" and words.deps[start] not in MODIFIER_DEPS:
        # Not "she is drinking water", but "a vending machine" however it is parsed.
        return words.tag(start - 1) in ("DT", "PRP$", "JJ", "CD")
    if not words.deps[start]:
        return first != "NNS" or end - start > 2 or count > 0
    # The parser often hangs each word of a long compound from its last noun.
    return all(words.deps[top] in MODIFIER_DEPS for top in _tops(words, start, end)[:-1])


def _is_verb(words: Words, start: int, end: int, count: int) -> bool:
    """An idiom such as "take place". `particles.py` has the verbs with one particle."""
    first, last = words.forms[start], words.forms[end - 1]
    if not _is_constituent(words, start, end) or last.tag == "TO":
        return False
    if first.tag[0] != "V":
        return last.tag[0] == "V"
    if end - start == 2 and why_not_content(words, start):
        return False
    if end - start == 2 and last.tag == "PRP":
        return False  # "Do it" and "find himself" are nearly always what they say.
    if end - start == 2 and first.word in BE:
        return count >= _WELL_KNOWN
    if last.tag[0] != "N":
        return True
    runs_on = words.tag(end) in ("NN", "NNS") and words.deps[end] != "npadvmod"
    return not runs_on and (count > 0 or not _goes_on(words, end))


def _is_adjective_or_adverb(words: Words, start: int, end: int, pos: int, count: int) -> bool:
    first, last, dep = words.tag(start), words.tag(end - 1), words.deps[end - 1]
    if first == "CC":
        return end - start > 2 and not _goes_on(words, end)  # "and so on"
    if first in ("MD", "VB", "VBP", "VBZ", "VBD") and not words.is_modifier(end - 1):
        return False
    if words.forms[start].word == "a" and end - start == 2 and last[0] in "JR":
        return pos == ADJ or not words.is_modifier(end - 1)  # "a few", "a little"
    if not _is_constituent(words, start, end):
        return False
    if last in _NEEDS_MORE:
        return count > 0 and not _goes_on(words, end) and (dep != "" or last == "DT")
    if pos == ADJ and last[0] == "N":
        return words.is_modifier(end - 1)  # "a part time job"
    return count > 0 or pos == ADJ or not _goes_on(words, end)


def _dep_fit(words: Words, start: int, end: int, pos: int) -> float:
    """How well a part of speech suits the place of the whole expression in its sentence."""
    top = (_tops(words, start, end) or [end - 1])[-1]
    tag = words.tag(top)
    if words.is_modifier(top):
        return {ADJ: 0.0, NOUN: -1.0}.get(pos, -5.0)
    if words.deps[top] in ("advmod", "prep", "npadvmod"):
        return {ADV: 0.0, ADJ: -1.0}.get(pos, -2.0)
    if pos == _POS_OF_TAG_LETTER.get(tag[0], NOUN):
        return 0.0
    return -1.0 if (tag, pos) == ("VBN", ADJ) else -3.0


def _is_constituent(words: Words, start: int, end: int) -> bool:
    """Whether the parse hangs all the words from one of them."""
    if not words.deps[start]:
        return words.tag(start)[0] in "NJ" or not words.is_modifier(end - 1)
    return len(_tops(words, start, end)) == 1


def _tops(words: Words, start: int, end: int) -> list[int]:
    """The words whose heads lie outside the run."""
    heads = words.heads
    return [
        word
        for word in range(start, end)
        if (heads[word] == word or not start <= heads[word] < end) and not words.is_joined(word)
    ]


def _goes_on(words: Words, end: int) -> bool:
    """Whether the last word has a complement of its own, as "way" has in "in the way of"."""
    following = range(end, min(end + 6, len(words)))
    if not words.deps[end - 1]:
        return bool(following) and words.forms[end].word == "of"
    return any(words.heads[word] == end - 1 and words.deps[word] != "punct" for word in following)
