from hypothesis import given
from hypothesis import strategies as st

from spacy_san_wsd.bulk.splitting import PART_WORDS, split_text


def parts(text, max_length):
    return [part for _, part in split_text(text, max_length)]


@given(st.text("ab. \r\n"), st.integers(1, 12))
def test_the_parts_are_short_enough_and_lie_where_they_say(text, max_length):
    found = list(split_text(text, max_length))
    assert "".join(part for _, part in found) == text
    assert all(len(part) <= max_length and text.startswith(part, at) for at, part in found)


def test_a_paragraph_is_the_best_cut_and_a_sentence_the_next():
    assert parts("One.\r\n\r\nTwo. Three. Four", 21) == ["One.\r\n\r\n", "Two. Three. Four"]
    assert parts("One two. Three four", 17) == ["One two. ", "Three four"]
    assert parts("One two three", 10) == ["One two ", "three"]


def test_layout_never_moves_a_cut():
    text = "One two\nthree four five six seven.\n\n" * (PART_WORDS // 8 * 3 + 1)
    variants = (text, text.replace("\n", "\r\n"), text.replace("\n\n", "\n\n\n \n"))
    sizes = [[len(part.split()) for part in parts(each, 100_000)] for each in variants]
    assert len(sizes[0]) == 4
    assert sizes[0] == sizes[1] == sizes[2]


def test_a_text_within_spacys_limit_is_split_too_and_punctuation_counts():
    assert [len(part) for part in parts("word " * 2 * PART_WORDS, 10**6)] == [5 * PART_WORDS] * 2
    assert [len(part) for part in parts("a," * PART_WORDS, 10**6)] == [PART_WORDS] * 2
