"""SemCor in folds, each with the knowledge that remains once its documents are held out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.evaluation.masc import load_masc
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge, labelled_senses
from spacy_san_wsd.storage.arrays import Bools, Ragged, pair_keys
from spacy_san_wsd.storage.tables import content_hash
from spacy_san_wsd.thesaurus.assemble import ranks_in
from spacy_san_wsd.thesaurus.tables import Thesaurus

# The Brown corpus's category letters. Users' text is unlike SemCor's, so whole genres are held
# out: press and official, popular, essays, learned, and fiction.
GENRES = ("abch", "def", "gr", "j", "klmnp")
# MASC's map to WordNet has slips, such as a business "company" as a military one.
MASC_NOISE = 0.03


@dataclass(frozen=True, eq=False)
class Fold:
    knowledge: Knowledge
    held_out: Corpus
    noise: float = 0.0  # See `Choices`.
    is_complete: bool = True  # Whether a word with no label has no sense.


def masc_fold(knowledge: Knowledge, location: Path) -> Fold:
    """No table is built from MASC, so the whole of its fitting part is held out."""
    return Fold(knowledge, load_masc(location, held_out=False), MASC_NOISE, is_complete=False)


def folds(knowledge: Knowledge) -> Iterator[Fold]:
    corpus = knowledge.corpus
    ids = corpus.document_ids.tolist()
    for letters in GENRES:
        held = [n for n, name in enumerate(ids) if name.partition("br-")[2][0] in letters]
        rest = corpus.select([n for n in range(len(ids)) if n not in held])
        thesaurus = _without_counts_of(corpus.select(held), knowledge.thesaurus)
        yield Fold(
            Knowledge.of(thesaurus, lambda rest=rest: rest),  # type: ignore[misc]
            corpus.select([n for n in held if not ids[n].startswith("brownv")]),
        )


def named_senses(corpus: Corpus, thesaurus: Thesaurus) -> Ragged:
    """The senses that each of the corpus's distinct labels names."""
    by_key, labels = thesaurus.senses.by_key, corpus.labels.vocabulary.tolist()
    return Ragged.of([[by_key[key] for key in keys.split() if key in by_key] for keys in labels])


def right_candidates(corpus: Corpus, batch: Batch, thesaurus: Thesaurus) -> Bools:
    """Which of the batch's candidates the corpus's labels name."""
    gold = named_senses(corpus, thesaurus).take(corpus.labels.codes[batch.starts])
    offered = pair_keys(batch.owners, batch.candidates.values)
    return np.isin(offered, pair_keys(gold.owners(), gold.values))


def _without_counts_of(held_out: Corpus, thesaurus: Thesaurus) -> Thesaurus:
    """WordNet's counts and sense order come from SemCor, and would give the labels away."""
    senses = thesaurus.senses
    seen = labelled_senses(held_out, thesaurus)
    count = np.maximum(senses.count - np.bincount(seen[seen >= 0], minlength=len(senses)), 0)
    by_count = np.argsort(-count, kind="stable").astype(np.int32)
    order = Ragged.grouped(senses.entry[by_count], by_count, len(thesaurus.entries))
    changed = replace(
        thesaurus,
        senses=replace(senses, count=count, rank=ranks_in(order)),
        entries=replace(thesaurus.entries, senses=order),
    )
    return replace(changed, fingerprint=content_hash(changed))
