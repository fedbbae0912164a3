import json

import pytest

from spacy_san_wsd.errors import InputError
from spacy_san_wsd.pipeline.synset import synset_at
from spacy_san_wsd.storage.json_lines import read_file
from spacy_san_wsd.thesaurus.readers.extra_senses import extend
from tests.tiny import synset, thesaurus_of

BASE = thesaurus_of(
    synset("husk", "pod"), synset("code", "program")._replace(supersense="noun.communication")
)
POD = {
    "id": "local:pod",
    "lemmas": ["pod", "container group"],
    "pos": "NOUN",
    "definition": "containers that run together",
    "hypernyms": ["local:workload"],
}
WORKLOAD = POD | {"id": "local:workload", "lemmas": ["workload"], "hypernyms": ["program%code"]}


def extended(*lines, separator="\n", encoding="utf-8"):
    text = separator.join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    return extend(BASE, text.encode(encoding), "terms.jsonl")


def test_senses_join_the_thesaurus_after_its_own():
    thesaurus = extended(POD, WORKLOAD)
    entries, keys = thesaurus.entries, thesaurus.senses.keys
    senses = {
        lemma: [keys[sense] for sense in entries.senses[entry]]
        for lemma, entry in entries.by_lemma[0].items()
    }
    assert senses["pod"] == ["pod%husk", "local:pod"]
    assert senses["container_group"] == ["local:pod"]
    assert synset_at(thesaurus, 2).is_a("program%code")
    assert synset_at(thesaurus, 1).related("hyponym")[0].id == "local:workload"
    assert thesaurus.synsets.supersenses[2] == "noun.communication"


def test_the_way_the_file_was_saved_changes_nothing():
    untidy = extended("", POD, " ", WORKLOAD, "", separator="\r\n", encoding="utf-8-sig")
    assert untidy.fingerprint == extended(POD, WORKLOAD).fingerprint


def test_other_fields_and_any_script_are_welcome():
    line = WORKLOAD | {
        "source": "our wiki",
        "pos": " noun",
        "definition": "a co\u00addér’s job 👩‍💻",
    }
    assert extended(line).synsets.definitions[2] == line["definition"]


def test_any_edit_makes_another_thesaurus():
    edits = [{}, {"definition": "work"}, {"hypernyms": ["pod%husk"]}, {"lemmas": ["job"]}]
    assert len({extended(WORKLOAD | edit).identity for edit in edits}) == len(edits)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (WORKLOAD, "duplicate id 'local:workload', which line 1"),
        (POD | {"id": "pod%husk"}, "duplicate id 'pod%husk', which tiny"),
        (POD | {"hypernyms": ["nothing"]}, "unknown hypernym 'nothing'"),
        ({"id": "x", "lemmas": ["x"], "pos": "NOUN"}, "missing field 'definition'"),
        (POD | {"Example": []}, "unknown field 'Example'. Rename it 'examples'"),
        (POD | {"lemmas": "pod"}, "'lemmas' must be a list"),
        (POD | {"pos": "PROPN"}, "'pos' must be one of"),
        (POD | {"definition": "\ud800"}, "'definition' must be"),
        ("[1]", "each line must be one JSON object"),
        ('{"id": ', "not JSON"),
        ('{"id": "café"}', "not UTF-8"),
    ],
)
def test_a_fault_is_reported_with_its_line(line, message):
    with pytest.raises(InputError, match=f"terms.jsonl, line 3: {message}"):
        extended(WORKLOAD, "", line, encoding="latin-1")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.jsonl"):
        read_file(tmp_path / "absent.jsonl", "extra_senses")
