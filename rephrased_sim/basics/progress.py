"""A progress bar on standard error, for a person who is watching a long job."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_QUIET_SECONDS = 0.3


def tracked(items: Iterable[T], total: int, title: str) -> Iterator[T]:
    """Yield the items. The bar shows only on a terminal, and only once the job has proved slow."""
    remaining, start = iter(items), time.monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if done < total and sys.stderr.isatty() and time.monotonic() - start > _QUIET_SECONDS:
            yield from _with_bar(remaining, done, total, title)


def _with_bar(items: Iterator[T], done: int, total: int, title: str) -> Iterator[T]:
    # Importing these takes longer than most jobs do.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        # What is printed meanwhile goes above the bar as it is, unless it is bound for a file.
        console=Console(stderr=True, soft_wrap=True),
        redirect_stdout=sys.stdout.isatty(),
        transient=True,
    ) as progress:
        bar = progress.add_task(title, total=total, completed=done)
        for item in items:
            yield item
            progress.advance(bar)
