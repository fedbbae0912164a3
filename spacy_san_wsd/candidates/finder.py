"""Putting it together: expressions first, then phrasal verbs, then the words that are left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from spacy.language import Language
from spacy.tokens import Doc, Token

from spacy_san_wsd.candidates import grammar
from spacy_san_wsd.candidates.categories import Categories
from spacy_san_wsd.candidates.expressions import Expressions, Match
from spacy_san_wsd.candidates.forms import Form, Forms
from spacy_san_wsd.candidates.headlines import reread_headlines
from spacy_san_wsd.candidates.lexicon import MEMO_SIZE, Candidates, Lexicon
from spacy_san_wsd.candidates.names import PROPER_TAGS, Names
from spacy_san_wsd.candidates.particles import Particles, PhrasalVerb, is_verb_and_particle
from spacy_san_wsd.candidates.phrases import Phrases
from spacy_san_wsd.candidates.sense_kinds import LOWER_CASE, LOWER_CASE_PHRASE, NAME_PART
from spacy_san_wsd.candidates.targets import Target, batch_of
from spacy_san_wsd.candidates.words import Words, check_annotations, read_words
from spacy_san_wsd.methods.batch import Batch
from spacy_san_wsd.methods.knowledge import Knowledge
from spacy_san_wsd.thesaurus.parts_of_speech import VERB


class TargetFinder:
    def __init__(self, knowledge: Knowledge, nlp: Language) -> None:
        self._nlp = nlp
        self._lexicon = Lexicon(knowledge)
        self._expressions = Expressions(self._lexicon)
        self._forms = Forms(self._lexicon, self._expressions)
        categories = Categories(self._lexicon)
        self._names = Names(self._lexicon, categories)
        self._phrases = Phrases(self._lexicon, categories)
        self._particles = Particles(self._expressions, categories)
        # The candidates of the forms that nothing but their dependency label has a bearing on.
        self._by_dep: dict[str, dict[Form, Candidates]] = defaultdict(dict)

    def find(self, docs: Sequence[Doc]) -> tuple[Batch, Sequence[Target]]:
        all_words = self._read(docs)
        return batch_of(all_words, list(map(self._targets, all_words)))

    def why_not(self, token: Token) -> str:
        """Why a token is in no target."""
        if token.is_space:
            return "It is white space."
        [words] = self._read([token.doc])
        word = words.positions.index(token.i)
        if reason := grammar.why_not_content(words, word):
            return reason
        if self._names.admission(words, word, word + 1).is_name:
            return "It is read as a name or part of one, and the thesaurus has no such name."
        return f"The thesaurus has no entry for {token.text!r}. `extra_senses` can add one."

    def _read(self, docs: Sequence[Doc]) -> list[Words]:
        for doc in docs:
            check_annotations(doc)
        all_words = [read_words(doc, self._forms) for doc in docs]
        reread_headlines(all_words, self._nlp, self._forms)
        return all_words

    def _targets(self, words: Words) -> list[Target]:
        taken: dict[int, Target] = {}
        for members, phrase in self._longer_than_a_word(words):
            if taken.keys().isdisjoint(members):
                taken.update(dict.fromkeys(members, phrase))
        found = []
        for word, form, dep, token in zip(count(), words.forms, words.deps, words.positions):
            if word in taken:
                if taken[word].start == word:
                    found.append(taken[word])
            elif form.tag in grammar.CONTENT_TAGS and (
                candidates := self._by_dep[dep].get(form) or self._of_word(words, word)
            ):
                found.append(Target(word, word + 1, candidates, (token,), token + 1))
        return found

    def _of_word(self, words: Words, word: int) -> Candidates | None:
        if grammar.why_not_content(words, word):
            return None
        admission = self._names.admission(words, word, word + 1)
        if admission is NAME_PART:
            return self._names.surname(words, word)
        form, pos_fits = words.forms[word], grammar.pos_fits(words, word)
        found = self._lexicon.of_word(form.word, form.lemma, form.tag, pos_fits, admission)
        if found and admission is LOWER_CASE and grammar.dep_is_enough(words, word):
            known = self._by_dep[words.deps[word]]
            if len(known) >= MEMO_SIZE // 10:
                known.clear()
            known[form] = found
        return found

    def _longer_than_a_word(self, words: Words) -> Iterator[tuple[Sequence[int], Target]]:
        """Each with the words that it takes up. Of two that overlap, the earlier one is better."""
        found = list(self._accepted(words, self._expressions.matches(words)))
        found.sort(key=lambda pair: self._phrases.strength(words, pair[0]))
        closed_up = self._accepted(words, self._expressions.closed_up(words))
        for (start, end, _), candidates in chain(reversed(found), closed_up):
            tokens = tuple(words.positions[start:end])
            yield range(start, end), Target(start, end, candidates, tokens, tokens[-1] + 1)
        for phrasal in self._particles.phrasal_verbs(words):
            if verb := self._of_phrasal_verb(words, phrasal):
                yield (phrasal.verb, phrasal.particle), verb

    def _accepted(
        self, words: Words, matches: Iterable[Match]
    ) -> Iterator[tuple[Match, Candidates]]:
        admitted = self._lexicon.admitted
        for match in matches:
            if match.end - match.start == 2 and is_verb_and_particle(words, match.start):
                continue
            if readings := self._phrases.readings(words, match):
                admission = self._names.admission(words, match.start, match.end)
                if admission is LOWER_CASE and words.tag(match.end - 1) not in PROPER_TAGS:
                    admission = LOWER_CASE_PHRASE
                if found := admitted(readings, admission.fits) or admitted(
                    readings, admission.fallback
                ):
                    yield match, found

    def _of_phrasal_verb(self, words: Words, phrasal: PhrasalVerb) -> Target | None:
        verb, particle, entries, plain_fit = phrasal
        form, lexicon = words.forms[verb], self._lexicon
        plain = []
        if plain_fit is not None:
            plain = lexicon.readings(form.word, form.lemma, form.tag, ((VERB, plain_fit),))
        candidates = lexicon.admitted([(entry, 0.0) for entry in entries] + plain, LOWER_CASE.fits)
        if candidates is None:
            return None
        last = particle if particle == verb + 1 else verb
        tokens = (words.positions[verb], words.positions[particle])
        plain_senses = tuple(sense for entry, _ in plain for sense in lexicon.senses(entry))
        end = verb + 1 if plain else last + 1
        return Target(verb, end, candidates, tokens, words.positions[last] + 1, plain_senses)
