"""Adding synsets to a thesaurus without moving anything that is already there."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from spacy_san_wsd.storage.arrays import Column, Ragged, Strings
from spacy_san_wsd.storage.tables import content_hash
from spacy_san_wsd.thesaurus.assemble import SynsetRecord, assemble, ranks_in
from spacy_san_wsd.thesaurus.relations import inverse
from spacy_san_wsd.thesaurus.tables import Entries, Relations, Senses, Synsets, Thesaurus


def append(base: Thesaurus, records: Sequence[SynsetRecord]) -> Thesaurus:
    """A record's relations name a sense key of `base`, or the id of another record."""
    index = {record.id: len(base.synsets) + place for place, record in enumerate(records)}

    def synset_of(key: str) -> int:
        return index[key] if key in index else int(base.senses.synset[base.senses.by_key[key]])

    edges = sorted(
        {(index[r.id], kind, synset_of(key)) for r in records for kind, key in r.relations}
    )
    supersenses = _inherited_supersenses(base, edges)
    added = assemble(
        base.name,
        [r._replace(relations=(), supersense=supersenses.get(index[r.id], "")) for r in records],
    )
    senses, entries = _senses_and_entries(base, added)
    synsets = _synsets(base.synsets, added.synsets)
    relations = _relations(base.relations, edges, len(synsets))
    return replace(
        base,
        identity=_identity(base, records),
        fingerprint=f"{base.fingerprint}+{added.fingerprint}+{content_hash(relations)}",
        synsets=synsets,
        senses=senses,
        entries=entries,
        relations=relations,
    )


def _identity(base: Thesaurus, records: Sequence[SynsetRecord]) -> str:
    """Any edit changes it, so two pipelines in one process never share the wrong senses."""
    described = [
        [r.id, r.pos, [s.written for s in r.senses], r.definition, r.examples, r.relations]
        for r in records
    ]
    return f"{base.identity}+{hashlib.sha256(json.dumps(described).encode()).hexdigest()[:12]}"


def _inherited_supersenses(base: Thesaurus, edges: list[tuple[int, str, int]]) -> dict[int, str]:
    """Each new synset takes the supersense of its nearest hypernym in `base`."""
    children: dict[int, list[int]] = {}
    for child, _, parent in edges:
        children.setdefault(parent, []).append(child)
    known = {old: base.synsets.supersenses[old] for old in children if old < len(base.synsets)}
    queue = list(known)
    for parent in queue:
        for child in children.get(parent, []):
            if child not in known:
                known[child] = known[parent]
                queue.append(child)
    return known


def _synsets(old: Synsets, new: Synsets) -> Synsets:
    return Synsets(
        ids=old.ids.followed_by(new.ids),
        pos=np.concatenate([old.pos, new.pos]),
        supersenses=Column.of(old.supersenses.tolist() + new.supersenses.tolist()),
        definitions=old.definitions.followed_by(new.definitions),
        examples=old.examples.followed_by(new.examples),
        ilis=old.ilis.followed_by(new.ilis),
        sense_offsets=np.append(old.sense_offsets, new.sense_offsets[1:] + old.sense_offsets[-1]),
    )


def _senses_and_entries(base: Thesaurus, added: Thesaurus) -> tuple[Senses, Entries]:
    old, new = base.senses, added.senses
    lemmas = zip(added.entries.lemmas.tolist(), added.entries.pos.tolist(), strict=True)
    entry_of = np.array([base.entries.by_lemma[pos].get(lemma, -1) for lemma, pos in lemmas])
    fresh = np.flatnonzero(entry_of < 0)
    entry_of[fresh] = len(base.entries) + np.arange(len(fresh))
    entry = np.concatenate([old.entry, entry_of[new.entry]]).astype(np.int32)
    in_order = np.concatenate([base.entries.senses.values, np.arange(len(old), len(entry))])
    rows = Ragged.grouped(
        entry[in_order], in_order.astype(np.int32), len(base.entries) + len(fresh)
    )
    return (
        Senses(
            keys=old.keys.followed_by(new.keys),
            written=old.written.followed_by(new.written),
            capitalised=np.concatenate([old.capitalised, new.capitalised]),
            synset=np.concatenate([old.synset, new.synset + len(base.synsets)]),
            entry=entry,
            rank=ranks_in(rows),
            count=np.concatenate([old.count, new.count]),
        ),
        Entries(
            base.entries.lemmas.followed_by(
                Strings.of(added.entries.lemmas[e] for e in fresh.tolist())
            ),
            np.concatenate([base.entries.pos, added.entries.pos[fresh]]),
            rows,
        ),
    )


def _relations(old: Relations, edges: list[tuple[int, str, int]], synset_count: int) -> Relations:
    both_ways = edges + [(target, inverse(kind), source) for source, kind, target in edges]
    names = list(dict.fromkeys(old.kind_names.tolist() + [kind for _, kind, _ in both_ways]))
    rows = [(source, names.index(kind), target) for source, kind, target in both_ways]
    sources, kinds, targets = np.hstack(
        [[old.targets.owners(), old.kinds, old.targets.values], np.reshape(rows, (-1, 3)).T]
    ).astype(np.int32)
    return Relations(
        Ragged.grouped(sources, targets, synset_count),
        Ragged.grouped(sources, kinds, synset_count).values.astype(np.int16),
        Strings.of(names),
    )
