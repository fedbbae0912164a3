import multiprocessing
import os
import time
from itertools import count

import pytest

from spacy_san_wsd.bulk.processes import map_in_processes
from spacy_san_wsd.errors import SanWsdError


def test_results_keep_their_order_and_little_is_read_ahead():
    numbers = count(-100)
    results = map_in_processes(abs, numbers, 2)
    assert [next(results) for _ in range(50)] == list(range(100, 50, -1))
    results.close()
    assert next(numbers) < -40


def test_closing_does_not_wait_for_busy_workers():
    results = map_in_processes(time.sleep, [0, 10**6, 10**6], 2)
    next(results)
    results.close()
    assert multiprocessing.active_children() == []


def test_a_workers_death_is_an_error():
    with pytest.raises(SanWsdError, match="A worker was killed"):
        list(map_in_processes(os._exit, [1], 2))


def test_a_workers_exception_comes_in_its_turn():
    results = map_in_processes(int, ["1", "x"], 2)
    assert next(results) == 1
    with pytest.raises(RuntimeError, match="invalid literal"):
        next(results)
