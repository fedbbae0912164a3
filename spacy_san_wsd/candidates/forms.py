"""What can be said of a token from its text and tags alone. Each distinct one is read once."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass

from spacy.parts_of_speech import NAMES as UNIVERSAL_NAMES
from spacy.strings import StringStore

from spacy_san_wsd.candidates.lexicon import MEMO_SIZE, Lexicon
from spacy_san_wsd.candidates.spellings import american_spellings
from spacy_san_wsd.candidates.universal import penn_tag
from spacy_san_wsd.corpora.tags import OTHER, TAG_OF_PENN
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.glosses import FUNCTION_WORDS
from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, NOUN, POS_NAMES, VERB

# How a word is written. One letter each, so that a line's cases can be searched as a string.
LOWER, MINOR, TITLE, UPPER, SHOUTED, CASELESS = "lmTUS."
# Headline case leaves these in lower case.
_MINOR_WORDS = frozenset(
    """
    a about across after against among an and as at before between but by during for from in into
    n't nor of off on onto or out over per 's than the through to toward under up upon v versus via
    vs with within without
    """.split()  # noqa: SIM905
)
_PREPOSITIONS = ("of", "in", "on", "at", "for", "with", "from", "to", "by")
_LONGEST_ENTRY = 9  # In words.
# It starts with a letter, or is like "3d" and unlike "1990s" and "21st". No address matches,
# and no initial.
_WORD = re.compile(r"(?!.\.$)(?:[^\W\d_]|\d+(?!(?:s|st|nd|rd|th)$)(?=-?[^\W\d_]))[\w'.&+#-]+")
# How a word may stand in an expression's key, and in which parts of speech, as a bit mask.
Spellings = tuple[tuple[str, int], ...]
ANY_POS = 0b1111
# A plural may be inflected only in a noun, and so on. Taggers confuse the two kinds of -s.
_POS_OF_INFLECTED_TAG = {
    **dict.fromkeys(["NNS", "NNPS", "VBZ"], (NOUN, VERB)),
    **dict.fromkeys(["VBD", "VBG", "VBN"], (VERB,)),
    **dict.fromkeys(["JJR", "JJS"], (ADJ,)),
}
_CONTRACTED_VERBS = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have", "'d": "had", "ai": "is"}


@dataclass(eq=False, slots=True)
class Form:
    text: str
    word: str  # Normalised.
    lemma: str  # spaCy's, normalised.
    tag: str  # Penn Treebank.
    coarse_tag: int
    case: str
    has_capital: bool
    is_word: bool
    spellings: Spellings
    openings: tuple[str, ...]  # Those that start a key, each with the gap after it.


class Forms(dict[tuple[int, ...], Form]):
    """By the ids of a token's text, tag, part of speech, lemma and morphology."""

    def __init__(self, lexicon: Lexicon, expression_keys: Container[str]) -> None:
        self._lexicon = lexicon
        self._keys = expression_keys

    def read(self, ids: tuple[int, ...], strings: StringStore) -> Form:
        text, tag = strings[ids[0]], strings[ids[1]]
        word, lemma = normalise(text), normalise(strings[ids[3]])
        if tag not in TAG_OF_PENN:
            pos = UNIVERSAL_NAMES[ids[2]] or tag
            tag = penn_tag(pos, strings[ids[4]].strip("_"), word, lemma) or tag or "XX"
        if " " in text:
            text = self._head(text, tag)
            word = normalise(text)
        if word == "n't":  # Taggers may not know it with a curly apostrophe.
            tag = "RB"
        elif tag.startswith("VB"):
            word = _CONTRACTED_VERBS.get(word, word)
        if ids[3] == ids[0]:
            lemma = word
        case = self._case(text, word)
        is_word = (word.isalpha() and len(word) > 1) or _WORD.fullmatch(word) is not None
        is_word = is_word and (text.isascii() or not any(map(_is_symbol, text)))
        if word in self._lexicon.own_terms:  # Jargon such as .NET looks like no word to a tagger.
            is_word, tag = True, tag if tag[:2] in ("NN", "VB", "JJ", "RB") else "NN"
        spellings = self._spellings(word.rstrip("-").replace("-", "_") if is_word else word, tag)
        form = Form(
            text,
            word,
            lemma,
            tag,
            TAG_OF_PENN.get(tag, OTHER),
            case,
            case in (TITLE, UPPER, SHOUTED),
            is_word,
            spellings,
            tuple([f"{spelling}_" for spelling, _ in spellings if spelling in self._keys]),
        )
        if len(self) >= MEMO_SIZE:
            self.clear()
        self[ids] = form
        return form

    def _head(self, text: str, tag: str) -> str:
        """The entry that a merged token spells, or else the longest one that has its head word."""
        words, pos = text.split(), TAG_OF_PENN.get(tag, NOUN)
        if not words or pos >= len(POS_NAMES):
            return text
        # A noun phrase's head comes last, but for what a preposition adds.
        end = next((n for n, word in enumerate(words[1:], 1) if word in _PREPOSITIONS), len(words))
        head = 0 if pos == VERB else end - 1
        for start in range(max(head - _LONGEST_ENTRY, 0), head + 1):
            for stop in range(min(len(words), start + _LONGEST_ENTRY), head, -1):
                part = " ".join(words[start:stop])
                before = words[start - 1] if start else ""
                # "Bush" in "Laura Bush" is not the entry that it looks like.
                in_name = before.istitle() and before.lower() not in FUNCTION_WORDS
                if not (part.istitle() and in_name) and self._lexicon.lemmas(normalise(part), pos):
                    return part
        return text

    def _spellings(self, word: str, tag: str) -> Spellings:
        spellings = {word: ANY_POS}
        for pos in _POS_OF_INFLECTED_TAG.get(tag, (NOUN,) if word.endswith("s") else ()):
            for base in self._lexicon.lemmas(word, pos):
                spellings[base] = spellings.get(base, 0) | 1 << pos
        if len(word) == 2 and word[1] == ".":  # spaCy keeps the full stop of "Take vitamin C."
            spellings[word[0]] = 1 << NOUN
        elif tag == "PRP$":
            spellings["one's"] = 1 << VERB
        elif word.endswith(("self", "selves")):
            spellings.setdefault("oneself", 1 << VERB)
        elif american_spellings(word):
            for spelling, allowed in list(spellings.items()):
                for american in american_spellings(spelling):
                    spellings.setdefault(american, allowed)
        return tuple(spellings.items())

    def _case(self, text: str, word: str) -> str:
        if text.islower():
            return MINOR if word in _MINOR_WORDS else LOWER
        if text == text.lower():
            return CASELESS
        if len(text) == 1 or not text.isupper():
            return TITLE
        ordinary = word in FUNCTION_WORDS or self._lexicon.is_common(word)
        shouted = len(text) > 2 and ordinary and not self._lexicon.is_acronym(word)
        return SHOUTED if shouted else UPPER


def _is_symbol(character: str) -> bool:
    """Such as ㎡, or the ² of m², which normalising would turn into a word's letters."""
    return character in "²³" or unicodedata.category(character) == "So"
