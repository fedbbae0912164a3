"""Section 3.1: each synset's terms, the nouns and verbs of its definition, and its hypernyms."""

from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np
from scipy.sparse import csr_array, identity

from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.storage.arrays import Column, Ints, Ragged, Strings
from spacy_san_wsd.storage.cache import cached
from spacy_san_wsd.thesaurus.glosses import distinct_in_rows, likeliest_entries, tokenise
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB
from spacy_san_wsd.thesaurus.relations import HYPERNYM_KINDS
from spacy_san_wsd.thesaurus.tables import Thesaurus

SHORTEST_WORD = 3
DEEPEST_LEVEL = 63  # WordNet's is 19.


@dataclass(frozen=True, eq=False)
class Glosses:
    stems: Strings  # A term is an index into these.
    spellings: Strings  # A word for each stem, to show in explanations.
    terms: Ragged  # Of each synset's own words and its definition.
    nouns_and_verbs: Ragged  # The entries in each synset's definition.


@dataclass(frozen=True, eq=False)
class TermIndex:
    """Each synset's terms and hypernyms."""

    thesaurus: Thesaurus
    glosses: Glosses
    gloss_counts: Ints  # How many synsets hold each term.
    lineages: Ragged  # Each synset and all its hypernyms.
    levels: Ints  # Parallel to `lineages.values`: 1 for the synset, 2 for its hypernym, and so on.

    @classmethod
    def of(cls, knowledge: Knowledge) -> "TermIndex":
        thesaurus = knowledge.thesaurus
        glosses = knowledge.table(
            Glosses, "irad-glosses", lambda plain: _read_glosses(plain.thesaurus, 0), _extended
        )
        counts = np.bincount(glosses.terms.values, minlength=len(glosses.stems))
        return cls(thesaurus, glosses, counts, *_lineages(thesaurus))


def _read_glosses(thesaurus: Thesaurus, first: int) -> Glosses:
    from nltk.stem.porter import PorterStemmer

    synsets, written = thesaurus.synsets, thesaurus.senses.written.tolist()
    added = range(first, len(synsets))
    definitions = synsets.definitions.tolist()[first:]
    lemmas = [" ".join(written[sense] for sense in synsets.senses(synset)) for synset in added]
    forms, texts = tokenise(
        definitions + list(map(" ".join, zip(lemmas, definitions, strict=True)))
    )

    is_long = np.array([len(form) >= SHORTEST_WORD for form in forms], bool)
    entries = likeliest_entries(thesaurus, forms)
    is_expanded = is_long & (entries >= 0) & np.isin(thesaurus.entries.pos[entries], (NOUN, VERB))
    base_forms = [
        form if entry < 0 else thesaurus.entries.lemmas[entry]
        for form, entry in zip(forms, entries.tolist(), strict=True)
    ]
    stemmer = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    stems = list(map(stemmer.stem, base_forms))
    shortest_last = sorted(zip(stems, base_forms, strict=True), key=lambda pair: -len(pair[1]))
    spellings, terms = dict(shortest_last), Column.of(stems)
    rows = np.arange(len(added))
    return Glosses(
        terms.vocabulary,
        Strings.of(spellings[stem] for stem in terms.vocabulary.tolist()),
        distinct_in_rows(texts.take(rows + len(added)), np.where(is_long, terms.codes, -1)),
        distinct_in_rows(texts.take(rows), np.where(is_expanded, entries, -1)),
    )


def _extended(old: Glosses, knowledge: Knowledge) -> Glosses:
    """The user's few senses are cached too, since the stemmer needs NLTK's slow import."""
    read = partial(_read_glosses, knowledge.thesaurus, len(old.terms))
    new = cached(Glosses, "irad-user-glosses", knowledge.thesaurus.fingerprint, read)
    stems = Column.of(old.stems.tolist() + new.stems.tolist())
    terms = stems.codes[len(old.stems) :]
    fresh = Strings.of(compress(new.spellings.tolist(), terms >= len(old.stems)))
    return Glosses(
        stems.vocabulary,
        old.spellings.followed_by(fresh),
        old.terms.followed_by(distinct_in_rows(new.terms, terms)),
        old.nouns_and_verbs.followed_by(new.nouns_and_verbs),
    )


def _lineages(thesaurus: Thesaurus) -> tuple[Ragged, Ints]:
    """A hypernym that is reached in several ways has the level of the shortest."""
    parents = thesaurus.relations.of_kind(*HYPERNYM_KINDS)
    arrays = (np.ones(len(parents.values), bool), parents.values, parents.offsets)
    step = csr_array(arrays, shape=(len(parents),) * 2)
    frontier = csr_array(identity(len(parents), bool, "csr"))
    levels = frontier.astype(np.uint8)
    for level in range(2, DEEPEST_LEVEL + 1):
        frontier = (frontier @ step) > levels
        if not frontier.nnz:
            break
        levels = levels + frontier.astype(np.uint8) * np.uint8(level)
    return Ragged(levels.indices, levels.indptr), levels.data
