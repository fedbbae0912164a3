import csv
import gzip
import json
import unicodedata
from pathlib import Path

import conllu
import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus
from spacy.vocab import Vocab

from spacy_san_wsd.bulk import runner
from spacy_san_wsd.bulk.rows import Row
from spacy_san_wsd.bulk.writers import docbin
from spacy_san_wsd.cli.options import component_config
from spacy_san_wsd.errors import InputError, SettingError

TEXT = "She ate ice cream on the\nbank of the river.\n\nThe café closed."


def write_lines(*records):
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return "in.jsonl"


@pytest.fixture
def senses(run):
    return json.loads(run("annotate", write_lines({"text": TEXT}), "-f", "jsonl"))["senses"]


def test_jsonl_has_the_documented_fields(senses):
    assert all(TEXT[row["start"] : row["end"]] == row["text"] for row in senses)
    assert next(row for row in senses if row["text"] == "river") == {
        "start": 37,
        "end": 42,
        "text": "river",
        "lemma": "river",
        "sense": "river%1:17:00::",
        "score": pytest.approx(0.97, abs=0.03),
        "supersense": "noun.object",
        "definition": "a large natural stream of water (larger than a creek)",
        "coarse_sense": "river%1:17:00::",
        "coarse_score": pytest.approx(0.97, abs=0.03),
        "word_senses": [],
    }
    [expression] = [row for row in senses if row["lemma"] == "ice cream"]
    assert [key.partition("%")[0] for key in expression["word_senses"]] == ["ice", "cream"]
    assert {"eat", "ice cream"} <= {row["lemma"] for row in senses}


def test_other_fields_pass_through_and_none_is_overwritten(run):
    record = {"id": 7, "body": "A river\u2028\ud83d", "text": "mine", "senses": 1, "tags": [None]}
    output = run("annotate", write_lines(record), "-f", "jsonl", "--text-field", "body")
    (found,) = map(json.loads, output.splitlines())
    assert [row["lemma"] for row in found.pop("senses")] == ["river"]
    assert found == {
        "id": 7,
        "text": record["body"],
        "body": record["body"],
        "input_text": "mine",
        "input_senses": 1,
        "tags": [None],
    }


def test_the_table_has_a_line_for_each_sense_and_no_control_codes(run, senses):
    lines = run("annotate", write_lines({"id": "a\x1b[2J\nb", "text": TEXT})).strip().splitlines()
    assert lines[0] == "# a\ufffd[2J b"
    for line, row in zip(lines[1:], senses, strict=True):
        assert line.startswith(row["text"]) and line.endswith(row["definition"])


def test_conllu_is_read_by_conllu(run, senses):
    records = {"id": "a\nb", "text": TEXT}, {"text": " "}
    first, second = conllu.parse(run("annotate", write_lines(*records), "-f", "conllu"))
    assert first.metadata["newdoc id"] == "a b"
    assert first.metadata["text"] == "She ate ice cream on the bank of the river."
    assert first.to_tree().token["form"] == "ate"
    assert first[first[5]["head"] - 1]["form"] == "bank"
    assert first[-2]["misc"]["SpaceAfter"] == "No"
    found = [word["misc"].get("Sense") for word in (*first, *second) if word["misc"]]
    assert list(dict.fromkeys(filter(None, found))) == [row["sense"] for row in senses]


def test_docbin_is_read_by_spacy_across_batches_and_parts(run, senses, monkeypatch):
    monkeypatch.setattr(runner, "BATCH_CHARACTERS", 100)
    shared = runner.shared_runner("en_core_web_sm", component_config(method="first_sense"))
    monkeypatch.setattr(shared.nlp, "max_length", 100)
    texts = [TEXT, "", f"{TEXT}\n\n" * 3, "A river."]
    records = [{"id": n, "text": text, "big": 2**70} for n, text in enumerate(texts)]
    run("annotate", write_lines(*records), "-o", "out.spacy")
    docs = list(DocBin().from_disk("out.spacy").get_docs(Vocab()))
    assert [(doc.user_data["id"], doc.text) for doc in docs] == list(enumerate(texts))
    assert docs[0].user_data["big"] == str(2**70)
    assert [span.label_ for span in docs[0].spans["senses"]] == [row["sense"] for row in senses]
    rivers = [span for span in docs[2].spans["senses"] if span.text == "river"]
    assert [span[0]._.sense for span in rivers] == ["river%1:17:00::"] * 3
    again = run("annotate", "out.spacy", "-f", "jsonl").splitlines()
    assert json.loads(again[0]) == {"id": 0, "text": TEXT, "senses": senses}


def test_no_documents_make_an_empty_docbin(run):
    run("annotate", write_lines(), "-o", "out.spacy")
    assert list(DocBin().from_disk("out.spacy").get_docs(Vocab())) == []


def test_a_docbin_keeps_its_tokens_and_its_tags(run):
    words, starts = ["They", "can", "fish"], [True, False, False]
    tagged = Doc(
        Vocab(),
        words,
        tags=["PRP", "VBP", "NN"],
        pos=["PRON", "VERB", "NOUN"],
        lemmas=words,
        sent_starts=starts,
    )
    DocBin(docs=[Doc(Vocab(), words), tagged]).to_disk("in.spacy")
    lines = run("annotate", "in.spacy", "-f", "jsonl").splitlines()
    assert [json.loads(line)["senses"][-1]["sense"][:6] for line in lines] == ["fish%2", "fish%1"]


def test_xml_is_answered_by_instance_id_in_every_format(run, labelled):
    options = ("annotate", labelled.data, "--method", "first_sense", "--format")
    assert run(*options, "key") == labelled.gold.read_text()
    found = json.loads(run(*options, "jsonl"))
    assert (found["id"], found["text"]) == ("d0", "The river flooded banks")
    assert [row["sense"] for row in found["senses"]] == labelled.gold.read_text().split()[1::2]
    assert len(conllu.parse(run(*options, "conllu"))[0]) == 4


def test_an_instance_with_no_entry_is_reported(run, labelled):
    labelled.data.write_text(labelled.data.read_text().replace('"river"', '"rivvver"'))
    with pytest.warns(UserWarning, match=r"1 of the instances, such as d0\.s0\.t0"):
        output = run("annotate", labelled.data, "--method", "first_sense", "--format", "key")
    assert output == "d0.s0.t1 bank%1:17:01::\n"


def test_keys_for_plain_text_are_by_offset(run):
    output = run("annotate", write_lines({"id": "a b", "text": "A river."}), "-f", "key")
    assert output == "a_b:2-7 river%1:17:00::\n"


@pytest.mark.parametrize(
    ("name", "output_format"),
    [
        ("out.json", "json"),
        ("out.ndjson", "jsonl"),
        ("out.JSONL", "jsonl"),
        ("out.jsonl.gz", "jsonl"),
        ("out.csv", "csv"),
        ("out.tsv", "tsv"),
        ("out.htm", "html"),
        ("out.txt", "table"),
        ("out", "table"),
    ],
)
def test_the_outputs_name_chooses_its_format(run, name, output_format):
    run("annotate", write_lines({"text": TEXT}), "-o", name)
    run("annotate", "in.jsonl", "-f", output_format, "-o", "named.xyz")
    data = Path(name).read_bytes()
    assert (gzip.decompress(data) if "gz" in name else data) == Path("named.xyz").read_bytes()


def test_a_docbin_has_two_suffixes(run):
    run("annotate", write_lines({"text": TEXT}), "-o", "out.docbin")
    assert [doc.text for doc in DocBin().from_disk("out.docbin").get_docs(Vocab())] == [TEXT]


@pytest.mark.parametrize("command", [("annotate", "absent.txt"), ("explain", "A river.", "river")])
def test_an_unknown_suffix_is_refused_before_any_work(run, command):
    with pytest.raises(SettingError, match=r"suffix \.xlsx.*\.json.*--format"):
        run(*command, "--model", "absent", "-o", "out.xlsx")
    assert list(Path().iterdir()) == []


def test_explain_goes_by_the_suffix_in_any_case(run):
    run("explain", "A river.", "river", "-o", "why.HTM")
    assert "</html>" in Path("why.HTM").read_text("utf-8")


@pytest.mark.parametrize("count", [0, 2])
def test_json_is_an_array_of_the_same_records(run, count):
    lines = run("annotate", write_lines(*[{"text": TEXT}] * count), "-f", "jsonl").splitlines()
    assert json.loads(run("annotate", "in.jsonl", "-f", "json")) == list(map(json.loads, lines))


def spreadsheet(run, *records, options=()):
    run("annotate", write_lines(*records), "-o", "out.csv", *options)
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def test_csv_has_a_row_for_each_sense_and_loses_no_field(run, senses):
    records = {"id": 1, "body": TEXT, "score": 5}, {"id": 2, "body": "A river.", "new": [1]}
    *first, last = spreadsheet(run, *records, options=("--text-field", "body"))
    assert list(last) == ["id", *Row._fields, "input_score", "other_fields"]
    assert [(int(row["start"]), row["sense"]) for row in first] == [
        (row["start"], row["sense"]) for row in senses
    ]
    assert {(row["id"], row["input_score"], row["other_fields"]) for row in first} == {
        ("1", "5", "")
    }
    assert (last["id"], last["input_score"], last["other_fields"]) == ("2", "", '{"new": [1]}')


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-1+A1", "@SUM(A1)", "\t=A1", " =A1", "\r=A1"])
def test_no_cell_of_a_csv_is_a_formula(run, formula):
    (row,) = spreadsheet(run, {"id": formula, "text": "A river.", formula: formula, "n": "-1.5"})
    assert row["id"] == row[f"'{formula}"] == f"'{formula}"
    assert row["n"] == "-1.5"


def test_conllu_is_composed_and_has_no_slash_in_an_id(run):
    text = unicodedata.normalize("NFD", "The café (\u0301) had 1=\u0338 \x1b[0mpiñata.")
    output = run("annotate", write_lines({"id": "a/e\u0301", "text": text}), "-f", "conllu")
    assert unicodedata.is_normalized("NFC", output)
    sentences = conllu.parse(output)
    assert sentences[0].metadata["sent_id"] == "a%2Fé.s000"
    for sentence in sentences:
        spelt = (w["form"] + ("" if "SpaceAfter" in (w["misc"] or {}) else " ") for w in sentence)
        assert "".join(spelt).strip() == sentence.metadata["text"]


def test_conllu_keeps_its_tokens_and_tags(run):
    lines = ["1 I I PRON PRP _ 2 nsubj _ _", "2 like like VERB VBP _ 0 root _ _"]
    lines += ["3 fish fish VERB VB _ 2 xcomp _ _", "4 e-mail e-mail NOUN NN Number=Sing 3 obj _ _"]
    Path("in.conllu").write_text("\n".join(lines).replace(" ", "\t"))
    (sentence,) = conllu.parse(run("annotate", "in.conllu", "-f", "conllu"))
    found = [line.split("\t")[:8] for line in sentence.serialize().splitlines() if "\t" in line]
    assert found == [line.split()[:8] for line in lines]
    assert sentence[2]["misc"]["Sense"].startswith("fish%2")


@pytest.mark.parametrize("output_format", ["jsonl", "csv", "key", "conllu", "html"])
def test_a_text_in_parts_is_written_as_one_document(run, monkeypatch, output_format):
    """The default method's scores depend on how much of the document it sees at once."""
    text = write_lines({"text": "A river.\n\n" * 30})
    options = ("annotate", text, "-f", output_format, "--method", "first_sense")
    whole = run(*options)
    shared = runner.shared_runner("en_core_web_sm", component_config(method="first_sense"))
    monkeypatch.setattr(shared.nlp, "max_length", 100)
    if output_format == "html":  # Each part brings its own definitions.
        assert [run(*options).count(tag) for tag in ("<article", ">river<")] == [1, 30]
    else:
        assert run(*options) == whole


def test_a_folder_gets_shards_that_spacy_trains_from(run, monkeypatch):
    monkeypatch.setattr(docbin, "SHARD_TOKENS", 8)
    texts = [f"River {number}." for number in range(5)]
    run("annotate", write_lines(*({"text": text} for text in texts)), "-o", "corpus/")
    assert len(list(Path("corpus").iterdir())) == 3
    docs = [example.reference for example in Corpus("corpus")(spacy.blank("en"))]
    assert [doc.text for doc in docs] == texts

    run("annotate", write_lines({"text": "A river."}), "-o", "corpus")
    assert [file.name for file in Path("corpus").iterdir()] == ["senses-000000.spacy"]
    (example,) = Corpus("corpus")(spacy.blank("en"))
    assert [span.label_ for span in example.reference.spans["senses"]] == ["river%1:17:00::"]
    with pytest.raises(InputError, match="both an input and the output"):
        run("annotate", "corpus", "-o", "corpus")
    with pytest.raises(SettingError, match="Only DocBin shards go in a folder"):
        run("annotate", "in.jsonl", "-o", "corpus", "-f", "jsonl")


def test_too_much_for_one_docbin_is_refused(run, monkeypatch):
    monkeypatch.setattr(docbin, "MAX_TOKENS", 5)
    with pytest.raises(InputError, match=r"at most 5 tokens.*a folder"):
        run("annotate", write_lines({"text": TEXT}), "-o", "out.spacy")
