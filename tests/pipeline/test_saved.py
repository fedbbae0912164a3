import json
import pickle
import shutil
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.assemble import assemble_cli
from spacy.cli.package import package
from typer import Typer
from typer.testing import CliRunner

from spacy_san_wsd.bulk.loading import load_pipeline
from spacy_san_wsd.errors import InputError, MissingDataError
from spacy_san_wsd.pipeline.saved import FORMAT_VERSION
from tests.pipeline.samples import KUBELET, TEXTS, senses, summary

TEXT = "The kubelet ran a Python script at the bank."


@pytest.fixture(scope="module")
def saved(tmp_path_factory, extra_senses):
    """A pipeline's folder, and its senses for TEXT. The file of extra senses is gone."""
    folder = tmp_path_factory.mktemp("saved")
    file = Path(shutil.copy(extra_senses, folder))
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("san_wsd", config={"extra_senses": str(file)})
    file.unlink()
    nlp.to_disk(folder / "pipeline")
    return folder / "pipeline", senses(nlp(TEXT))


@pytest.fixture
def files(saved, tmp_path):
    """A copy of the component's own folder."""
    return Path(shutil.copytree(saved[0] / "san_wsd", tmp_path / "san_wsd"))


def with_settings(**settings):
    return {"components": {"san_wsd": settings}}


ELSEWHERE = """
import json, multiprocessing, sys
import nltk.data, spacy

nltk.data.path.clear()
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    nlp = spacy.load(sys.argv[1], config={"components": {"san_wsd": {"method": sys.argv[3]}}})
    [doc] = nlp.pipe([sys.argv[2]], n_process=2)
    print(json.dumps([[token._.sense for token in doc], doc[1]._.synset.definition]))
"""


@pytest.mark.parametrize("method", ["first_sense", pytest.param("san", marks=pytest.mark.heavy)])
def test_spawned_workers_need_no_nltk_data_and_no_cache(saved, run_python, tmp_path, method):
    here = spacy.load(saved[0], config=with_settings(method=method))(TEXT)
    found = run_python(ELSEWHERE, saved[0], TEXT, method, SAN_WSD_CACHE=tmp_path)
    assert found == [senses(here), KUBELET["definition"]]


def test_a_loaded_pipeline_needs_neither_its_sources_nor_its_folder(saved, tmp_path, monkeypatch):
    import nltk.data

    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(MissingDataError, match="san-wsd download"):
        spacy.blank("en").add_pipe("san_wsd").load()
    nlp = spacy.load(shutil.copytree(saved[0], tmp_path / "copy"))
    shutil.rmtree(tmp_path / "copy")
    assert senses(nlp(TEXT)) == saved[1]
    assert saved[1][1] == "local:kubelet"
    nlp.to_disk(tmp_path / "again")
    assert senses(spacy.load(tmp_path / "again")(TEXT)) == saved[1]


def test_bytes_and_pickle(saved):
    nlp = spacy.load(saved[0])
    rebuilt = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert senses(rebuilt(TEXT)) == saved[1]
    unpickled = pickle.loads(pickle.dumps(nlp))
    assert summary(unpickled(TEXTS[3])) == summary(nlp(TEXTS[3]))
    assert unpickled.get_pipe("san_wsd").name == "san_wsd"


def test_another_setting_replaces_the_saved_copy(saved, tmp_path):
    file = tmp_path / "other.jsonl"
    file.write_text(json.dumps(KUBELET | {"id": "other:1"}))
    for setting, sense in [(str(file), "other:1"), (None, "")]:
        config = with_settings(extra_senses=setting, method="first_sense")
        assert spacy.load(saved[0], config=config)(TEXT)[1]._.sense == sense
    with pytest.raises(MissingDataError, match="no thesaurus at"):
        spacy.load(saved[0], config=with_settings(thesaurus=str(tmp_path / "none")))(TEXT)


def test_editing_the_file_takes_effect_on_the_next_load(plain, tmp_path):
    file = tmp_path / "senses.jsonl"
    for sense in ("first:1", "second:1"):
        file.write_text(json.dumps(KUBELET | {"id": sense}))
        config = {"extra_senses": str(file), "method": "first_sense"}
        assert plain.create_pipe("san_wsd", config=config)(plain(TEXT))[1]._.sense == sense


def test_a_newer_format_is_refused(files):
    (files / "meta.json").write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    with pytest.raises(InputError, match="Upgrade spacy-san-wsd"):
        spacy.blank("en").add_pipe("san_wsd").from_disk(files)


@pytest.mark.parametrize("name", ["meta.json", "thesaurus.npz", "semcor.npz"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(b"{")])
def test_a_damaged_folder_is_refused(files, name, damage):
    damage(files / name)
    with pytest.raises(InputError, match="save the pipeline again"):
        spacy.blank("en").add_pipe("san_wsd").from_disk(files)


CONFIG = """
[nlp]
lang = "en"
pipeline = ["tok2vec", "tagger", "sentencizer", "san_wsd"]

[components]

[components.tok2vec]
source = "en_core_web_sm"

[components.tagger]
source = "en_core_web_sm"

[components.sentencizer]
factory = "sentencizer"

[components.san_wsd]
factory = "san_wsd"

[components.san_wsd.method]
@misc = "san_wsd.random.v1"
seed = 3
"""


def test_assemble_and_package(tmp_path, monkeypatch):
    (tmp_path / "config.cfg").write_text(CONFIG)
    app = Typer()
    app.command()(assemble_cli)
    arguments = [str(tmp_path / "config.cfg"), str(tmp_path / "assembled")]
    assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
    package(tmp_path / "assembled", tmp_path, name="wsd", version="1.0", create_sdist=False)
    meta = json.loads((tmp_path / "en_wsd-1.0" / "meta.json").read_text())
    assert any(name.replace("_", "-").startswith("spacy-san-wsd") for name in meta["requirements"])
    shutil.copy(
        tmp_path / "en_wsd-1.0" / "meta.json", tmp_path / "en_wsd-1.0" / "en_wsd"
    )  # As its setup.py does.
    monkeypatch.syspath_prepend(tmp_path / "en_wsd-1.0")
    nlp = __import__("en_wsd").load()
    del sys.modules["en_wsd"]
    assert nlp.get_pipe("san_wsd").method.seed == 3
    assert nlp("A river.")[1]._.sense == "river%1:17:00::"


def test_a_file_that_the_user_names_wins_over_the_copy_saved_under_that_name(tmp_path):
    file = tmp_path / "terms.jsonl"
    file.write_text(json.dumps(KUBELET))
    nlp = spacy.blank("en")
    nlp.add_pipe("san_wsd", config={"extra_senses": str(file), "method": "first_sense"})
    nlp.to_disk(tmp_path / "wsd")
    file.write_text(json.dumps(KUBELET | {"id": "edited"}))
    for config, sense in [({}, "local:kubelet"), ({"extra_senses": str(file)}, "edited")]:
        _, component = load_pipeline(str(tmp_path / "wsd"), config)
        assert sense in component.thesaurus.senses.by_key


def test_each_source_is_saved_with_its_notice(saved, tmp_path):
    spacy.load(saved[0]).to_disk(tmp_path)
    for name in ("thesaurus", "semcor"):
        notice = (tmp_path / "san_wsd" / f"{name}.LICENSE").read_text()
        assert "Princeton University" in notice
        assert "ALL copies" in notice
