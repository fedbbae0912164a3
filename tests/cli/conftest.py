from pathlib import Path
from types import SimpleNamespace

import pytest

from spacy_san_wsd.cli import app

XML = """<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="d0.s0.t0" lemma="river" pos="NOUN">river</instance>
<wf lemma="flood" pos="VERB">flooded</wf>
<instance id="d0.s0.t1" lemma="bank" pos="NOUN">banks</instance>
</sentence></text></corpus>"""
GOLD = "d0.s0.t0 river%1:17:00::\nd0.s0.t1 bank%1:17:01::\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Runs a command in an empty folder, in this process, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            app([str(argument) for argument in arguments])
        assert stop.value.code == 0
        return capfd.readouterr().out

    return run


@pytest.fixture
def labelled(run):
    """A small evaluation set."""
    files = SimpleNamespace(data=Path("mine.data.xml"), gold=Path("mine.gold.key.txt"))
    files.data.write_text(XML)
    files.gold.write_text(GOLD)
    return files
