"""The entries that a word or an expression may stand for, with no text around it."""

import re

from spacy_san_wsd.candidates.english.spelling import american_spellings, analyses
from spacy_san_wsd.candidates.forms import LONGEST_ENTRY
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.tables import Thesaurus

_GAP = re.compile(r"[_-]+")


def look_up(thesaurus: Thesaurus, text: str) -> list[int]:
    """Those that it spells come first, and then those that it is an inflection of."""
    word = normalise(" ".join(text.split()))
    parts = _GAP.split(word)
    exact = [known[word] for known in thesaurus.entries.by_lemma if word in known]
    found = [*exact, *(entry for entry, _ in analyses(thesaurus, word))]
    if 1 < len(parts) <= LONGEST_ENTRY:
        lemmas, pos = thesaurus.entries.lemmas, thesaurus.entries.pos
        for gap in ("_", "-") if found else ("_", "-", ""):
            found += [entry for entry, _ in analyses(thesaurus, gap.join(parts))]
            for place, part in enumerate(parts):  # "Kicked the bucket", "mothers-in-law".
                for entry, _ in analyses(thesaurus, part):
                    lemma = gap.join([*parts[:place], lemmas[entry], *parts[place + 1 :]])
                    if lemma in (known := thesaurus.entries.by_lemma[pos[entry]]):
                        found.append(known[lemma])
    if not found:
        found = [e for other in american_spellings(word) for e, _ in analyses(thesaurus, other)]
    return list(dict.fromkeys(found))
