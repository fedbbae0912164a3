from spacy_san_wsd.methods.windows import LONGEST, SENTENCE, window_at, windows
from tests.tiny import batch_of, synset, thesaurus_of

THESAURUS = thesaurus_of(synset("firm", "bank"), synset("shore", "bank"), synset("r", "river"))


def test_repeats_are_one_word_and_a_sentence_without_targets_has_no_window():
    (window,) = windows(batch_of(THESAURUS, "of the . bank river bank"), SENTENCE)
    assert (window.words, window.word_of) == ([(0, 1), (2,)], [0, 1, 0])


def test_an_overlong_sentence_is_cut_evenly_with_no_target_lost():
    batch = batch_of(THESAURUS, "river . " + "bank " * (2 * LONGEST[SENTENCE] + 2))
    found = [window.targets for window in windows(batch, SENTENCE)]
    assert list(map(len, found)) == [1, 54, 54, 54]
    assert [target for targets in found for target in targets] == list(range(len(batch)))
    assert window_at(batch, SENTENCE, 55).targets == found[2]
