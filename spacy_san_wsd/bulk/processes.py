"""`map` in worker processes that can be stopped at once.

The standard library's pools share a queue, and can hang if a worker is killed while it uses it.
Here each worker has a pipe of its own.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, TypeVar

from spacy_san_wsd.errors import SanWsdError

Item = TypeVar("Item")
Returned = TypeVar("Returned")


def map_in_processes(
    function: Callable[[Item], Returned], items: Iterable[Item], processes: int
) -> Generator[Returned, None, None]:
    """In order. Closing the generator kills the workers."""
    numbered = enumerate(items)
    busy: dict[Any, int] = {}
    done: dict[int, Returned | Exception] = {}
    wanted = 0
    with _workers(function, processes) as idle:
        while True:
            # Reading no further ahead keeps memory flat.
            while idle and len(done) <= 2 * processes and (item := next(numbered, None)):
                pipe = idle.pop()
                busy[pipe] = item[0]
                with _worker_alive():
                    pipe.send(item[1])
            if wanted in done:
                result = done.pop(wanted)
                if isinstance(result, Exception):
                    raise result
                yield result
                wanted += 1
            elif busy:
                ready: list[Any] = wait(busy)
                with _worker_alive():
                    done |= {busy.pop(pipe): pipe.recv() for pipe in ready}
                idle += ready
            else:
                return


@contextmanager
def _workers(function: Callable[[Any], Any], count: int) -> Iterator[list[Any]]:
    """A pipe to each."""
    workers, pipes = [], []
    try:
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            worker = multiprocessing.Process(target=_serve, args=(function, theirs), daemon=True)
            worker.start()
            workers.append(worker)
            pipes.append(ours)
            theirs.close()  # So that a worker's death ends its pipe.
        yield pipes
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()


@contextmanager
def _worker_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise SanWsdError(
            "A worker was killed, perhaps for want of memory. Try a lower --n-process."
        ) from None


def _serve(function: Callable[[Any], Any], pipe: Any) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, daemon=True).start()
    while True:
        item = pipe.recv()
        try:
            result = function(item)
        except SanWsdError as error:
            result = error
        except Exception:  # Pickling would lose its traceback.
            result = RuntimeError(f"A worker failed:\n{traceback.format_exc()}")
        pipe.send(result)


def _follow_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)
