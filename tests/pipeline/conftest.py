import json
import os
import subprocess
import sys

import pytest

from tests.pipeline.samples import KUBELET, PYTHON


@pytest.fixture(scope="session")
def extra_senses(tmp_path_factory):
    path = tmp_path_factory.mktemp("senses") / "senses.jsonl"
    path.write_text("\n".join(map(json.dumps, [KUBELET, PYTHON])))
    return str(path)


@pytest.fixture(scope="session")
def run_python(tmp_path_factory):
    """Runs a script in a fresh process, and returns the JSON that it prints."""

    def run(code, *arguments, **variables):
        script = tmp_path_factory.mktemp("script") / "script.py"
        script.write_text(code)
        done = subprocess.run(
            [sys.executable, script, *map(str, arguments)],
            env=os.environ | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
