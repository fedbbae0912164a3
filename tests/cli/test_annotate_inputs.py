import json
from pathlib import Path

import pytest

from spacy_san_wsd.bulk import inputs
from spacy_san_wsd.errors import InputError, SettingError

TEXT = "The café stood on the\nbank of the river.\n\nShe cast a line.\n"
GOOD = '{"text": "A river."}\n'


def annotate(run, name, data, *options):
    Path(name).write_bytes(data)
    lines = run("annotate", name, "-f", "jsonl", *options).splitlines()
    return [[(r["sense"], r["score"]) for r in json.loads(line)["senses"]] for line in lines]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n\n", "\n \n\n\n") + "\n\n",
        str.rstrip,
    ],
    ids=["mark", "crlf", "blank lines", "no last newline"],
)
@pytest.mark.parametrize(("name", "text"), [("in.txt", TEXT), ("in.jsonl", f"{GOOD}\n{GOOD}")])
def test_how_a_file_was_saved_changes_no_sense(run, name, text, resave):
    expected = annotate(run, name, text.encode())
    assert expected and all(expected)
    assert annotate(run, name, resave(text).encode()) == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_until_it_is_named(run, encoding):
    with pytest.raises(InputError, match=r"in\.txt is not UTF-8.*--encoding"):
        annotate(run, "in.txt", TEXT.encode(encoding))
    named = annotate(run, "in.txt", TEXT.encode(encoding), "--encoding", encoding)
    assert named == annotate(run, "in.txt", TEXT.encode())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "cut', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('"A river."', "each line must be one JSON object"),
        ('{"body": "A river."}', r"no field 'text'.*--text-field.*body"),
        ('{"text": null}', "'text' must be a string, not null"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_reported_after_the_good_ones(run, capfd, line, message):
    with pytest.raises(InputError, match=rf"in\.jsonl, line 3: {message}"):
        annotate(run, "in.jsonl", f"{GOOD}\n{line}\n".encode())
    assert json.loads(capfd.readouterr().out)["id"] == "in.jsonl:1"


@pytest.mark.parametrize("name", ["in.txt", "in.jsonl"])
def test_a_record_past_the_limit_is_refused(run, monkeypatch, name):
    monkeypatch.setattr(inputs, "MAX_CHARACTERS", 10)
    with pytest.raises(InputError, match="at most 10 characters"):
        annotate(run, name, GOOD.encode())


def test_a_damaged_docbin_is_refused(run):
    with pytest.raises(InputError, match=r"in\.spacy is not a whole DocBin"):
        annotate(run, "in.spacy", b"x")


def test_a_folder_is_read_in_order_and_what_it_skips_is_reported(run):
    for name in ("b.txt", "a/c.jsonl", "a/plain", ".git/config", ".hidden", "photo.png"):
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_text(GOOD)
    with pytest.warns(UserWarning, match=r"Skipped 1 .*photo\.png"):
        lines = run("annotate", "in", "-f", "jsonl").splitlines()
    assert [json.loads(line)["id"] for line in lines] == [
        "in/a/c.jsonl:1",
        "in/a/plain",
        "in/b.txt",
    ]


@pytest.mark.parametrize(
    ("option", "message"),
    [("--format", "'jsonl'"), ("--encoding", "cp1252"), ("--method", "'irad'")],
)
def test_a_bad_option_lists_good_ones(run, option, message):
    with pytest.raises(SettingError, match=message):
        annotate(run, "in.txt", b"", option, "wrong")


def test_an_input_is_never_overwritten(run):
    with pytest.raises(InputError, match="both an input and the output"):
        annotate(run, "in.txt", TEXT.encode(), "-o", "./in.txt")
    assert Path("in.txt").read_text("utf-8") == TEXT
