"""Marking many answers on several cores, with the marks that one core would give.

Each worker is a fresh interpreter that is sent the finished keys. A fork is not safe beside Z3's
threads, and `multiprocessing` would run the caller's script again. The first process marks too,
and takes back what a worker leaves undone, so a worker that fails costs only time.
"""

import io
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from ...results.marking.grades import Mark
from ..sheets.keys import Key
from ..sheets.keys.dimensions import Dimensions
from .marks import mark_answer

_MOST = 8  # processes, unless more are asked for
_SAMPLE, _WORTH = 0.3, 1.5  # seconds: of marking, which must promise so much more of it
_BATCH = 32
# The typed logic compares its expressions and theorems by identity, which a copy does not keep.
_LOCAL = ("shatterproof.kernel.typed", "shatterproof.proofs", "shatterproof.library")
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import serve; serve()"
)


class Task(NamedTuple):
    key: Key
    answer: str


class _Outcome(NamedTuple):
    mark: Mark
    crowded: bool  # it waited so long for a core that this may have cut a search short


def cores() -> int:
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(_MOST, len(allowed) if allowed else os.cpu_count() or 1)


def mark_all(
    tasks: Sequence[Task],
    hint: int,
    timeout: float,
    jobs: int | None,
    marked: dict[Task, Mark],
    report: Callable[[], None],
) -> None:
    """Fills `marked` as it goes. Without `jobs`, workers start once the work looks worth it."""
    pool, start, started = _Pool(tasks, hint, timeout, marked), time.process_time(), False

    def is_worth_it() -> bool:
        spent = time.process_time() - start
        return spent > _SAMPLE and spent * len(pool.waiting) > _WORTH * max(len(marked), 1)

    try:
        # The last round takes what workers still hold, which is no slower than waiting for them.
        for task in chain(_drained(pool.waiting.popleft), tasks):
            report()
            if not started and (jobs or is_worth_it()):
                started = True
                pool.start(min((jobs or cores()) - 1, len(pool.waiting)))
            if task not in marked:
                pool.keep(task, _timed(task, hint, timeout))
    finally:
        pool.stop()
    for task in pool.crowded:
        marked[task] = mark_answer(*task, hint, timeout)


def _drained(pop: Callable[[], Task]) -> Iterator[Task]:
    with suppress(IndexError):
        while True:
            yield pop()


def _timed(task: Task, hint: int, timeout: float) -> _Outcome:
    start, used = time.monotonic(), time.process_time()
    mark = mark_answer(*task, hint, timeout)
    elapsed, used = time.monotonic() - start, time.process_time() - used
    return _Outcome(mark, elapsed > timeout / 10 and used < 0.8 * elapsed)


class _Pool:
    """Workers take answers from the end of `waiting`, and the first process from its start."""

    def __init__(
        self, tasks: Sequence[Task], hint: int, timeout: float, marked: dict[Task, Mark]
    ) -> None:
        self.hint, self.timeout, self.marked = hint, timeout, marked
        self.waiting = deque(tasks)
        self.crowded: set[Task] = set()  # to be marked again, alone
        self._workers: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []

    def start(self, count: int) -> None:
        if count < 1 or not sys.executable:
            return
        keys = dict.fromkeys(one.key for one in self.waiting)
        packed = {id(key): data for key in keys if (data := _packed(key))}
        tasks = sorted(_drained(self.waiting.popleft), key=lambda one: id(one.key) in packed)
        self.waiting.extend(tasks)
        with suppress(OSError, RuntimeError):  # no more processes or threads; a browser has none
            for _ in range(count if packed else 0):
                # Apart from the terminal, so that Ctrl-C comes only here.
                process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _START],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
                feeder = threading.Thread(target=self._feed, args=(process, packed), daemon=True)
                self._workers.append((process, feeder))
                feeder.start()

    def stop(self) -> None:
        for process, _ in self._workers:
            process.kill()
        for process, feeder in self._workers:
            if feeder.is_alive():
                feeder.join()
            with suppress(OSError), process:  # closes the pipes, and waits
                pass

    def keep(self, task: Task, outcome: _Outcome) -> None:
        if outcome.crowded and self._workers:
            self.crowded.add(task)
        self.marked[task] = outcome.mark

    def _feed(self, process: "subprocess.Popen[bytes]", keys: dict[int, bytes]) -> None:
        assert process.stdin
        assert process.stdout
        with suppress(Exception):  # however it ends, the first process does the rest
            _send(process.stdin, sys.path)
            _send(process.stdin, (keys, self.hint, self.timeout))
            pickle.load(process.stdout)  # it is ready
            while batch := [one for one in self._batch() if id(one.key) in keys]:
                _send(process.stdin, [(id(one.key), one.answer) for one in batch])
                for task, outcome in zip(batch, pickle.load(process.stdout), strict=True):
                    self.keep(task, outcome)

    def _batch(self) -> Iterator[Task]:
        """Smaller towards the end, so that all finish together."""
        size = min(_BATCH, 1 + len(self.waiting) // (4 * len(self._workers) + 4))
        return islice(_drained(self.waiting.pop), size)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


class _Packer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if type(value).__module__.startswith(_LOCAL):
            raise pickle.PicklingError
        if isinstance(value, Dimensions):  # a key holds its own, and needs no other's
            return Dimensions, ()
        return NotImplemented


def _packed(key: Key) -> bytes | None:
    """None for a key that cannot be copied."""
    try:
        _Packer(data := io.BytesIO()).dump(key)
    except Exception:
        return None
    return data.getvalue()


def serve() -> None:
    """A worker. It ends when its input does, so it cannot outlive the first process by much."""
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints is no reply
    packed, hint, timeout = pickle.load(requests)
    keys = {name: pickle.loads(data) for name, data in packed.items()}
    _send(replies, None)
    while True:
        batch = pickle.load(requests)
        _send(replies, [_timed(Task(keys[name], answer), hint, timeout) for name, answer in batch])
