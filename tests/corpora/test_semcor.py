import numpy as np


def test_semcor_has_its_words_lemmas_and_keys(knowledge):
    corpus = knowledge.corpus
    assert len(corpus.document_ids) == 352
    assert corpus.document_ids[0] == "brown1/br-a01"
    rows = [(corpus.words[n], corpus.lemmas[n], corpus.labels[n]) for n in range(3)]
    assert rows == [
        ("The", "", ""),
        ("Fulton County Grand Jury", "", "group%1:03:00::"),
        ("said", "say", "say%2:32:00::"),
    ]


def test_a_name_is_no_use_of_the_word_that_labels_it(knowledge, wordnet):
    said = wordnet.senses.by_key["say%2:32:00::"]
    assert knowledge.corpus_senses[:3].tolist() == [-1, -1, said]


def test_selected_documents_keep_their_sentences(knowledge):
    corpus = knowledge.corpus
    second = corpus.select([1])
    start, end = corpus.document_word_offsets[1:3]
    assert second.words.tolist() == corpus.words.tolist()[start:end]
    first, last = corpus.document_offsets[1:3]
    assert np.array_equal(
        second.sentence_offsets + start, corpus.sentence_offsets[first : last + 1]
    )
