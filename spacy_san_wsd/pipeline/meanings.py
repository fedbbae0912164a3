"""A word's senses, and their coarse groups."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from spacy_san_wsd.candidates.lookup import look_up
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.pipeline.synset import Synset, meanings_of, synset_at


@dataclass(frozen=True)
class Sense:
    """One meaning of one word."""

    key: str
    synset: Synset
    coarse: str  # The name of its group, which is the key of the group's commonest member.


def likeliest_group(identity: str, candidates: Iterable[tuple[str, float]]) -> tuple[str, float]:
    """Its name, and the sum of its members' scores."""
    group_of, totals = meanings_of(identity).group_of, Counter[str]()
    for key, score in candidates:
        totals[group_of(key)] += score  # type: ignore[assignment]
    [(name, total)] = totals.most_common(1)
    return name, min(float(total), 1.0)


def senses_of(knowledge: Knowledge, word: str, pos: int | None) -> list[Sense]:
    thesaurus, group_of = knowledge.thesaurus, meanings_of(knowledge.thesaurus.identity).group_of
    entries, senses = thesaurus.entries, thesaurus.senses
    found = {
        senses.keys[sense]: int(senses.synset[sense])
        for entry in look_up(thesaurus, word)
        if pos in (None, entries.pos[entry])
        for sense in entries.senses[entry]
    }
    return [Sense(key, synset_at(thesaurus, at), group_of(key)) for key, at in found.items()]
