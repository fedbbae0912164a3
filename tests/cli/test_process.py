"""What only a real process shows: pipes, signals, workers and the exit status."""

import json
import os
import signal
import sys
import time
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

RECORDS = "".join(
    json.dumps({"id": number, "text": f"She sat on the bank of river {number}. " * 5}) + "\n"
    for number in range(150)
)
PARALLEL = ("annotate", "-f", "jsonl", "--n-process", "2")


def start(*arguments):
    command = [sys.executable, "-m", "spacy_san_wsd", *arguments]
    # A shell's background job ignores Ctrl-C, and would hand that down.
    as_in_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), PIPE)
    return Popen(command, **pipes, text=True, start_new_session=True, preexec_fn=as_in_terminal)


def assert_no_worker_is_left(process):
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@pytest.fixture
def records(run):
    Path("in.jsonl").write_text(RECORDS)
    return "in.jsonl"


def test_two_processes_give_the_same_lines_up_to_a_bad_record(run, records):
    process = start(*PARALLEL, "--input-format", "jsonl")
    output, errors = process.communicate(RECORDS + "oops\n")
    assert output == run("annotate", records, "-f", "jsonl")
    assert process.returncode == 1
    assert "Error: stdin, line 151: not JSON" in errors
    assert "Traceback" not in errors


def test_a_closed_pipe_ends_it_quietly(records):
    with start(*PARALLEL, records) as process:
        assert json.loads(process.stdout.readline())["id"] == 0
        process.stdout.close()
        assert process.wait(60) == 0
        assert "Error" not in process.stderr.read()
    assert_no_worker_is_left(process)


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)], ids=["kill", "^C"]
)
def test_a_signal_leaves_the_old_output_and_no_worker(run, send, number):
    Path("out").write_text("old")
    with start(*PARALLEL, "--text-field", "text", "-o", "out") as process:
        process.stdin.write(RECORDS * 4)  # It stays open, so the run cannot end by itself.
        process.stdin.flush()
        deadline = time.monotonic() + 120
        while len(list(Path().iterdir())) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        send(process.pid, number)
        assert process.wait(60) == 128 + number
        assert "Traceback" not in process.stderr.read()
    assert [file.read_text() for file in Path().iterdir()] == ["old"]
    assert_no_worker_is_left(process)
