"""Which senses are names, and of what; and which of them a use of a word admits."""

from dataclasses import dataclass, field

import numpy as np

from spacy_san_wsd.methods.knowledge import Knowledge

KINDS = (
    COMMON,  # Written in lower case.
    CAPITALISED,  # But no individual's name: Monday, French.
    BRAND,  # A capitalised kind of artifact: Caterpillar, Band Aid.
    PEOPLE,  # A capitalised kind of person: Democrat, American.
    PERSON,
    PLACE,
    GROUP,
    THING,  # Any other individual: World War II, the Bible.
    OWN_NAME,  # A capitalised sense of the user's.
    OWN_TERM,  # A lower-case sense of the user's, of a word that the thesaurus lacks.
    LANDMARK,  # An individual that is written in lower case: the earth, the sun.
) = range(11)


def sense_kinds(knowledge: Knowledge) -> bytes:
    thesaurus = knowledge.thesaurus
    senses, supersenses = thesaurus.senses, thesaurus.synsets.supersenses

    def among(*names: str) -> np.ndarray:
        return np.isin(supersenses.vocabulary.tolist(), names)[supersenses.codes[senses.synset]]

    individual = thesaurus.relations.of_kind("instance_hypernym").lengths()[senses.synset] > 0
    own = np.arange(len(senses)) >= knowledge.user_senses.start
    rules = [
        (own & senses.capitalised, OWN_NAME),
        (senses.entry >= knowledge.user_entries.start, OWN_TERM),
        (~senses.capitalised & individual & among("noun.object"), LANDMARK),
        (~senses.capitalised, COMMON),
        (among("noun.person") & individual, PERSON),
        (among("noun.person"), PEOPLE),
        (among("noun.group"), GROUP),
        (among("noun.location") | (among("noun.object", "noun.artifact") & individual), PLACE),
        (individual, THING),
        (among("noun.artifact"), BRAND),
    ]
    conditions, kinds = zip(*rules, strict=True)
    return np.select(conditions, kinds, CAPITALISED).astype(np.uint8).tobytes()


@dataclass(frozen=True, eq=False)
class Admission:
    """The kinds of sense that a use of a word admits, each with its fit."""

    fits: dict[int, float]
    fallback: dict[int, float] = field(default_factory=dict)  # If the word has none of those.
    # If it has no common sense either, so that it can hardly be a namesake of the entry.
    last_resort: dict[int, float] = field(default_factory=dict)
    is_name: bool = False


def _alike(*kinds: int, fit: float = 0.0) -> dict[int, float]:
    return dict.fromkeys(kinds, fit)


_COMMON = _alike(COMMON, LANDMARK, OWN_TERM)
_OWN = _alike(OWN_NAME, OWN_TERM)
_CLASSES = _alike(CAPITALISED, BRAND, PEOPLE, OWN_NAME)
_NAMES = _alike(PERSON, PLACE, GROUP, THING)

LOWER_CASE = Admission(_COMMON | _alike(OWN_NAME, fit=-1.0), _CLASSES | _NAMES)
# "A white house" is not the name, even for want of another entry.
LOWER_CASE_PHRASE = Admission(LOWER_CASE.fits, _CLASSES)
# At the start of a sentence or in a headline, where any word has a capital.
ANY_CASE = Admission(_COMMON | _CLASSES | _alike(*_NAMES, fit=-3.0))
MERELY_CAPITALISED = Admission(_CLASSES | _alike(*_COMMON, GROUP, PLACE, THING, fit=-0.5), _NAMES)
COMMON_OR_NAME = Admission(_alike(*KINDS))
ANY_NAME = Admission(_NAMES | _CLASSES | _OWN | _alike(LANDMARK), is_name=True)
NAME_OR_TITLE = Admission(ANY_NAME.fits, _COMMON, is_name=True)  # "Thank you, Doctor."
# An entity recogniser often gets the type of a name wrong, so other types come second.
PERSON_NAME = Admission(_alike(PERSON) | _OWN, last_resort=_CLASSES, is_name=True)
PERSON_OR_PLACE = Admission(
    PERSON_NAME.fits | _alike(CAPITALISED), last_resort=_CLASSES | _NAMES, is_name=True
)
PLACE_NAME = Admission(
    _alike(PLACE, LANDMARK) | _alike(GROUP, fit=-1.0) | _OWN, _CLASSES | _NAMES, is_name=True
)
FIRM_NAME = Admission(
    _alike(GROUP, THING, CAPITALISED) | _OWN, last_resort=_CLASSES | _alike(PLACE), is_name=True
)
PRODUCT_NAME = Admission(FIRM_NAME.fits | _alike(BRAND), last_resort=_NAMES, is_name=True)
# One word of a longer name, such as Bush in "Laura Bush", is not the entry that it looks like.
NAME_PART = Admission({}, is_name=True)
