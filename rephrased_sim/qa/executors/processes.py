"""Local worker processes, each on a pipe of its own.

The standard pools share one queue, so a worker that dies takes the whole pool with it. Here it
takes only its own task, which goes to a new worker.
"""

import collections
import contextlib
import itertools
import multiprocessing
import multiprocessing.connection
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import attrs

from rephrased_sim.basics import pipes
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.executors.executor import TASKS_AHEAD, Executor, Result, Task, WorkersDied

_MOST_ATTEMPTS = 3


@attrs.define
class _Job:
    work: Callable[[Content, Any], object]
    task: object
    attempts: int = 0
    is_done: bool = False
    result: Any = None
    error: Exception | None = None


class _Worker:
    def __init__(self, folders: tuple[Path, ...]) -> None:
        # Windows has only spawn. Using it everywhere means that what is tested is what runs there.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, folders), daemon=True)
        self._process.start()
        far_end.close()
        self.has_greeted = False

    @property
    def signs(self) -> tuple[Any, Any]:
        """What to wait on, for its next message or its death."""
        return self.pipe, self._process.sentinel

    def give(self, job: _Job) -> None:
        with contextlib.suppress(OSError):  # A dead worker is found when its answer is due.
            self.pipe.send((job.work, job.task))

    def receive(self) -> Any:
        return pipes.receive(self.pipe, self._process)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: Any, folders: tuple[Path, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops us.
    content = None
    with contextlib.suppress(EOFError, OSError):  # The parent has gone.
        pipe.send(pipes.GREETING)
        while True:
            work, task = pipe.recv()
            try:
                content = content or load_content(folders)
                pipe.send((work(content, task), None))
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                pipe.send((None, error))


class ProcessExecutor(Executor):
    def __init__(self, folders: Iterable[Path], jobs: int) -> None:
        super().__init__(folders)
        self._most_workers = jobs
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, _Job] = {}

    def map(
        self,
        work: Callable[[Content, Task], Result],
        tasks: Iterable[Task],
        read_files: Callable[[Content, Task], object] | None = None,
    ) -> Iterator[Result]:
        waiting = (_Job(work, task) for task in tasks)
        started = collections.deque[_Job]()
        while True:
            room = min(self._most_workers - len(self._busy), TASKS_AHEAD - len(started))
            for job in itertools.islice(waiting, room):
                started.append(job)
                self._start(job)
            if started and started[0].is_done:
                job = started.popleft()
                if job.error:
                    raise job.error
                yield job.result
            elif started or not room:
                self._collect()
            else:
                return

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()
        self._idle, self._busy = [], {}

    def _start(self, job: _Job) -> None:
        worker = self._idle.pop() if self._idle else _Worker(self.content.folders)
        self._busy[worker] = job
        job.attempts += 1
        if worker.has_greeted:
            worker.give(job)

    def _collect(self) -> None:
        """Wait until a worker greets, answers or dies."""
        ready = multiprocessing.connection.wait([s for worker in self._busy for s in worker.signs])
        for worker in [busy for busy in self._busy if any(s in ready for s in busy.signs)]:
            job = self._busy[worker]
            try:
                message = worker.receive()
                if not worker.has_greeted:
                    worker.has_greeted = True
                    worker.give(job)
                    continue
                job.result, job.error = message
                self._idle.append(worker)
            except (EOFError, OSError):
                worker.stop()
                if job.attempts < _MOST_ATTEMPTS:
                    del self._busy[worker]
                    self._start(job)
                    continue
                job.error = WorkersDied(f"{job.attempts} worker processes died on {job.task}")
            del self._busy[worker]
            job.is_done = True
