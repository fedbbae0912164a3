import json
from pathlib import Path

import conllu
import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_san_wsd.bulk import runner
from spacy_san_wsd.cli.options import component_config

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
        "score": 1.0,
        "supersense": "noun.object",
        "definition": "a large natural stream of water (larger than a creek)",
    }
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
    shared = runner.shared_runner("en_core_web_sm", component_config())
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
    words, starts = ["I", "like", "fish"], [True, False, False]
    tagged = Doc(
        Vocab(),
        words,
        tags=["PRP", "VBP", "VB"],
        pos=["PRON", "VERB", "VERB"],
        lemmas=words,
        sent_starts=starts,
    )
    DocBin(docs=[Doc(Vocab(), words), tagged]).to_disk("in.spacy")
    lines = run("annotate", "in.spacy", "-f", "jsonl").splitlines()
    assert [json.loads(line)["senses"][-1]["sense"][:6] for line in lines] == ["fish%1", "fish%2"]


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
