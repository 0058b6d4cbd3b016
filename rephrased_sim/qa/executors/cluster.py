"""The workers of a Dask cluster. Its scheduler runs again whatever a lost worker held."""

import collections
import concurrent.futures
import contextlib
import functools
import gc
import hashlib
import itertools
import logging
import uuid
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import attrs
import distributed

import rephrased_sim
from rephrased_sim.basics.problems import BadInput, Failure, quoted
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.copies import FileCopies, read_content_folder
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.executors.executor import TASKS_AHEAD, Executor, Result, Task, WorkersDied

PATIENCE_SECONDS = 10.0


@attrs.frozen
class _TeamContent:
    """The content folders of one run. A worker outlives the run, so `run` tells them apart."""

    run: str
    folders: tuple[str, ...]
    copies: FileCopies = attrs.field(eq=False)


@functools.lru_cache(maxsize=4)
def _load(team: _TeamContent) -> Content:
    return load_content(map(Path, team.folders))


def _perform(team: _TeamContent, job: Callable[[Content], Result], copies: FileCopies) -> Result:
    with (team.copies | copies).in_place_of_disk():
        return job(_load(team))


@attrs.frozen
class _Job:
    """Dask looks inside tuples, lists and partials for its own tasks; this it leaves alone."""

    work: Callable[[Content, Any], Any]
    task: object

    def __call__(self, content: Content) -> Any:
        return self.work(content, self.task)


def build_digest() -> str:
    """Return a hash of the code and the shipped content that are installed here."""
    package, digest = Path(rephrased_sim.__file__).parent, hashlib.sha256()
    for path in sorted((*package.rglob("*.py"), *package.rglob("*.toml")), key=Path.as_posix):
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


class ClusterExecutor(Executor):
    def __init__(self, folders: Iterable[Path], address: str) -> None:
        super().__init__(folders)
        copies = FileCopies()
        with copies.copying():
            for folder in self.content.folders:
                read_content_folder(folder)
        names = tuple(folder.as_posix() for folder in self.content.folders)
        self._client = _connect(address)
        # As a task, it is sent once, and the scheduler can make it again if its holder is lost.
        self._team = self._client.submit(_TeamContent, uuid.uuid4().hex, names, copies)

    def map(
        self,
        work: Callable[[Content, Task], Result],
        tasks: Iterable[Task],
        read_files: Callable[[Content, Task], object] | None = None,
    ) -> Iterator[Result]:
        def submit(task: Task) -> tuple[Task, Any]:
            copies = FileCopies()
            if read_files:
                # The worker meets the same error, and it is reported in its task's turn.
                with copies.copying(), contextlib.suppress(BadInput):
                    read_files(self.content, task)
            job = _Job(work, task)
            return task, self._client.submit(_perform, self._team, job, copies, pure=False)

        waiting = map(submit, tasks)
        started = collections.deque(itertools.islice(waiting, TASKS_AHEAD))
        while started:
            # Each fetch is a round trip, so take all that are ready, or else wait for the first.
            fetched = [started.popleft()]
            while started and fetched[0][1].status == started[0][1].status == "finished":
                fetched.append(started.popleft())
            try:
                results = self._client.gather([future for _, future in fetched])
            except distributed.KilledWorker:
                message = f"several of the cluster's workers died on {fetched[0][0]}"
                raise WorkersDied(message) from None
            except concurrent.futures.CancelledError:
                raise Failure("the connection to the cluster's scheduler was lost") from None
            started.extend(itertools.islice(waiting, len(fetched)))
            yield from results

    def close(self) -> None:
        self._client.close()


def _connect(address: str) -> Any:
    place = f"--cluster {quoted(address)}"
    if not address.strip():
        raise BadInput(f"{place}: expected a scheduler's address, such as tcp://HOST:8786")
    # Dask logs its troubles with tracebacks. Those that matter are raised as well.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connect: Callable[..., Any] = distributed.Client
    # An old client that is collected while a new one starts deadlocks on Dask's own lock.
    gc.collect()
    try:
        client = connect(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"{place}: no Dask scheduler answers there: {error}") from None
    with contextlib.ExitStack() as on_error:
        on_error.callback(client.close)
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise BadInput(f"{place}: the scheduler has no worker") from None
        _require_same_build(client, place)
        on_error.pop_all()
    return client


def _require_same_build(client: Any, place: str) -> None:
    """Another build would give other results, with nothing to show for it."""
    try:
        digests = client.run(build_digest, on_error="return")
    except ImportError:
        raise BadInput(f"{place}: Rephrased is not installed on the cluster") from None
    ours = build_digest()
    # A worker that cannot be reached is being lost, and will be given no task.
    others = (worker for worker, digest in digests.items() if digest != ours)
    if worker := next((other for other in others if not isinstance(digests[other], OSError)), None):
        raise BadInput(f"{place}: the worker {worker} lacks this build of Rephrased; install it")
