import json
import re
import shlex
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_san_wsd.errors import InputError
from tests.pipeline.test_teaching import BATTERIES, BATTERY, VAGUE, examples_of

PAGE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
COMMANDS = dict(re.findall(r"<!-- tested: (\w+) -->\n```sh\nsan-wsd (.*)\n", PAGE))


def test_the_manuals_way_from_raw_text_to_a_better_pipeline(run):
    texts = [re.sub(r"[][]", "", text) for text in BATTERIES]
    Path("reports.csv").write_text("\n".join(["text", *texts]))
    run(*shlex.split(COMMANDS["annotate"]))
    records = list(srsly.read_jsonl("labelled.jsonl"))
    for record in records:
        [row] = record["senses"]
        row.update(sense=BATTERY, start=float(row["start"]))  # As pandas may leave it.
    srsly.write_jsonl("labelled.jsonl", records)
    before, after = re.findall(r"Accuracy \w+: +([\d.]+)", run(*shlex.split(COMMANDS["train"])))
    assert float(after) > float(before)
    Path("new.txt").write_text(VAGUE)
    run(*shlex.split(COMMANDS["use"]))
    assert json.loads(Path("new.jsonl").read_text())["senses"][0]["sense"] == BATTERY


def test_a_docbin_and_then_xml_add_up(run, plain, labelled):
    DocBin(docs=[e.reference for e in examples_of(plain, BATTERIES, BATTERY)]).to_disk("a.spacy")
    assert "2 of the documents, with 2 labelled" in run("train", "a.spacy", "-o", "taught")
    Path("taught", "notes.txt").write_text("mine")
    assert "too few" in run("train", labelled.data, "--model", "taught", "-o", "taught")
    learnt = {line["sense"] for line in srsly.read_jsonl("taught/san_wsd/learnt.jsonl")}
    assert learnt == {BATTERY, "river%1:17:00::", "bank%1:17:01::"}
    assert spacy.load("taught")(VAGUE)[1]._.sense == BATTERY
    assert Path("taught", "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"sense": "cell%9"}, "line 2: unknown sense"),
        ({"sense": "bank%1:17:01::"}, "line 2: .* not a sense of 'cell'"),
        ({"start": 5, "text": "cell"}, "line 2: characters 5 to 8"),
        ({"start": None}, "line 2: each of `senses` needs"),
        ({"sense": ""}, "No word has a sense"),
    ],
)
def test_a_bad_correction_is_named_and_nothing_is_saved(run, row, message):
    rows = [{"start": 4, "end": 8, "sense": BATTERY} | row]
    srsly.write_jsonl("a.jsonl", [{"text": "Hello."}, {"text": VAGUE, "senses": rows}])
    with pytest.raises(InputError, match=message):
        run("train", "a.jsonl", "-o", "taught")
    assert not Path("taught").exists()


def test_a_folder_with_other_files_is_not_written_into(run, labelled):
    with pytest.raises(InputError, match="something other than a pipeline"):
        run("train", labelled.data, "-o", ".")


def test_senses_lists_keys_by_coarse_meaning(run):
    groups = run("senses", "banks", "--pos", "noun").split("\n\n")
    [money] = [group for group in groups if "bank%1:14:00::" in group]
    assert "financial institution" in money
    assert "bank%1:17:01::" not in money
    with pytest.raises(InputError, match="extra_senses"):
        run("senses", "kubelet")
