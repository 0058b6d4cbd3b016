"""The interface, and its simplest form: all the work in this process."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Self, TypeVar

from rephrased_sim.basics.problems import Failure
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content

Task = TypeVar("Task")
Result = TypeVar("Result")

# How far workers may run ahead of the result that is due next. It bounds the memory in use.
TASKS_AHEAD = 1000


class WorkersDied(Failure):
    """Each worker that was given the task that is due next has died."""


class Executor:
    def __init__(self, folders: Iterable[Path]) -> None:
        self.content = load_content(folders)

    def map(
        self,
        work: Callable[[Content, Task], Result],
        tasks: Iterable[Task],
        read_files: Callable[[Content, Task], object] | None = None,
    ) -> Iterator[Result]:
        """Yield `work(content, task)` for each task, in order, or raise what it raised.

        `work`, tasks and results can be pickled, and a result depends on its task alone: the
        task of a lost worker is run again by another.

        `read_files` reads the files that a task needs beyond the content folders. Where workers
        do not share this disk, it is called here, and what it read travels with the task.
        """
        return (work(self.content, task) for task in tasks)

    def close(self) -> None:
        """Give up any work that is left."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
