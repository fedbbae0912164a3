import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import srsly

from spacy_san_wsd.errors import InputError, MissingDataError, SettingError
from spacy_san_wsd.evaluation import sets

DATA = (
    b'<corpus><text id="d"><sentence><instance id="t" lemma="bank" pos="NOUN">bank</instance>'
    b"</sentence></text></corpus>"
)
GOLD = b"t bank%1:17:01::\n"
GOLD_PATH = "/tiny/tiny.gold.key.txt"


@pytest.fixture
def server(monkeypatch):
    """Serves a set called `tiny` on loopback. Each file is its body and the length it claims."""
    files = {"/tiny/tiny.data.xml": (DATA, len(DATA)), GOLD_PATH: (GOLD, len(GOLD))}
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if self.path not in files:
                self.send_error(404)
                return
            body, length = files[self.path]
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        checksums = tuple(hashlib.sha256(body).hexdigest() for body in (DATA, GOLD))
        monkeypatch.setattr(sets, "SOURCE", f"http://127.0.0.1:{http.server_port}")
        monkeypatch.setattr(sets, "CHECKSUMS", {"tiny": checksums})
        monkeypatch.delenv("SAN_WSD_ASSETS", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield SimpleNamespace(files=files, requests=requests)
        http.shutdown()


def test_a_set_is_downloaded_once_and_again_if_damaged(server, tmp_path):
    for _ in range(2):
        assert sets.load_set("tiny", tmp_path).gold == {"t": ("bank%1:17:01::",)}
    assert len(server.requests) == 2
    (tmp_path / GOLD_PATH[1:]).write_bytes(GOLD[:5])
    assert sets.load_set("tiny", tmp_path).gold == {"t": ("bank%1:17:01::",)}
    assert server.requests[2:] == [GOLD_PATH]


@pytest.mark.parametrize(
    "reply", [None, (GOLD[:5], len(GOLD)), (GOLD.upper(), len(GOLD))], ids=["404", "cut", "changed"]
)
def test_a_failed_download_names_the_file_and_leaves_none_of_it(server, tmp_path, reply):
    del server.files[GOLD_PATH]
    if reply:
        server.files[GOLD_PATH] = reply
    with pytest.raises(MissingDataError, match=r"Cannot download tiny\.gold\.key\.txt"):
        sets.load_set("tiny", tmp_path)
    assert [file.name for file in (tmp_path / "tiny").iterdir()] == ["tiny.data.xml"]


def test_a_local_folder_is_used_instead_and_checked(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SAN_WSD_ASSETS", str(tmp_path))
    with pytest.raises(MissingDataError, match="SAN_WSD_ASSETS"):
        sets.load_set("tiny")
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/tiny.data.xml").write_bytes(DATA)
    (tmp_path / GOLD_PATH[1:]).write_bytes(b"t bank%1:14:00::\n")
    with pytest.warns(UserWarning, match="differs from the published file"):
        assert sets.load_set("tiny").gold == {"t": ("bank%1:14:00::",)}
    assert not server.requests


def test_gold_keys_must_match_the_instances(tmp_path):
    (tmp_path / "mine.data.xml").write_bytes(DATA)
    (tmp_path / "mine.gold.key.txt").write_bytes(GOLD + b"u bank%1:17:01::\n")
    with pytest.raises(InputError, match="u is in only one"):
        sets.load_set(str(tmp_path / "mine.data.xml"))


def test_an_unknown_set_lists_the_known_ones():
    with pytest.raises(SettingError, match="senseval2, senseval3"):
        sets.load_set("senseval9")


def test_the_project_declares_the_files_that_are_downloaded(evaluation_sets):
    project = srsly.read_yaml(Path(__file__).parents[2] / "project.yml")
    declared = {asset["dest"]: (asset["url"], asset["checksum"]) for asset in project["assets"]}
    expected = {}
    for name, checksums in sets.CHECKSUMS.items():
        for suffix, checksum in zip((sets.DATA, sets.GOLD), checksums, strict=True):
            file = f"{name}/{name}{suffix}"
            data = (evaluation_sets / file).read_bytes()
            assert hashlib.sha256(data).hexdigest() == checksum
            expected[f"assets/{file}"] = (f"${{vars.source}}/{file}", hashlib.md5(data).hexdigest())
    assert declared == expected
    assert project["vars"]["source"] == sets.SOURCE
