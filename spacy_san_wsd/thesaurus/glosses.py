"""The words of definitions and examples."""

import re
from collections.abc import Sequence

from spacy_san_wsd.storage.arrays import Column, Ragged, offsets_from
from spacy_san_wsd.thesaurus.forms import normalise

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
