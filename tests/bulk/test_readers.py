import json
from pathlib import Path

import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_san_wsd.bulk.inputs import Reader
from spacy_san_wsd.bulk.readers import prose, source
from spacy_san_wsd.errors import InputError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, text, **options):
        Path(name).write_bytes(text.encode())
        return list(Reader(**options).records([Path(name)]))

    return read


def contents(records):
    return [(record.id, record.text, record.fields) for record in records]


TABLE = 'id,text,label\n1,Dogs chase cats.,pos\n2,"One, two;\n""three""",neg\n'
SEMICOLONS = 'id;text;label\n1;Dogs chase cats.;pos\n2;"One, two;\n""three""";neg\n'
TABLES = {
    "commas": TABLE,
    "semicolons": SEMICOLONS,
    "tabs": 'id\ttext\tlabel\n1\tDogs chase cats.\tpos\n2\t"One, two;\n""three"""\tneg\n',
    "another case": TABLE.replace("id,text", "ID,Text "),
    "blank rows": TABLE.replace("pos\n", "pos\n\n,,\n  \n") + ",,\n",
    "a title": "Reviews,,\n,,\n" + TABLE,
    "a title with commas": "Reviews, by day, month, year\n" + SEMICOLONS,
    "a title that is the column's name": "Text\n" + TABLE,
    "export details": "Exported,2024-01-01\n" + TABLE,
    "Excel's first line": "sep=;\n" + SEMICOLONS,
    "spaces": TABLE.replace(',"O', ', "O').replace(",pos", ", pos"),
    "an empty last column": TABLE.replace("label", "label,").replace("pos", "pos,"),
    "joined files": TABLE.replace("pos\n", "pos\n\ufeffid,text,label\n"),
    "old Mac line ends": TABLE.replace("\n", "\r"),
}


@pytest.mark.parametrize("name", ["in.csv", "in.tsv"])
@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_a_row_is_a_record_with_its_other_columns(read, name, table):
    assert contents(read(name, table)) == [
        ("1", "Dogs chase cats.", {"label": "pos"}),
        ("2", 'One, two;\n"three"', {"label": "neg"}),
    ]


def test_no_column_is_lost_for_want_of_a_name_of_its_own(read):
    (record,) = read("in.csv", ",Body,a,a\n0,A river.,x,y\n", text_field="body")
    assert (record.id, record.text) == ("in.csv:2", "A river.")
    assert record.fields == {"column_1": "0", "body": "A river.", "a": "x", "a_4": "y"}


def test_one_column_keeps_its_commas_and_may_be_long(read):
    records = read("in.csv", f'text\nOne, two\n"Three,\nfour"\n{"a" * 200_000}\n')
    assert [record.text for record in records] == ["One, two", "Three,\nfour", "a" * 200_000]


def test_quotes_in_unquoted_tsv_are_text_and_join_no_rows(read):
    texts = ['"Go," she said.', '"It began', "and went on", 'and ended."', '"Open']
    table = "text\tid\n" + "".join(f"{text}\t{n}\n" for n, text in enumerate(texts))
    assert [(r.id, r.text) for r in read("in.tsv", table)] == [
        (str(n), text) for n, text in enumerate(texts)
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id;title;body\n1;A;B\n", r"--text-field to one of \['id', 'title', 'body'\]"),
        ("id,type,body\n1,text,A river.\n", r"one of \['id', 'type', 'body'\]"),
        ("1,A river.\n2,A bank.\n", "no column is named 'text'.*header"),
        ("Text,TEXT\nA,B\n", r"2 of the columns \['Text', 'TEXT'\]"),
        ("id,text\n1,One, two\n", "line 2: the header has 2 columns, and this row has 3"),
        ("id,text,label\n1,One\ntwo,pos\n", "line 2: the header has 3 columns, and this row has 2"),
        ('id,text\n1,One\n2,"Two\n3,Three\n', "line 3: not CSV.*Close each quoted cell"),
    ],
)
def test_an_unclear_table_is_refused(read, table, message):
    with pytest.raises(InputError, match=message):
        read("in.csv", table)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>She sat on\n  the <b>ba</b>nk. </p>", "She sat on the bank."),
        ("<title>A</title><style>p {}</style><script>if (a<b) c</script><!-- d -->e", "e"),
        (
            "<h1>A</h1><ul><li>b<li>c</ul><table><td>d<td>e</table>f<br>g",
            "A\n\nb\n\nc\n\nd\n\ne\n\nf\ng",
        ),
        ('<p hidden>a<b>b</b><p>c<span style="DISPLAY: none">d</span>', "c"),
        ("<head><title>A</title><main>b</main></body></html>c", "b\n\nc"),
        ('<meta charset="latin1">café &amp; ri&shy;ver &lt;b&gt;', "café & river <b>"),
        ("bank<sup>1</sup> 19<sup>th</sup>", "bank 1 19th"),
        ("<font>" * 5000 + "deep", "deep"),
        ("", ""),
    ],
    ids=lambda value: value[:12],
)
def test_html_gives_its_visible_text(read, html, text):
    assert contents(read("in.html", html)) == [("in.html", text, {})]


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("# A\nIt _stood_ by the [river](url).", "A\n\nIt stood by the river."),
        ("| a | b |\n| - | - |\n| c | d |", "a\n\nb\n\nc\n\nd"),
        ("Run `make` now.\n\n```sh\nmake all\n```\n\n    code\n\nEnd", "Run now.\n\nEnd"),
        ("---\nlayout: post\n---\nA <b>bank</b> ![photo](a.png)<!-- note -->", "A bank"),
        ("- " * 15 + "deep", "deep"),
    ],
)
def test_markdown_gives_its_prose(read, markdown, text):
    assert contents(read("in.md", markdown)) == [("in.md", text, {})]


def test_markdown_past_its_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(prose, "MAX_MARKDOWN_CHARACTERS", 5)
    with pytest.raises(InputError, match=r"at most 5 characters.*--input-format text"):
        read("in.md", "\ufeffA bank")


def test_html_that_nests_too_deep_is_refused(read):
    with pytest.raises(InputError, match="at most 10,000 deep"):
        read("in.html", "<div>" * 20_000)


def test_a_long_page_loses_nothing_between_reads(read):
    (record,) = read("in.html", "<p>a caf&eacute; <b>né</b><script>x</script></p>" * 20_000)
    assert record.text.split("\n\n") == ["a café né"] * 20_000


def test_endless_blank_lines_are_refused(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_LINES", 5)
    assert len(read("in.csv", "text\n" + "a\n\n" * 9)) == 9
    with pytest.raises(InputError, match="at most 5 lines"):
        read("in.csv", "text\n" + "\n" * 9)


OBJECTS = [{"id": 2**70, "text": "A café\ud83d", "n": [0.5]}, {"id": "b", "text": ""}]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("in.json", json.dumps(OBJECTS)),
        ("in.json", json.dumps(OBJECTS, indent=2)),
        ("in.json", "\n".join(json.dumps(each, indent=2) for each in OBJECTS)),
        ("in.jsonl", json.dumps(OBJECTS)),
        *((f"in.{s}", "\n".join(map(json.dumps, OBJECTS))) for s in ("json", "jl", "jsonlines")),
    ],
    ids=lambda value: value[:12],
)
def test_json_gives_records_however_it_is_laid_out(read, name, text):
    assert contents(read(name, text)) == [(2**70, "A café\ud83d", {"n": [0.5]}), ("b", "", {})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"text": "a"}, {"text": "b', "record 2: not JSON"),
        ('[{"text": "a"},]', "record 2: not JSON"),
        ('[{"text": "\\x"}]', "record 1: not JSON"),
        ('["a"]', "record 1: each record must be one JSON object"),
    ],
)
def test_a_bad_json_array_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read("in.json", text)


SENTENCE = """# sent_id = s1
1-2|Don't|_|_|_|_|_|_|_|_
1|Do|do|AUX|VB|Mood=Imp|3|aux|_|_
2|n't|not|PART|RB|_|3|advmod|_|_
3|fish|fish|VERB|VB|_|0|root|_|SpaceAfter=No
3.1|go|go|VERB|VB|_|_|_|_|_
4|!|!|PUNCT|.|_|3|punct|_|_

""".replace("|", "\t")


def test_a_conllu_record_is_a_document_or_else_a_sentence(read):
    alone, together = read("in.conllu", f"{SENTENCE}# newdoc id = d1\n{SENTENCE}{SENTENCE}")
    assert (alone.id, alone.text) == ("s1", "Don't fish!")
    assert (together.id, together.text) == ("d1", "Don't fish! Don't fish!")
    _, second = Doc(Vocab()).from_bytes(together.doc).sents
    assert [(t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), t.head.i) for t in second[:2]] == [
        ("Do", "do", "AUX", "VB", "Mood=Imp", 6),
        ("n't", "not", "PART", "RB", "", 6),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tpunct\t_\t_", "", "ten columns"),
        ("4\t!", "5\t!", "numbered from 1"),
        ("PART", "PRT", "'PRT' is not a universal"),
        ("0\troot", "1\troot", "do not make a tree"),
        ("3\tpunct", "9\tpunct", "do not make a tree"),
        ("# sent_id", "sent_id", "tabs"),
    ],
)
def test_bad_conllu_is_refused_with_its_line(read, old, new, message):
    with pytest.raises(InputError, match=f"line 9: this sentence is not CoNLL-U.*{message}"):
        read("in.conllu", SENTENCE + SENTENCE.replace(old, new))
