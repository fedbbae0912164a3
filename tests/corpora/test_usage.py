"""The package's own usage notes."""

import re
from collections import Counter, defaultdict
from string import ascii_lowercase

import pytest

from spacy_san_wsd.corpora.usage import marked_sentence, read_notes
from spacy_san_wsd.thesaurus.forms import base_forms, normalise
from spacy_san_wsd.thesaurus.parts_of_speech import ADJ, ADV, NOUN, VERB

PRONOUNS = {
    "oneself": "myself yourself himself herself itself ourselves yourselves themselves",
    "one's": "my your his her its our their",
}


@pytest.fixture(scope="module")
def notes():
    return list(read_notes())


@pytest.fixture(scope="module")
def by_entry(notes, wordnet):
    found = defaultdict(list)
    for note in notes:
        found[int(wordnet.senses.entry[wordnet.senses.by_key[note.key]])].append(note)
    return found


def test_each_key_is_a_sense_and_occurs_once(notes, wordnet):
    counts = Counter(note.key for note in notes)
    assert [key for key, n in counts.items() if n > 1 or key not in wordnet.senses.by_key] == []


def test_every_sense_of_8500_entries_has_a_note(by_entry, wordnet):
    sizes = wordnet.entries.senses.lengths()
    assert len(by_entry) == 8500
    assert [own[0].key for entry, own in by_entry.items() if len(own) != sizes[entry]] == []


def test_ratings_go_from_0_to_3(notes):
    assert {note.rating for note in notes} == {0, 1, 2, 3}


def test_an_entrys_groups_are_lettered_from_a_with_no_gap(by_entry):
    names = [*ascii_lowercase, "aa"]
    groups = {own[0].key: {note.group for note in own} for own in by_entry.values()}
    assert [key for key, own in groups.items() if own != set(names[: len(own)])] == []


def test_a_sense_has_sentences_and_clues_unless_it_is_rare(notes):
    def is_complete(note):
        if not note.rating:
            return note.examples == note.clues == ()
        return len(set(note.examples)) == len(note.examples) >= 2 and len(set(note.clues)) >= 5

    assert [note.key for note in notes if not is_complete(note)] == []


def test_every_marked_word_is_a_form_of_its_lemma(notes, wordnet):
    def is_form(word, of):
        forms = (base_forms(wordnet, word, pos) for pos in (NOUN, VERB, ADJ, ADV))
        return (
            word in (of, *PRONOUNS.get(of, "").split())
            or any(of in each for each in forms)
            # WordNet's rules miss "readied" and "petered".
            or re.fullmatch(f"{re.escape(re.sub('[ey]$', '', of))}.?(ed|ing)", word)
        )

    def is_right(example, lemma):
        marked = normalise(" ".join(re.findall(r"\[([^][]+)\]", example)))
        words, parts = re.split("[_-]", marked), re.split("[_-]", lemma)
        return is_form(marked, lemma) or (
            len(words) == len(parts) and all(map(is_form, words, parts))
        )

    examples = ((note.key, example) for note in notes for example in note.examples)
    assert [(key, text) for key, text in examples if not is_right(text, key.split("%")[0])] == []


def test_marked_words_side_by_side_are_one_word():
    assert marked_sentence("Jo’s plane [took] [off].") == (
        ["Jo", "'s", "plane", "took off", "."],
        3,
    )
