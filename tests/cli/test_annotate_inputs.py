import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest

from spacy_san_wsd.bulk.readers import source
from spacy_san_wsd.errors import InputError, SettingError

TEXT = "The café stood on the\nbank of the river.\n\nShe cast a line.\n"
GOOD = '{"text": "A river."}\n'
SAMPLES = {
    "in.txt": TEXT,
    "in.md": TEXT.replace("river", "[river](url)"),
    "in.html": f"<p>{TEXT}</p>",
    "in.jsonl": f"{GOOD}\n{GOOD}",
    "in.json": json.dumps([{"text": TEXT}], indent=2, ensure_ascii=False),
    "in.csv": f'text,id\n"{TEXT}",1\n\nA river.,2\n',
    "in.conllu": "1\triver\triver\tNOUN\tNN\t_\t0\troot\t_\t_\n\n" * 2,
}


def annotate(run, name, data, *options):
    Path(name).write_bytes(data)
    lines = run("annotate", name, "-f", "jsonl", *options).splitlines()
    return [[(r["sense"], r["score"]) for r in json.loads(line)["senses"]] for line in lines]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: ("\n\n" + text.replace("\n\n", "\n \n\n\n") + "\n\n").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: ("\ufeff" + text).encode("utf-16-le"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
    ],
    ids=["mark", "crlf", "blank lines", "no last newline", "Notepad's UTF-16", "big-endian"],
)
@pytest.mark.parametrize(("name", "text"), SAMPLES.items(), ids=list(SAMPLES))
def test_how_a_file_was_saved_changes_no_sense(run, name, text, resave):
    expected = annotate(run, name, text.encode())
    assert expected and all(expected)
    assert annotate(run, name, resave(text)) == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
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
        ('{"text": 7}', "'text' must be a string, not 7"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_reported_after_the_good_ones(run, capfd, line, message):
    with pytest.raises(InputError, match=rf"in\.jsonl, line 3: {message}"):
        annotate(run, "in.jsonl", f"{GOOD}\n{line}\n".encode())
    assert json.loads(capfd.readouterr().out)["id"] == "in.jsonl:1"


@pytest.mark.parametrize("missing", ["null", "NaN"])
def test_a_null_text_is_a_record_with_no_senses(run, missing):
    Path("in.jsonl").write_text(f'{GOOD}{{"id": 2, "text": {missing}, "label": "x"}}\n{GOOD}')
    run("annotate", "in.jsonl", "-o", "out.jsonl")
    first, second, third = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert second == {"id": 2, "text": None, "label": "x", "senses": []}
    assert first["senses"] == third["senses"] != []


@pytest.mark.parametrize(("name", "text"), SAMPLES.items(), ids=list(SAMPLES))
def test_a_gzip_file_is_read_as_the_file_inside(run, name, text):
    packed = annotate(run, f"{name}.gz", gzip.compress(text.encode()))
    assert packed == annotate(run, name, text.encode()) != []


@pytest.mark.parametrize("data", [gzip.compress(TEXT.encode())[:-9], b"plain"], ids=["cut", "not"])
def test_a_damaged_gzip_file_is_refused(run, data):
    with pytest.raises(InputError, match=r"in\.txt\.gz is not a whole gzip file"):
        annotate(run, "in.txt.gz", data)


@pytest.mark.parametrize(
    ("name", "start", "piece"),
    [
        ("in.txt", "", "a "),
        ("in.md", "", "a "),
        ("in.html", "", "<b>"),
        ("in.jsonl", '{"text": "', "a "),
        ("in.json", '[{"text": "', "a "),
        ("in.csv", 'id,text\n1,"', "a\n"),
        ("in.conllu", "# newdoc\n", SAMPLES["in.conllu"]),
        ("in.xml", "<corpus><text>", "<sentence/>"),
    ],
    ids=lambda value: value[:9],
)
def test_a_record_past_the_limit_is_refused_once_unpacked(run, monkeypatch, name, start, piece):
    monkeypatch.setattr(source, "MAX_CHARACTERS", 1000)
    with pytest.raises(InputError, match="at most 1,000 characters"):
        annotate(run, f"{name}.gz", gzip.compress((start + piece * 1000).encode()))


def test_the_limit_is_on_a_record_and_not_on_its_file(run, monkeypatch):
    monkeypatch.setattr(source, "MAX_CHARACTERS", 100)
    assert len(annotate(run, "in.jsonl", GOOD.encode() * 20)) == 20


def docx():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in ("[Content_Types].xml", "_rels/.rels", "word/document.xml"):
            archive.writestr(name, "<a/>")
    return data.getvalue()


@pytest.mark.parametrize("options", [(), ("--encoding", "latin-1")], ids=["", "any encoding"])
@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("in.pdf", b"%PDF-1.4\n1 0 obj\n", "is a PDF file"),
        ("in.docx", docx(), "is a DOCX file"),
        ("in.csv", docx(), "is a DOCX file"),
        ("in.rtf", rb"{\rtf1\ansi A river.}", "is a RTF file"),
        ("photo", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a PNG file"),
        ("in.parquet", b"PAR1\x15\4\x15\2\0\0\x80", r"is a binary \.parquet file"),
        ("in.xml", b"<rss><item>A river.</item></rss>", "evaluation XML: found <rss>"),
        ("in.xml", b"<corpus><text>A river.</text></corpus>", "not evaluation XML"),
        ("in.tei", b"<?xml version='1.0'?><TEI>A river.</TEI>", "looks like XML"),
        ("in.txt", b"id\ttext\n1\tA river.\n", "looks like CSV"),
        ("page", b"<!DOCTYPE html><p>A river.", "looks like HTML"),
        ("in.dat", b'[{"text": "A river."}]', "looks like JSON"),
        ("in.conll", SAMPLES["in.conllu"].encode(), "looks like CONLLU"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_refused_by_name(run, name, data, message, options):
    with pytest.raises(InputError, match=message):
        annotate(run, name, data, *options)


@pytest.mark.parametrize("start", ["BMW", "MZ", "[1]", "Text", "Text, images", "Maps, text, art"])
def test_prose_is_not_taken_for_another_format(run, start):
    assert annotate(run, "in.txt", f"{start}\nA river.".encode())[0][-1][0] == "river%1:17:00::"


def test_the_input_format_overrules_how_a_file_starts(run):
    assert annotate(run, "in.txt", GOOD.encode(), "--input-format", "text")[0] != []


def test_a_damaged_docbin_is_refused(run):
    with pytest.raises(InputError, match=r"in\.spacy is not a whole DocBin"):
        annotate(run, "in.spacy", b"x")


def test_a_folder_is_read_in_order_and_what_it_skips_is_reported(run):
    for name in ("b.txt", "a/c.jsonl", "a/plain", ".git/config", ".hidden", "photo.png"):
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_text(GOOD if name.endswith("jsonl") else "A river.")
    with pytest.warns(UserWarning, match=r"Skipped 1 .*photo\.png"):
        lines = run("annotate", "in", "-f", "jsonl").splitlines()
    assert [json.loads(line)["id"] for line in lines] == [
        "in/a/c.jsonl:1",
        "in/a/plain",
        "in/b.txt",
    ]


def test_a_linked_folder_is_read_once(run):
    for name in ("in/real/a.txt", "elsewhere/b.txt"):
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text("A river.")
    links = {"alias": "real", "far": "../elsewhere", "farther": "../elsewhere", "loop": "."}
    for name, target in links.items():
        Path("in", name).symlink_to(target)
    lines = run("annotate", "in", "-f", "jsonl").splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["in/far/b.txt", "in/real/a.txt"]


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


def test_markup_costs_no_word_its_sense_and_offsets_count_the_text(run):
    Path("in.html").write_text("<style>p {color: red}</style><p>She sat on the <b>bank</b>.</p>")
    Path("in.md").write_text("It _stood_ by the [river](url).\n\n| horse |\n| --- |\n| hay |\n")
    Path("in.csv").write_text("id,text,label\n1,Dogs chase cats.,pos\n")
    lines = run("annotate", "in.html", "in.md", "in.csv", "-f", "jsonl").splitlines()
    records = list(map(json.loads, lines))
    assert [[each["text"][r["start"] : r["end"]] for r in each["senses"]] for each in records] == [
        ["sat", "bank"],
        ["stood", "river", "horse", "hay"],
        ["Dogs", "chase", "cats"],
    ]
    assert (records[2]["id"], records[2]["label"]) == ("1", "pos")
