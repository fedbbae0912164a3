import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROGRAM = """
import spacy, spacy_san_wsd

nlp = spacy.load("en_core_web_sm")
nlp.add_pipe("san_wsd")
doc = nlp("If both copies of a certain gene were knocked out, benign polyps would develop.")
print(spacy_san_wsd.__file__, doc[6]._.sense, "polyp%1" in spacy_san_wsd.render(doc))
"""


@pytest.mark.heavy
def test_an_installed_wheel_has_every_file_and_works_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "spacy_san_wsd", source / "spacy_san_wsd", ignore=ignore)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)

    def pip(*arguments):
        subprocess.run(
            [sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps"], check=True
        )

    pip("wheel", source, "--wheel-dir", tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 10_000_000
    pip("install", wheel, "--no-compile", "--target", site)

    def files(folder):
        return {path.relative_to(folder) for path in folder.glob("spacy_san_wsd/**/*.*")}

    assert files(site) == files(source)
    data = {
        "001-a.tsv",
        "word_vectors.npz",
        "word_vectors.NOTICE",
        "words.json",
        "expressions.json",
    }
    assert data <= {path.name for path in files(site)}
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], cwd=site, env={**os.environ, "PYTHONPATH": str(site)}
    )
    assert printed.decode() == f"{site}/spacy_san_wsd/__init__.py gene%1:08:00:: True\n"
