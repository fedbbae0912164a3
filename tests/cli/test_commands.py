import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nltk
import pytest
import srsly

from spacy_san_wsd import __version__
from spacy_san_wsd.cli import app, download
from spacy_san_wsd.errors import InputError, MissingDataError
from spacy_san_wsd.methods.baselines import FirstSense
from spacy_san_wsd.storage import cache
from spacy_san_wsd.storage.arrays import Ragged
from spacy_san_wsd.storage.cache import cache_folder, cached, entry_path
from spacy_san_wsd.thesaurus.load import cached_thesauri, load_thesaurus

BANKS = "She sat on the bank of the river. Then her bank raised the interest on its loans."


def metrics(name):
    return json.loads(Path("metrics", f"{name}.json").read_text())


def test_evaluate_writes_answers_that_annotate_gives_and_score_agrees_with(run, labelled):
    table = run("evaluate", "--sets", labelled.data, "--method", "san")
    assert table.splitlines()[2].replace("|", " ").split()[3:] == ["san", "first_sense", "random"]
    answers = Path("metrics/mine.san.key.txt")
    assert answers.read_text() == run("annotate", labelled.data, "--format", "key")
    scored = json.loads(run("score", labelled.gold, answers, "--json"))
    assert scored == metrics("mine.san")["overall"]


def test_gold_keys_change_no_answer(run, labelled):
    def answers():
        run("evaluate", "--sets", labelled.data, "--method", "san")
        return Path("metrics/mine.san.key.txt").read_text(), metrics("mine.san")["overall"]

    keys, overall = answers()
    labelled.gold.write_text(labelled.gold.read_text().replace("17:0", "14:0"))
    keys_after, overall_after = answers()
    assert keys_after == keys
    assert overall_after["correct"] < overall["correct"]


def test_raw_text_does_without_the_sets_lemmas(run, labelled):
    labelled.data.write_text(labelled.data.read_text().replace('"river"', '"rivvver"'))
    options = ("evaluate", "--sets", labelled.data, "--method", "first_sense")
    run(*options)
    run(*options, "--raw-text", "--sentences")
    assert metrics("mine.first_sense")["overall"]["correct"] == 1
    assert metrics("mine.first_sense.raw_text.sentences")["overall"]["correct"] == 2


def test_the_project_runs_evaluate_with_its_variables(run, evaluation_sets, monkeypatch):
    monkeypatch.setenv("SAN_WSD_ASSETS", str(evaluation_sets.absolute()))
    shutil.copy(Path(__file__).parents[2] / "project.yml", ".")
    command = "spacy project run evaluate . --vars.method random --vars.sets semeval2007"
    done = subprocess.run([sys.executable, "-m", *command.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "55.2 (" in done.stdout
    assert metrics("semeval2007.random")["overall"]["words"] == 455


def test_score_says_when_the_ids_do_not_match(run, labelled):
    Path("answers").write_text("x river%1:17:00::\n")
    with pytest.raises(InputError, match="such as x, are not in"):
        run("score", labelled.gold, "answers")
    Path("answers").write_text("x river%1:17:00::\nd0.s0.t0 river%1:17:00::\n")
    with pytest.warns(UserWarning, match="left out"):
        assert "F1         66.7" in run("score", labelled.gold, "answers")


def test_explain_agrees_with_annotate_on_each_use_of_a_word(run):
    Path("in.txt").write_text(BANKS)
    senses = json.loads(run("annotate", "in.txt", "-f", "jsonl"))["senses"]
    banks = [row for row in senses if row["text"].lower() == "bank"]
    assert len(banks) == 2
    for nth, row in enumerate(banks, 1):
        best = json.loads(run("explain", BANKS, "bank", "--nth", nth, "-f", "json"))["candidates"][
            0
        ]
        assert (best["sense"], best["score"]) == (row["sense"], pytest.approx(row["score"]))


def test_explain_finds_forms_and_says_why_not(run):
    assert run("explain", BANKS, "loan").startswith("'loans': loan%1")
    assert "no sense" in run("explain", BANKS, "the")
    with pytest.raises(InputError, match="'ban' is not a word of the text"):
        run("explain", BANKS, "ban")
    with pytest.raises(InputError, match="at most 2"):
        run("explain", BANKS, "bank", "--nth", 3)


def test_info_shows_what_is_in_use(run, wordnet):
    shown = dict(line.split("  ", 1) for line in run("info").splitlines())
    assert shown["spacy-san-wsd"].strip() == __version__
    assert Path(shown["wordnet"].strip()).exists()
    assert str(cache_folder()) in shown["cache"]
    assert "thesaurus" in shown["tables"]


@pytest.fixture
def no_semcor(monkeypatch):
    def find(data_id):
        if data_id == "semcor":
            raise MissingDataError(data_id)
        return Path(data_id)

    monkeypatch.setattr(download, "find_corpus", find)


# NLTK's downloader refuses a server on loopback, so these two stand in for it.
def test_download_gets_what_is_missing_and_then_prepares(run, no_semcor, monkeypatch):
    steps = []

    def prepare(method, knowledge):
        steps.append("tables")
        return method

    monkeypatch.setattr(nltk, "download", lambda data_id, *_, **__: steps.append(data_id))
    monkeypatch.setattr(FirstSense, "download", lambda _: steps.append("model"), raising=False)
    monkeypatch.setattr(FirstSense, "prepare", prepare)
    run("download", "--method", "first_sense")
    assert steps == ["semcor", "model", "tables"]


def test_a_failed_download_names_the_data_and_has_its_own_status(no_semcor, monkeypatch, caplog):
    def fail(data_id, folder, raise_on_error=False, **_):
        if raise_on_error:
            raise ValueError("no route")
        return False

    monkeypatch.setattr(nltk, "download", fail)
    with pytest.raises(SystemExit) as stop:
        app(["download"])
    assert stop.value.code == 3
    assert "could not download 'semcor' (no route)" in caplog.text


def test_download_makes_the_folder_that_nltk_data_names(no_semcor, monkeypatch, tmp_path):
    folders = []
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "new" / "data"))
    monkeypatch.setattr(nltk, "download", lambda data_id, folder, **_: folders.append(folder))
    download._get_corpus("semcor")
    assert folders == [str(tmp_path / "new" / "data")]
    assert not Path(folders[0]).stat().st_mode & 0o022


def test_download_gets_wordnet_3_0_for_nltks_reader_of_another(run, monkeypatch):
    asked = []
    monkeypatch.setattr(download, "_get_corpus", asked.append)
    run("download", "--thesaurus", "wordnet31", "--method", "first_sense")
    assert asked == ["wordnet31", "wordnet", "semcor"]


def test_download_removes_only_the_tables_that_no_longer_serve(run, monkeypatch, tmp_path):
    monkeypatch.setenv("SAN_WSD_CACHE", str(tmp_path))
    Path("mine-0123456789abcdef").mkdir()
    with monkeypatch.context() as older:
        older.setattr(cache, "code_hash", lambda: "0badc0de")
        cached(Ragged, "rows", 1, lambda: Ragged.of([[1]]))
        stale = entry_path("rows", 1)
        birds = load_thesaurus(str(Path(__file__).parents[1] / "data" / "birds.xml"))
    cached(Ragged, "rows", 1, lambda: Ragged.of([[1]]))
    download._remove_stale_tables()
    assert not list(tmp_path.glob(f"{stale.name}*"))
    assert entry_path("rows", 1).is_dir()
    assert Path("mine-0123456789abcdef").is_dir()
    assert [thesaurus.identity for _, thesaurus in cached_thesauri()] == [birds.identity]


def test_the_projects_command_works_as_windows_splits_it(run, labelled):
    project = srsly.read_yaml(Path(__file__).parents[2] / "project.yml")
    [command] = project["commands"][0]["script"]
    for name, value in (project["vars"] | {"method": "random", "sets": labelled.data}).items():
        command = command.replace(f"${{vars.{name}}}", str(value))
    run(*shlex.split(command, posix=False)[3:])
    assert metrics("mine.random")["overall"]["words"] == 2


def test_the_demo_installs_only_the_core():
    root = Path(__file__).parents[2]
    steps = subprocess.check_output(["make", "--dry-run", "--always-make", "demo"], cwd=root)
    assert b"--editable .\n" in steps
    assert b".[" not in steps
