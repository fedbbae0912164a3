"""Sections 2 and 3 of the paper, line by line and with no thought for speed."""

import math
from collections import Counter
from functools import cache

from nltk.stem.porter import PorterStemmer

from spacy_san_wsd.thesaurus.forms import entries_of
from spacy_san_wsd.thesaurus.glosses import FUNCTION_WORDS, words_of
from spacy_san_wsd.thesaurus.parts_of_speech import NOUN, VERB

stem = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM).stem


class Plain:
    def __init__(self, thesaurus, gloss_counts=None):
        self.thesaurus = thesaurus
        self.hypernyms = thesaurus.relations.of_kind("hypernym", "instance_hypernym")
        self.terms = cache(self._terms)
        synsets = range(len(thesaurus.synsets))
        self.gloss_counts = gloss_counts or Counter(t for s in synsets for t in self.terms(s))

    def entry(self, word):
        entries = [e for pos in range(4) for e in entries_of(self.thesaurus, word, pos)]
        if word in FUNCTION_WORDS or not entries:
            return None
        return max(entries, key=lambda entry: len(self.thesaurus.entries.senses[entry]))

    def words(self, text):
        return [(word, self.entry(word)) for word in words_of(text) if len(word) >= 3]

    def _terms(self, synset):
        synsets, lemmas = self.thesaurus.synsets, self.thesaurus.entries.lemmas
        own = [self.thesaurus.senses.written[sense] for sense in synsets.senses(synset)]
        words = self.words(" ".join([*own, synsets.definitions[synset]]))
        return {stem(word if entry is None else lemmas[entry]) for word, entry in words}

    def vector(self, senses):
        """The weight of each term, and how often it occurs, for some base senses."""
        entries, synset_of = self.thesaurus.entries, self.thesaurus.senses.synset
        weights, occurrences = {}, Counter()
        for base in synset_of[list(senses)].tolist():
            level_of = {base: 1}
            climbing = {
                int(synset_of[sense])
                for _, entry in self.words(self.thesaurus.synsets.definitions[base])
                if entry is not None and entries.pos[entry] in (NOUN, VERB)
                for sense in entries.senses[entry]
            }
            level, climbed = 1, set()
            while climbing:
                level_of = dict.fromkeys(climbing, level) | level_of
                climbed |= climbing
                climbing = {up for s in climbing for up in self.hypernyms[s].tolist()} - climbed
                level += 1
            for synset, level in level_of.items():
                for term in self.terms(synset):
                    weights[term] = max(weights.get(term, 0), 1 / level)
                    occurrences[term] += 1
        return weights, occurrences

    def balanced(self, senses, term_frequency):
        weights, occurrences = self.vector(senses)
        frequency = {"glosses": self.gloss_counts, "occurrences": occurrences, "none": {}}
        return {t: (w / frequency[term_frequency].get(t, 1)) ** 2 for t, w in weights.items()}

    def similarities(self, word, sentence, settings):
        others = [sense for other in set(sentence) - {word} for sense in other]
        context = self.balanced(others, settings.term_frequency)
        compare = cosine if settings.similarity == "cosine" else one_minus_irad
        found = []
        for sense in word:
            vector = self.balanced([sense], settings.term_frequency)
            vector = {term: value for term, value in vector.items() if term in context}
            found.append(compare(probabilities(context), probabilities(vector)) if vector else 0)
        return found


def probabilities(vector):
    total = math.fsum(vector.values())
    return {term: value / total for term, value in vector.items()}


def divergence(p, q):
    return math.fsum(p[term] * math.log2(p[term] / q[term]) for term in p)


def one_minus_irad(p, q):
    mean = {term: (p.get(term, 0) + q.get(term, 0)) / 2 for term in p | q}
    return 1 - (divergence(p, mean) + divergence(q, mean)) / 2


def cosine(x, y):
    product = math.fsum(x[term] * y[term] for term in y)
    return product / math.hypot(*x.values()) / math.hypot(*y.values())
