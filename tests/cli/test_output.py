import pytest

from spacy_san_wsd.cli.output import open_output, save_shards, write_text
from spacy_san_wsd.errors import InputError


def test_a_failed_run_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_stays_private_and_linked(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    write_text("new", link)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
    assert link.is_symlink()


@pytest.mark.parametrize("name", [".", "absent/out"])
def test_an_impossible_path_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="Cannot write"):
        write_text("new", tmp_path / name)


@pytest.mark.parametrize("old", [[], [b"old"]])
def test_a_failed_run_leaves_the_old_shards_and_nothing_else(tmp_path, old):
    def shards():
        yield b"new"
        raise KeyboardInterrupt

    if old:
        save_shards(old, tmp_path / "corpus")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(KeyboardInterrupt):
        save_shards(shards(), tmp_path / "corpus")
    assert sorted(tmp_path.rglob("*")) == before
    assert [file.read_bytes() for file in before if file.is_file()] == old


def test_shards_never_join_or_replace_other_files(tmp_path):
    (tmp_path / "train.spacy").write_text("mine")
    with pytest.raises(InputError, match=r"already holds train\.spacy"):
        save_shards([b"new"], tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
