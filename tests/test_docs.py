"""Runs every python block of the README and the docs. A page's blocks share a namespace."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
HEAVY = re.compile(r"pyspark|san_encoder")


def pages():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        if blocks := BLOCK.findall(page.read_text("utf-8")):
            marks = [pytest.mark.heavy] if HEAVY.search("".join(blocks)) else []
            yield pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(pages()))
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    """Where a ```text block comes straight after an example, the example must print it."""
    monkeypatch.chdir(tmp_path)
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        # Blank lines in front make a traceback give the page's own line numbers.
        code = "\n" * text.count("\n", 0, block.start(1)) + block[1]
        exec(compile(code, str(page), "exec"), vars(module))
        printed = capsys.readouterr().out
        if shown := re.match(r"\s*```text\n(.*?)```", text[block.end() :], re.DOTALL):
            assert printed.split() == shown[1].split()
