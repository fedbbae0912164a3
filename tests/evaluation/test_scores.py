import pytest
from scipy.stats import binomtest

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.evaluation.answers import Answer
from spacy_san_wsd.evaluation.keys import format_keys, read_keys
from spacy_san_wsd.evaluation.scores import calibration_error, rate, score

GOLD = {"a": ("x", "y"), "b": ("x",), "c": ("x",), "d": ("x",), "e": ("x",)}


def test_any_gold_key_is_right_and_several_answers_share_a_point():
    result = score(GOLD, {"a": ("y",), "b": ("x", "z"), "c": ("z",), "other": ("x",)})
    assert (result.words, result.answered, result.correct) == (5, 3, 1.5)
    assert (result.precision.value, result.recall.value) == (0.5, 0.3)
    assert result.f1.value == pytest.approx(2 * 0.5 * 0.3 / (0.5 + 0.3))


def test_no_answers_score_nothing():
    assert score(GOLD, {}).f1.value == 0


@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (7, 10), (10, 10), (1524, 2282)])
def test_the_interval_is_wilsons(successes, trials):
    expected = binomtest(successes, trials).proportion_ci(0.95, "wilson")
    found = rate(successes, trials)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-6)


def test_calibration_error_weights_each_bin_by_its_size():
    given = {"a": ("x", 1.0), "b": ("z", 0.9), "c": ("x", 0.35), "d": ("x", 0.35), "e": ("z", 0.35)}
    answers = {instance: Answer(*pair, ()) for instance, pair in given.items()}
    expected = 2 / 5 * (0.95 - 1 / 2) + 3 / 5 * (2 / 3 - 0.35)
    assert calibration_error(GOLD, answers) == pytest.approx(expected)


def test_a_key_file_is_read_however_it_was_saved(tmp_path):
    path = tmp_path / "keys"
    path.write_bytes("\ufeffa\tx  y \r\n\r\nunanswered\r\nb x".encode())
    assert format_keys(read_keys(path)) == "a x y\nb x\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"a x\n\na y\n", "line 3: a is there twice"), ("a x".encode("utf-16"), "not UTF-8")],
)
def test_a_bad_key_file_is_refused(tmp_path, data, message):
    (tmp_path / "keys").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_keys(tmp_path / "keys")
