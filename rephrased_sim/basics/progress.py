"""Progress on standard error, for a person who is watching a long job."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rephrased_sim.basics.streams import is_terminal

T = TypeVar("T")

_QUIET_SECONDS = 0.3
_LOG_SECONDS = 5


def tracked(items: Iterable[T], total: int, title: str) -> Iterator[T]:
    """Yield the items. The bar shows only on a terminal, and only once the job has proved slow."""
    remaining, start = iter(items), time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if done < total and is_terminal(sys.stderr) and time.monotonic() - start > _QUIET_SECONDS:
            yield from _with_bar(remaining, done, total, title)


@contextlib.contextmanager
def status_line() -> Iterator[Callable[[object], None]]:
    """For a job of unknown length. A terminal has its line rewritten; a log gets a few."""
    is_watched = is_terminal(sys.stderr)
    pause = _QUIET_SECONDS if is_watched else _LOG_SECONDS
    due, shown = time.monotonic() + pause, ""

    def show(status: object) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + pause, str(status)
            print(shown, end=" \r" if is_watched else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown and is_watched:
            print(" " * (len(shown) + 1), end="\r", file=sys.stderr, flush=True)


def _with_bar(items: Iterator[T], done: int, total: int, title: str) -> Iterator[T]:
    # Importing these takes longer than most jobs do.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        # What is printed meanwhile goes above the bar as it is, unless it is bound for a file.
        console=Console(stderr=True, soft_wrap=True),
        redirect_stdout=is_terminal(sys.stdout),
        transient=True,
    ) as progress:
        bar = progress.add_task(title, total=total, completed=done)
        for item in items:
            yield item
            progress.advance(bar)
