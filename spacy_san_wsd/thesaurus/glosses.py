"""The words of definitions and examples, and the entries that they stand for."""

import re
from collections.abc import Sequence

import numpy as np

from spacy_san_wsd.storage.arrays import Column, Ints, Ragged, offsets_from
from spacy_san_wsd.thesaurus.forms import entries_in_any_pos, normalise
from spacy_san_wsd.thesaurus.tables import Thesaurus

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")

# Grammar words. Many have an unrelated entry, such as "in" (inch) and "was" (Washington).
FUNCTION_WORDS = frozenset(
    """
    a about above across after against all along also although am among an and another any anyone
    anything are around as at be because been before behind being below between both but by can
    could d did do does doing done down during e each eg either especially etc every for from g
    had has have having he her hers herself him himself his how i if in into is it its itself ll m
    may me might more most must my myself neither no nor not of off often on one oneself only onto
    or other others our ours ourselves out over re s shall she should so some somebody someone
    something such t than that the their theirs them themselves then there these they this those
    though through to too toward towards under until up upon us usually ve very was we were what
    when where whether which while who whom whose why will with within without would you your
    yours yourself
    """.split()  # noqa: SIM905
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(normalise(text))


def tokenise(texts: Sequence[str]) -> tuple[list[str], Ragged]:
    """The distinct words of some texts, and each text as indices into them."""
    rows = [words_of(text) for text in texts]
    column = Column.of([word for row in rows for word in row])
    return column.vocabulary.tolist(), Ragged(column.codes, offsets_from(list(map(len, rows))))


def possible_entries(thesaurus: Thesaurus, form: str) -> list[int]:
    """What a word of a gloss may stand for, since glosses have no tags."""
    return [] if form in FUNCTION_WORDS or len(form) < 2 else entries_in_any_pos(thesaurus, form)


def likeliest_entries(thesaurus: Thesaurus, forms: Sequence[str]) -> Ints:
    """Each form's entry with the most senses, as common words have more. -1 if it has none."""
    polysemy = thesaurus.entries.senses.lengths().tolist()

    def likeliest(form: str) -> int:
        return max(entries_in_any_pos(thesaurus, form), key=polysemy.__getitem__, default=-1)

    return np.array([-1 if form in FUNCTION_WORDS else likeliest(form) for form in forms], np.int32)


def definition_entries(thesaurus: Thesaurus, synsets: range) -> Ragged:
    """The distinct entries in each synset's definition."""
    forms, definitions = tokenise([thesaurus.synsets.definitions[synset] for synset in synsets])
    return distinct_in_rows(definitions, likeliest_entries(thesaurus, forms))


def distinct_in_rows(rows: Ragged, codes: Ints) -> Ragged:
    """Each row's values as their codes, sorted, with no repeat and no -1."""
    values = codes[rows.values]
    width = int(codes.max(initial=0)) + 1
    owners, values = np.divmod(np.unique((rows.owners() * width + values)[values >= 0]), width)
    return Ragged.grouped(owners, values.astype(np.int32), len(rows))


def lemmas_and_definitions(thesaurus: Thesaurus, synsets: range) -> list[tuple[str, str]]:
    """Each synset's lemmas, with commas between, and its definition."""
    written, table = thesaurus.senses.written, thesaurus.synsets
    return [
        (
            ", ".join(written[sense] for sense in table.senses(s)).replace("_", " "),
            table.definitions[s],
        )
        for s in synsets
    ]
