"""The process that does the analysis. It is kept from job to job, so that it starts only once."""

import contextlib
import gc
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from typing import Any, NamedTuple

from rephrased_editor.analysis.examining import Job, Result, examine
from rephrased_sim.basics import pipes


class Message(NamedTuple):
    """With nothing but its job's number, it says that the job is done."""

    job: int
    doing: str | None = None
    result: Result | None = None
    crash: str | None = None


class Worker:
    """No method waits for the process: threads start it, feed it and listen to it."""

    def __init__(self) -> None:
        # Windows has only spawn. Using it everywhere means that what is tested is what runs there.
        context = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(self._far_end,), daemon=True)
        self._jobs = queue.SimpleQueue[tuple[int, Job] | None]()
        self.messages = queue.SimpleQueue[Message | None]()
        """None says that the process has ended."""
        self._started = threading.Event()
        self._feeder = threading.Thread(target=self._feed, name="analysis out", daemon=True)
        self._feeder.start()

    def submit(self, number: int, job: Job) -> None:
        """The job that is under way is given up."""
        self._jobs.put((number, job))

    def stop(self) -> None:
        self._started.wait()
        self._jobs.put(None)
        if self.process.pid:
            self.process.kill()

    def join(self) -> None:
        self._feeder.join()

    def _feed(self) -> None:
        with contextlib.suppress(OSError):
            self.process.start()
        self._started.set()
        self._far_end.close()
        if self._has_greeted():
            self._send_jobs()
        else:
            self.messages.put(None)
        self._pipe.close()
        if self.process.pid:
            self.process.join()

    def _has_greeted(self) -> bool:
        with contextlib.suppress(EOFError, OSError):
            return bool(self.process.pid and pipes.receive(self._pipe, self.process))
        return False

    def _send_jobs(self) -> None:
        listener = threading.Thread(target=self._listen, name="analysis in", daemon=True)
        listener.start()
        while job := self._jobs.get():
            if self._jobs.empty():
                with contextlib.suppress(OSError):
                    self._pipe.send(job)
        listener.join()

    def _listen(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                self.messages.put(self._pipe.recv())
        self.messages.put(None)


class _Superseded(BaseException):
    """It is no `Exception`, so that nothing on its way out can take it for an error."""


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the editor, which stops us.
    gc.set_threshold(100_000)
    jobs = queue.SimpleQueue[tuple[int, Job]]()
    threading.Thread(target=_receive, args=(pipe, jobs), daemon=True).start()
    with contextlib.suppress(ConnectionError):
        pipe.send(pipes.GREETING)
    while True:
        number, job = jobs.get()
        with contextlib.suppress(_Superseded, ConnectionError):
            _work(pipe, jobs, number, job)


def _receive(pipe: Any, jobs: queue.SimpleQueue[tuple[int, Job]]) -> None:
    with contextlib.suppress(EOFError, OSError):
        while True:
            jobs.put(pipe.recv())
    os._exit(0)  # The editor has gone, even if it was killed, and the search may have far to go.


def _work(pipe: Any, jobs: queue.SimpleQueue[Any], number: int, job: Job) -> None:
    told = None

    def pause(doing: str) -> None:
        nonlocal told
        if not jobs.empty():
            raise _Superseded
        if doing != told:
            pipe.send(Message(number, told := doing))

    try:
        pause("Loading")
        for result in examine(job, pause):
            pipe.send(Message(number, told, result))
    except Exception:
        pipe.send(Message(number, crash=traceback.format_exc()))
    else:
        pipe.send(Message(number))
