"""From the records that a reader yields to a thesaurus's arrays."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.storage.arrays import (
    Bools,
    Column,
    Ints,
    Ragged,
    Strings,
    offsets_from,
    owners,
    pair_keys,
)
from spacy_san_wsd.storage.tables import content_hash
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.relations import inverse
from spacy_san_wsd.thesaurus.tables import (
    Entries,
    Inflections,
    Relations,
    Senses,
    Synsets,
    Thesaurus,
)


class SenseRecord(NamedTuple):
    key: str
    written: str
    rank: int
    uses: int = 0  # How often the sense was seen in labelled text.


class SynsetRecord(NamedTuple):
    id: str
    pos: int
    senses: Sequence[SenseRecord]
    definition: str = ""
    examples: Sequence[str] = ()
    relations: Sequence[tuple[str, str]] = ()  # (kind, the other synset's id)
    supersense: str = ""
    ili: str = ""


class InflectionRecord(NamedTuple):
    form: str
    lemma: str
    pos: int


def assemble(
    name: str,
    records: Sequence[SynsetRecord],
    inflections: Sequence[InflectionRecord] = (),
) -> Thesaurus:
    synsets = _synsets(records)
    senses, entries = _senses_and_entries(records, synsets)
    thesaurus = Thesaurus(
        name=name,
        language="en",
        identity=identity(name, records),
        fingerprint="",
        synsets=synsets,
        senses=senses,
        entries=entries,
        relations=_relations(name, records),
        inflections=Inflections(
            Strings.of(normalise(record.form) for record in inflections),
            Strings.of(normalise(record.lemma) for record in inflections),
            np.array([record.pos for record in inflections], np.int8),
        ),
    )
    return replace(thesaurus, fingerprint=content_hash(thesaurus))


def identity(name: str, records: Sequence[SynsetRecord]) -> str:
    """Stored docs rely on this never changing, so it ignores file order, offsets and layout."""
    meanings = sorted(f"{s.key} {record.definition}" for record in records for s in record.senses)
    digest = hashlib.sha256("\n".join(meanings).encode()).hexdigest()
    return f"{name}@{digest[:12]}"


def ranks_in(entry_senses: Ragged) -> Ints:
    """Each sense's place in its entry, from 1."""
    rank = np.empty(len(entry_senses.values), np.int16)
    firsts = entry_senses.offsets[entry_senses.owners()]
    rank[entry_senses.values] = np.arange(len(rank)) - firsts + 1
    return rank


def _synsets(records: Sequence[SynsetRecord]) -> Synsets:
    return Synsets(
        ids=Strings.of(record.id for record in records),
        pos=np.array([record.pos for record in records], np.int8),
        supersenses=Column.of([record.supersense for record in records]),
        definitions=Strings.of(record.definition for record in records),
        examples=Strings.of("\n".join(record.examples) for record in records),
        ilis=Strings.of(record.ili for record in records),
        sense_offsets=offsets_from([len(record.senses) for record in records]),
    )


def _senses_and_entries(
    records: Sequence[SynsetRecord], synsets: Synsets
) -> tuple[Senses, Entries]:
    senses = [sense for record in records for sense in record.senses]
    synset = owners(synsets.sense_offsets).astype(np.int32)
    lemmas = Column.of([normalise(sense.written) for sense in senses])
    _, first_sense, entry = np.unique(
        lemmas.codes * 4 + synsets.pos[synset], return_index=True, return_inverse=True
    )
    by_rank = np.argsort([sense.rank for sense in senses], kind="stable").astype(np.int32)
    entry_senses = Ragged.grouped(entry[by_rank], by_rank, len(first_sense))
    spellings = lemmas.vocabulary.tolist()
    return (
        Senses(
            keys=Strings.of(sense.key for sense in senses),
            written=Strings.of(sense.written for sense in senses),
            capitalised=np.array([sense.written != sense.written.lower() for sense in senses]),
            synset=synset,
            entry=entry.astype(np.int32),
            # Spellings that normalise alike share an entry, so ranks are counted afresh.
            rank=ranks_in(entry_senses),
            count=np.array([sense.uses for sense in senses], np.int32),
        ),
        Entries(
            lemmas=Strings.of(spellings[code] for code in lemmas.codes[first_sense].tolist()),
            pos=synsets.pos[synset[first_sense]],
            senses=entry_senses,
        ),
    )


def _relations(name: str, records: Sequence[SynsetRecord]) -> Relations:
    index = {record.id: synset for synset, record in enumerate(records)}
    given = Column.of([kind for record in records for kind, _ in record.relations])
    given_names = given.vocabulary.tolist()
    names = sorted({*given_names, *map(inverse, given_names)})
    forward = np.array([names.index(kind) for kind in given_names], np.int64)[given.codes]
    backward = np.array([names.index(inverse(kind)) for kind in names], np.int64)[forward]
    sources = owners(offsets_from([len(record.relations) for record in records]))
    try:
        targets = np.array([index[to] for record in records for _, to in record.relations], int)
    except KeyError as error:
        raise InputError(
            f"{name} has a relation to the synset {error}, which it does not define. "
            "Get a complete copy of the thesaurus."
        ) from None
    shape = (len(records), len(records), max(len(names), 1))
    edges = np.hstack([[sources, targets, forward], [targets, sources, backward]])
    edges = edges[:, edges[0] != edges[1]]
    sources, targets, kinds = np.unravel_index(
        np.unique(np.ravel_multi_index(tuple(edges), shape)), shape
    )
    kept = ~_loops_back(sources, targets, np.array(names, str)[kinds])
    return Relations(
        Ragged.grouped(sources[kept], targets[kept].astype(np.int32), len(records)),
        kinds[kept].astype(np.int16),
        Strings.of(names),
    )


def _loops_back(sources: Ints, targets: Ints, kinds: NDArray[np.str_]) -> Bools:
    """Two synsets cannot be each other's hypernym: the link is dropped from one that has another.

    Princeton's WordNet 3.0 has such a loop, and some copies of it have been mended this way.
    """
    up, down = kinds == "hypernym", kinds == "hyponym"
    pairs, reversed_pairs = pair_keys(sources, targets), pair_keys(targets, sources)
    has_another = np.bincount(sources, up)[sources] > 1
    wrong = up & has_another & np.isin(pairs, pairs[down])
    return wrong | (down & np.isin(reversed_pairs, pairs[wrong]))
