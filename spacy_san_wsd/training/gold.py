"""What a text's labels say about its readings, allowing for SemCor's habits."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from spacy_san_wsd.candidates.english.words import CONTRACTED_VERBS, HONORIFICS
from spacy_san_wsd.candidates.lexicon import (
    ACRONYM,
    CAPITALISED,
    COMMON,
    GROUP,
    PEOPLE,
    PERSON,
    PLACE,
    sense_kinds,
)
from spacy_san_wsd.corpora.corpus import Corpus
from spacy_san_wsd.corpora.tags import TAG_OF_NAME
from spacy_san_wsd.methods.san.priors import parents
from spacy_san_wsd.storage.arrays import Bools, Ints, Ragged, owners, pair_keys
from spacy_san_wsd.thesaurus.forms import normalise
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB
from spacy_san_wsd.thesaurus.tables import Thesaurus
from spacy_san_wsd.training.folds import named_senses
from spacy_san_wsd.training.plain_text import ReadText

# The genres in which a bare surname is seldom a famous person's: news and fiction.
ORDINARY_PEOPLE = tuple(f"br-{letter}" for letter in "aklmnpr")
COMPOUND_DEPTH = 2
_KINDS_OF_LABEL = {"group": (GROUP, PLACE), "location": (PLACE,)}


@dataclass(frozen=True, eq=False)
class Gold:
    thesaurus: Thesaurus
    words: Ints  # Each token's word in the corpus.
    is_particle: Bools  # For each token, by the tagger.
    verbs: Ints  # For each token that the parser calls a particle, its verb's word. Otherwise -1.
    # The rest are for each word of the corpus.
    senses: Ragged
    is_name: Bools  # SemCor says only that it is a person, a place or a group.
    is_expression: Bools
    is_open: Bools  # Its label, or its lack of one, settles nothing.
    is_complete: bool  # Whether a word with no label has no sense.

    @classmethod
    def of(cls, text: ReadText, thesaurus: Thesaurus, is_complete: bool) -> "Gold":
        corpus, tokens = text.corpus, [token for doc in text.docs for token in doc]
        kept = np.array([not token.is_space for token in tokens])
        texts, lemmas, labelled = corpus.words.tolist(), corpus.lemmas.tolist(), corpus.labelled()
        is_name = labelled & np.equal(lemmas, "")
        given, famous = (
            named_senses(corpus, thesaurus).take(corpus.labels.codes),
            _known_names(corpus, is_name, thesaurus),
        )
        senses = [
            famous.get(word, []) if name else given[word].tolist()
            for word, name in enumerate(is_name)
        ]
        verbs = [
            words[token.head.i] if token.dep_ == "prt" else -1
            for doc, words in zip(text.docs, text.words, strict=True)
            for token in doc
        ]
        # "It's" and "term-end" are often left out.
        is_skipped = np.isin(texts, list(CONTRACTED_VERBS)) & (corpus.tags == VERB)
        is_skipped |= np.array(["-" in word for word in texts])
        # So are the acronyms that the older WordNet lacked.
        is_skipped |= np.array([word.isupper() and len(word) > 1 for word in texts])
        # And "the Act", "the Council".
        is_skipped |= np.char.istitle(texts) & (np.roll(corpus.tags, 1) == TAG_OF_NAME["DET"])
        return cls(
            thesaurus,
            np.concatenate(text.words)[kept],
            np.array([token.tag_ == "RP" or token.dep_ in ("prt", "advmod") for token in tokens])[
                kept
            ],
            np.array(verbs)[kept],
            Ragged.of(senses),
            is_name,
            np.array(
                [not (word + lemma).isalpha() for word, lemma in zip(texts, lemmas, strict=True)]
            )
            & labelled
            & ~is_name,
            np.where(labelled, given.lengths() == 0, is_skipped),
            is_complete,
        )

    def judge(
        self, firsts: Ints, lasts: Ints, is_split: Bools, candidates: Ragged, offsets: Ints
    ) -> tuple[Bools, Bools]:
        """Which readings are right, and which choices the labels settle. If a settled choice has
        no right reading, "no sense" is right."""
        word, is_run = self.words[firsts], lasts > firsts
        offered = pair_keys(word[candidates.owners()], candidates.values)
        matches = np.isin(offered, pair_keys(self.senses.owners(), self.senses.values))
        # Nor did the older WordNet have every compound. An "electric guitar" is a "guitar".
        synset, owner = self.thesaurus.senses.synset, candidates.owners()
        heads = pair_keys(self.senses.owners(), synset[self.senses.values])
        above, parent = synset[candidates.values], parents(self.thesaurus)
        is_compound = is_run[owner] & (self.thesaurus.synsets.pos[above] == NOUN)
        for _ in range(COMPOUND_DEPTH):
            above = parent[above]
            matches |= is_compound & np.isin(pair_keys(self.words[lasts][owner], above), heads)
        right = np.logical_or.reduceat(matches, candidates.offsets[:-1])
        is_within = word == self.words[lasts]
        is_open = self.is_open[word] | (
            is_within & (self.is_expression[word] | (is_run & self.is_name[word]))
        )
        # SemCor can join only words that stand side by side, so it seldom marks a split verb.
        # Where the parser is sure of one, it is taken to be right.
        is_open |= is_split & self.is_particle[lasts]
        right |= is_split & (self.verbs[lasts] == word) & (word >= 0)
        has_right, is_open = (
            np.logical_or.reduceat(each, offsets[:-1]) for each in (right, is_open)
        )
        return right, has_right | (~is_open & self.is_complete)


def _known_names(corpus: Corpus, is_name: Bools, thesaurus: Thesaurus) -> dict[int, list[int]]:
    """SemCor was labelled with an older WordNet, so it calls Michelangelo just a person.

    A place or a group is taken to be the one that WordNet has. So is a person, if the document
    has the right given name, or has none and is about public figures. "The Committee" is a
    committee.
    """
    kinds, senses, synsets = sense_kinds(thesaurus), thesaurus.senses, thesaurus.synsets
    ids, documents = corpus.document_ids.tolist(), owners(corpus.document_word_offsets)
    names = {
        word: normalise(corpus.words[word]).split("_") for word in np.flatnonzero(is_name).tolist()
    }
    before: dict[tuple[str, str], set[str]] = defaultdict(set)
    for word, (*firsts, last) in names.items():
        before[ids[documents[word]], last].update(firsts)

    def senses_of(lemma: str, *wanted: int) -> list[int]:
        entry = thesaurus.entries.by_lemma[NOUN].get(lemma)
        return (
            []
            if entry is None
            else [s for s in thesaurus.entries.senses[entry].tolist() if kinds[s] in wanted]
        )

    def is_meant(sense: int, document: str, surname: str) -> bool:
        known = "_".join(senses.written[s] for s in synsets.senses(senses.synset[sense]))
        if others := before[document, surname]:
            return not (others - {*HONORIFICS}).isdisjoint(normalise(known).split("_"))
        return not any(genre in document for genre in ORDINARY_PEOPLE)

    def titles(lemma: str) -> list[int]:
        """The first word of "Senator Smith" has its ordinary sense."""
        own = senses_of(lemma, COMMON, PEOPLE)
        people = [s for s in own if synsets.supersenses[senses.synset[s]] == "noun.person"]
        return people if own and own[0] in people and senses.count[own[0]] else []

    found = {}
    for word, parts in names.items():
        label, document = corpus.labels[word].partition("%")[0], ids[documents[word]]
        if label == "person":
            found[word] = [
                s for s in senses_of(parts[-1], PERSON) if is_meant(s, document, parts[-1])
            ]
            found[word] += senses_of("_".join(parts), PERSON) * (len(parts) > 1)
            found[word] += titles(parts[0]) * (len(parts) > 1)
        else:
            found[word] = senses_of("_".join(parts), *_KINDS_OF_LABEL.get(label, ()))
            if corpus.words[word].isupper():
                found[word] = senses_of("_".join(parts), ACRONYM, GROUP, PLACE)
            if len(parts) == 1 and corpus.tags[word - 1] == TAG_OF_NAME["DET"]:
                found[word] = found[word] or senses_of(parts[0], COMMON, CAPITALISED, PEOPLE)
    return found
