import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from spacy_san_wsd.storage import cache
from spacy_san_wsd.storage.arrays import Ints

resource = pytest.importorskip("resource", reason="needs fork and file size limits")
processes = multiprocessing.get_context("fork")


@dataclass(frozen=True)
class Squares:
    roots: Ints
    values: Ints


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SAN_WSD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def builds(tmp_path):
    """A file with one character for each build, in any process."""
    (tmp_path / "builds").touch()
    return tmp_path / "builds"


@pytest.fixture
def load(builds):
    def load(size=1000, seconds=0):
        def build():
            with builds.open("a") as file:
                file.write("x")
            time.sleep(seconds)
            return Squares(np.arange(size), np.arange(size) ** 2)

        table = cache.cached(Squares, "squares", size, build)
        assert table.values.tolist() == [root**2 for root in range(size)]
        return table

    return load


def exit_codes(*targets):
    children = [processes.Process(target=target) for target in targets]
    for child in children:
        child.start()
    for child in children:
        child.join()
    return [child.exitcode for child in children]


def test_a_table_is_built_once_for_each_input_and_cannot_be_changed(load, builds):
    load(), load(), load(size=5)
    assert builds.read_text() == "xx"
    assert not load().values.flags.writeable


def test_two_builders_at_once_build_once(load, builds):
    assert exit_codes(*[lambda: load(seconds=0.3)] * 2) == [0, 0]
    assert builds.read_text() == "x"


def test_a_kill_while_writing_leaves_no_entry_and_no_lock(load, builds, folder):
    def die_after_the_first_file():
        cache._checksum = lambda file: os.kill(os.getpid(), signal.SIGKILL)
        load()

    assert exit_codes(die_after_the_first_file) == [-signal.SIGKILL]
    assert list(folder.glob("*.draft/*.npy"))
    load(), load()
    assert builds.read_text() == "xx"
    assert not list(folder.glob("*.draft"))


@pytest.mark.parametrize("name", ["values.npy", "checksums.json"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: b"", lambda data: data[:-3] + b"777", None],
    ids=["truncated", "empty", "changed", "deleted"],
)
def test_a_damaged_file_is_rebuilt(load, builds, name, damage):
    load()
    file = cache.entry_path("squares", 1000) / name
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    load(), load()
    assert builds.read_text() == "xx"


def test_a_full_disk_costs_only_the_cache(load, builds, folder):
    def with_room_for_half_a_file():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
        with pytest.warns(UserWarning, match="free space"):
            load()

    assert exit_codes(with_room_for_half_a_file) == [0]
    assert not list(folder.glob("*/*"))
    load(), load()
    assert builds.read_text() == "xx"


def test_a_folder_that_cannot_be_made_costs_only_the_cache(load, folder):
    folder.touch()
    with pytest.warns(UserWarning, match="SAN_WSD_CACHE"):
        load()


def test_a_read_only_cache_is_still_read(load, folder, monkeypatch):
    def as_an_ordinary_user():
        if os.geteuid() == 0:  # Root can write anywhere.
            os.seteuid(65534)
        assert len(cache.cached(Squares, "squares", 1000, pytest.fail).values) == 1000
        fresh = Squares(np.arange(2), np.arange(2))
        with pytest.warns(UserWarning, match="SAN_WSD_CACHE"):
            assert cache.cached(Squares, "squares", 2, lambda: fresh) is fresh

    load()
    folder.chmod(0o555)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SAN_WSD_CACHE", ".")
    assert exit_codes(as_an_ordinary_user) == [0]


def test_any_change_to_the_source_changes_every_key(tmp_path):
    package = Path(cache.__file__).parents[1]
    copy = shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("*.pyc"))
    program = "from spacy_san_wsd.storage.cache import entry_path; print(entry_path('table', 1))"

    def key():
        return subprocess.check_output([sys.executable, "-E", "-c", program], cwd=tmp_path)

    before = key()
    assert key() == before
    with (copy / "thesaurus" / "glosses.py").open("a") as file:
        file.write("CHANGED = True\n")
    assert key() != before
