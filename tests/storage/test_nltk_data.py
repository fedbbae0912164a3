import os
import subprocess
import sys

import pytest

from spacy_san_wsd.storage.nltk_data import default_search_path

PROGRAM = """
from spacy_san_wsd.errors import SanWsdError
from spacy_san_wsd.storage.nltk_data import find_corpus

try:
    print(find_corpus("tiny").name)
except SanWsdError as error:
    print(error)
"""


@pytest.mark.parametrize("writable", ["", ".", "corpora", "corpora/tiny", "corpora/tiny/file"])
def test_a_folder_is_judged_alike_whether_or_not_nltk_is_imported(tmp_path, writable):
    (tmp_path / "corpora" / "tiny").mkdir(parents=True)
    (tmp_path / "corpora" / "tiny" / "file").touch()
    for path in (tmp_path, *tmp_path.rglob("*")):
        path.chmod(0o775 if writable and path == tmp_path / writable else 0o755)
    variables = os.environ | {"NLTK_DATA": str(tmp_path)}
    without, with_nltk = (
        subprocess.check_output([sys.executable, "-c", first + PROGRAM], env=variables, text=True)
        for first in ("", "import nltk")
    )
    assert without == with_nltk
    assert "chmod go-w" in without if writable else without == "tiny\n"


def test_our_search_path_is_nltks():
    import nltk.data

    ours = list(map(str, default_search_path()))
    assert ours == nltk.data.path[: len(ours)]


def test_on_windows_it_has_the_folder_that_nltk_downloads_to(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("APPDATA", str(tmp_path))
    assert default_search_path()[-1] == tmp_path / "nltk_data"
