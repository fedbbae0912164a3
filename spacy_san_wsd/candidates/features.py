"""The named features of a reading. A *column* has one value for each reading, and a *template*
joins some columns, with one learnt weight for each combination of their values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from spacy_san_wsd.candidates.english.spelling import INFLECTIONS
from spacy_san_wsd.candidates.english.words import DEPENDENCIES, ENTITIES, TAGS
from spacy_san_wsd.candidates.expressions import JOINS
from spacy_san_wsd.candidates.forms import MINOR, SHOUTED, TITLE, UPPER, WORD_CLASSES
from spacy_san_wsd.candidates.lexicon import (
    CATEGORIES,
    COMMON,
    KINDS,
    PERSON,
    Lexicon,
)
from spacy_san_wsd.candidates.proposals import Proposals, run_members
from spacy_san_wsd.candidates.tokens import Tokens
from spacy_san_wsd.corpora.tags import OTHER, TAG_NAMES, TAG_OF_PENN
from spacy_san_wsd.storage.arrays import Ints, distinct, pair_keys
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, POS_NAMES, VERB
from spacy_san_wsd.thesaurus.tables import Thesaurus

_YES = ("no", "yes")
_COUNTS = ("0", "1", "2+", "4+", "8+", "16+", "32+", "64+", "128+", "256+")
_SHAPES = ("lower", "all_lower", "opening", "title", "upper", "shouted", "headline")
_NEIGHBOURS = ("other", "capital", "name", "honorific", "hyphen", "determiner", "number")

COLUMNS: dict[str, Sequence[str]] = {
    # Of the reading.
    "entry": (),  # Its values are the thesaurus's entries.
    "pos": POS_NAMES,
    "kind": KINDS,
    "is_common": _YES,
    "is_acronym": _YES,
    "category": CATEGORIES,
    "count": _COUNTS,
    "size": _COUNTS,  # Its senses. A surname that many people have is nobody's in particular.
    "mentions": _COUNTS,
    "as_given_name": _COUNTS,
    "behind": _COUNTS,  # How many times commoner the word's commonest reading is.
    "inflection": INFLECTIONS,
    "is_lemma": _YES,  # The doc's own lemma.
    "fits_tag": ("no", "nothing_does", "yes"),
    # Whether the word before a surname, here and elsewhere in the doc, is this person's name too.
    **dict.fromkeys(["given_name", "given_names_in_doc"], ("none", "wrong", "right")),
    # Of the word, or of an expression's last word and its first.
    **dict.fromkeys(["tag", "first_tag", "tag_before", "tag_after", "verb_ahead"], TAGS),
    **dict.fromkeys(["coarse_tag", "first_coarse_tag"], TAG_NAMES),
    **dict.fromkeys(["dep", "first_dep", "top_dep"], DEPENDENCIES),
    **dict.fromkeys(["word", "first_word", "word_before", "word_after"], WORD_CLASSES),
    **dict.fromkeys(["shape", "first_shape"], _SHAPES),
    **dict.fromkeys(["before", "after"], _NEIGHBOURS),
    "entity": ENTITIES,
    "is_ordinary": _YES,  # It has a common sense.
    "is_grammar": _YES,  # It is spelt as a function word is, and not tagged as a name.
    "elsewhere": ("neither", "lower", "capital", "both"),  # How the doc writes it in mid-sentence.
    "clause": ("has_verb", "verbless", "verbless_first", "verbless_second"),
    # Of an expression.
    "join": JOINS,
    "inflected": [f"{bits:03b}" for bits in range(8)],
    "length": _COUNTS,
    "tops": ("unparsed", "1", "2", "3+"),  # Its words whose heads lie outside it.
    "dependents": ("neither", "of_first", "of_last", "both"),  # Outside it.
    "rarest": _COUNTS,  # The count of its rarest word. Common words meet by chance.
    "crosses": ("no", "last_starts_another", "first_ends_another", "both"),
    "head_category": CATEGORIES,  # Of its first word.
    "object": (*CATEGORIES, "pronoun", "none"),  # The noun that follows it.
}

WORD_TEMPLATES = """
    pos kind, entry is_common, count is_common, behind fits_tag, behind pos is_common,
    tag pos inflection, tag pos is_lemma, tag dep pos, fits_tag tag, fits_tag shape pos,
    tag_before tag pos, tag_after tag pos, tag_before pos inflection, tag_after pos inflection,
    word pos tag, word dep pos, word word_after, word verb_ahead, word tag_before, word after,
    word_before pos inflection, word_after pos, clause pos tag, clause pos inflection behind,
    clause pos tag_after, shape kind, shape kind tag, shape kind entity, shape kind is_ordinary,
    shape kind before, shape kind after, shape kind elsewhere, shape kind inflection, shape pos dep,
    shape is_common before after, shape is_common word_before, shape is_common category entity,
    shape is_common category before, shape is_common dep before, shape is_common count, kind count,
    kind size, kind mentions, kind as_given_name, kind behind, kind given_name before,
    kind given_names_in_doc, kind entity is_ordinary, kind word_before, kind mentions is_ordinary,
    kind mentions as_given_name, shape is_common tag entity, shape is_common tag dep,
    clause pos word_after, clause pos tag_before, is_common, shape is_acronym is_grammar,
    is_grammar tag, is_grammar word_before, shape is_common before after category,
    shape is_common before word_after, shape is_common, shape is_common before,
    shape is_common after, coarse_tag pos, clause fits_tag, clause pos, fits_tag, behind, count,
    is_common entity
"""
EXPRESSION_TEMPLATES = """
    pos join, entry, entry join, count pos, length pos join, rarest pos, rarest count, size pos,
    inflected pos, first_tag tag pos, first_tag pos inflected, tag pos join, dep pos join,
    first_dep dep pos, top_dep pos, tops pos join, tops count, dependents pos tag, dependents count,
    tag_before pos, tag_after pos tag, word_after pos, first_word pos, word pos join, word dep pos,
    word object, head_category object word, head_category object dep, first_shape shape kind,
    first_shape shape is_common, before is_common shape, after is_common shape, entity kind,
    category pos, first_word category dependents, fits_tag pos join, crosses pos, word tag pos,
    word tag_after pos, tag_after dependents pos, word_before pos, first_coarse_tag coarse_tag pos,
    head_category word dep, first_dep top_dep pos, first_coarse_tag pos tag_before, fits_tag, tops,
    dependents, count, join, crosses, pos, rarest, object
"""

COARSE_TAGS = np.array([TAG_OF_PENN.get(tag, OTHER) for tag in TAGS], np.int8)
_NOTHING = TAGS.index(".")  # The tag beyond a sentence's ends.
_IS_VERB = np.isin(COARSE_TAGS, [VERB])
_IS_FINITE = np.isin(TAGS, ["VB", "VBD", "VBP", "VBZ", "MD"])
_OPENS = np.isin(TAGS, [".", ":", "``", "-LRB-", "NFP", "LS"])  # Any word after has a capital.
_IN_NOUN_PHRASE = np.isin(TAGS, ["DT", "PRP$", "POS", "CD", "JJ", "JJR", "JJS", "HYPH", "``", "$"])
_ROLES = np.select(
    [np.isin(TAGS, ["DT", "PRP$", "POS"]), np.isin(TAGS, ["CD"])],
    [_NEIGHBOURS.index("determiner"), _NEIGHBOURS.index("number")],
)
_CASE_SHAPES = np.zeros(6, np.intp)
_CASE_SHAPES[[TITLE, UPPER, SHOUTED]] = [
    _SHAPES.index(name) for name in ("title", "upper", "shouted")
]
_IS_PART_OF_NAME = np.isin(_NEIGHBOURS, ["capital", "name", "honorific"])
_REACH = 4


def bucket(counts: Any) -> Ints:
    """
    >>> bucket(np.array([0, 1, 2, 3, 4, 9999])).tolist()
    [0, 1, 2, 2, 3, 9]
    """
    return np.minimum(np.frexp(counts)[1], len(_COUNTS) - 1)


def token_columns(tokens: Tokens) -> dict[str, Ints]:
    tags, words, cases = tokens.tags, tokens.traits["word_class"], tokens.traits["case"]
    sentences, places = tokens.sentences, np.arange(len(tokens))
    tag_before = tokens.shifted(tags, -1, _NOTHING)

    shapes = _CASE_SHAPES[cases]
    has_capital = shapes > 0
    opens = _OPENS[tag_before]
    shapes[(cases == TITLE) & opens] = _SHAPES.index("opening")
    shapes[np.bincount(sentences, has_capital)[sentences] == 0] = _SHAPES.index("all_lower")
    shapes[tokens.uncased] = _SHAPES.index("headline")

    # The tagger tells "US" and "WHO" from the function words that they spell.
    is_acronym = (cases == UPPER) & (tags == TAGS.index("NNP")) & ~tokens.uncased
    is_grammar = tokens.traits["is_grammar"] * ~is_acronym
    is_ordinary = tokens.traits["is_ordinary"] - tokens.traits["is_grammar"] + is_grammar
    is_marked = has_capital & ~tokens.uncased & ~(opens & (is_ordinary > 0))
    neighbours = np.where(is_marked, 2 - is_ordinary, _ROLES[tags])
    neighbours[words == WORD_CLASSES.index("honorific")] = _NEIGHBOURS.index("honorific")
    neighbours[(words == WORD_CLASSES.index("-")) & ~tokens.spaced] = _NEIGHBOURS.index("hyphen")

    _, word = distinct(pair_keys(tokens.documents, tokens.traits["word_hash"]))
    seen = (cases <= MINOR, (cases == TITLE) & ~opens & ~tokens.uncased)
    in_lower, in_capital = (np.bincount(word, each)[word] > each for each in seen)

    verbs = np.append(np.flatnonzero(_IS_VERB[tags]), len(tokens) + _REACH)
    ahead = verbs[verbs.searchsorted(places, "right")]
    is_near = (ahead - places <= _REACH) & (ahead < tokens.sentence_offsets[sentences + 1])
    nth = places - tokens.sentence_offsets[sentences]
    is_verbless = np.bincount(sentences, _IS_FINITE[tags])[sentences] == 0
    return {
        "tag": tags,
        "coarse_tag": COARSE_TAGS[tags],
        "tag_before": tag_before,
        "tag_after": tokens.shifted(tags, 1, _NOTHING),
        "verb_ahead": np.where(is_near, tags.take(ahead, mode="clip"), _NOTHING),
        "dep": tokens.deps,
        "word": words,
        "word_before": tokens.shifted(words, -1, WORD_CLASSES.index(".")),
        "word_after": tokens.shifted(words, 1, WORD_CLASSES.index(".")),
        "shape": shapes,
        "before": tokens.shifted(neighbours, -1, 0),
        "after": tokens.shifted(neighbours, 1, 0),
        "entity": tokens.entities,
        "is_ordinary": is_ordinary,
        "is_grammar": is_grammar,
        "elsewhere": in_lower + 2 * in_capital,
        "clause": is_verbless * np.where(nth < 2, nth + 2, 1),
    }


class ReadingColumns:
    """The columns of some docs' readings."""

    def __init__(self, thesaurus: Thesaurus, lexicon: Lexicon, tokens: Tokens) -> None:
        self._thesaurus, self._lexicon, self._tokens = thesaurus, lexicon, tokens
        self._of_tokens = token_columns(tokens)

    def of_words(self, words: Proposals) -> dict[str, Ints]:
        columns = self._shared(words)
        counts, firsts = self._lexicon.counts[words.readings], words.offsets[:-1]
        commonest = np.maximum.reduceat(counts, firsts)[words.choices]
        fits = columns["pos"] == COARSE_TAGS[columns["tag"]]
        return columns | {
            "behind": bucket((commonest + 1) / (counts + 1)) - 1,
            "fits_tag": 2 * fits + ~np.logical_or.reduceat(fits, firsts)[words.choices],
            "mentions": bucket(self._lexicon.mentions[words.readings]),
            "as_given_name": bucket(self._lexicon.given_names[words.readings]),
            **self._given_names(words, columns),
        }

    def of_expressions(self, runs: Proposals, words: Proposals) -> dict[str, Ints]:
        tokens, lexicon, firsts, lasts = self._tokens, self._lexicon, runs.firsts, runs.lasts
        columns, size = self._shared(runs), len(runs)
        for name in ("tag", "coarse_tag", "dep", "word", "shape"):
            columns[f"first_{name}"] = self._of_tokens[name][firsts]
        for name in ("tag_before", "word_before", "before"):
            columns[name] = self._of_tokens[name][firsts]

        # What each word stands for, and its count, by its commonest reading that fits the tag.
        fits = self._pos(words.readings) == COARSE_TAGS[tokens.tags[words.firsts]]
        order = np.lexsort((lexicon.counts[words.readings], fits, words.firsts))
        best, counts, categories = (
            order[words.offsets[1:] - 1],
            np.full(len(tokens), 1e3),
            np.zeros(len(tokens), np.intp),
        )
        counts[words.firsts[best]] = lexicon.counts[words.readings[best]]
        categories[words.firsts[best]] = lexicon.categories[words.readings[best]]

        is_first, is_last = np.zeros((2, len(tokens)), np.intp)
        is_first[firsts] = is_last[lasts] = 1
        members = run_members(runs)
        run, word = members.owners(), members.values
        heads = tokens.heads[word]
        is_inside = np.where(
            runs.is_split[run],
            (heads == firsts[run]) | (heads == lasts[run]),
            (firsts[run] <= heads) & (heads <= lasts[run]),
        )
        is_top = (~is_inside | (heads == word)) & (tokens.tags[word] != TAGS.index("HYPH"))
        top = np.maximum.reduceat(word * is_top, members.offsets[:-1])
        children = np.bincount(
            tokens.heads,
            (COARSE_TAGS[tokens.tags] != TAG_NAMES.index("."))
            & (tokens.heads != np.arange(len(tokens))),
            len(tokens),
        )
        has_outside = [
            children[end] > np.bincount(run, (heads == end[run]) & (heads != word), size)
            for end in (firsts, lasts)
        ]
        return columns | {
            "length": bucket(members.lengths() - 1),
            "tops": np.clip(np.bincount(run, is_top, size).astype(np.intp), 1, 3)
            * (tokens.deps[lasts] > 0),
            "top_dep": tokens.deps[np.maximum(top, firsts)],
            "dependents": has_outside[0] + 2 * has_outside[1],
            "rarest": bucket(np.minimum.reduceat(counts[word], members.offsets[:-1])),
            "fits_tag": 2
            * (
                columns["pos"]
                == COARSE_TAGS[tokens.tags[np.where(columns["pos"] == VERB, firsts, lasts)]]
            ),
            "crosses": is_first[lasts] + 2 * is_last[firsts],
            "head_category": categories[firsts],
            "object": self._objects(lasts, categories),
        }

    def _shared(self, proposals: Proposals) -> dict[str, Ints]:
        lexicon, readings = self._lexicon, proposals.readings
        kinds = lexicon.kinds[readings]
        return {
            **{name: values[proposals.lasts] for name, values in self._of_tokens.items()},
            **proposals.details,
            "entry": lexicon.entries[readings],
            "pos": self._pos(readings),
            "kind": kinds,
            "is_common": kinds == COMMON,
            "is_acronym": lexicon.is_acronym[readings],
            "category": lexicon.categories[readings],
            "count": bucket(lexicon.counts[readings]),
            "size": bucket(lexicon.senses.offsets[readings + 1] - lexicon.senses.offsets[readings]),
        }

    def _pos(self, readings: Ints) -> Ints:
        return self._thesaurus.entries.pos[self._lexicon.entries[readings]]

    def _objects(self, lasts: Ints, categories: Ints) -> Ints:
        """The head of the noun phrase that comes straight after each word."""
        tokens, values = self._tokens, COLUMNS["object"]
        is_noun = COARSE_TAGS[tokens.tags] == NOUN
        goes_on = _IN_NOUN_PHRASE[tokens.tags] | (is_noun & tokens.shifted(is_noun, 1, False))
        ends = np.append(np.flatnonzero(~goes_on), len(tokens) - 1)
        head = ends[np.minimum(ends[:-1].searchsorted(lasts, "right"), len(ends) - 1)]
        found = np.where(
            tokens.tags[head] == TAGS.index("PRP"), values.index("pronoun"), values.index("none")
        )
        found = np.where(is_noun[head], categories[head], found)
        is_near = (head > lasts) & (tokens.sentences[head] == tokens.sentences[lasts])
        return np.where(is_near, found, values.index("none"))

    def _given_names(self, words: Proposals, columns: dict[str, Ints]) -> dict[str, Ints]:
        senses, synsets, tokens = self._thesaurus.senses, self._thesaurus.synsets, self._tokens
        people = np.flatnonzero(columns["kind"] == PERSON)
        here, in_doc = np.zeros((2, len(words)), np.intp)
        for reading in people[_IS_PART_OF_NAME[columns["before"][people]]].tolist():
            own = senses.synset[self._lexicon.senses[words.readings[reading]]]
            names = "_".join(senses.written[s] for person in own for s in synsets.senses(person))
            before = tokens.form_list[words.firsts[reading] - 1].word
            here[reading] = 1 + (before in normalise(names).split("_"))
        keys, use = distinct(
            pair_keys(tokens.documents[words.firsts[people]], words.readings[people])
        )
        best = np.zeros(len(keys), np.intp)
        np.maximum.at(best, use, here[people])
        in_doc[people] = best[use]
        return {"given_name": here, "given_names_in_doc": in_doc}
