"""Work for the executors' tests. A worker has to import it, so it cannot live in a test module."""

import os
import time
from pathlib import Path

from rephrased_sim import BadInput


def square_slowest_first(content, number):
    time.sleep(0.2 if number == 0 else 0)
    return number * number


def refuse_three(content, number):
    if number == 3:
        raise BadInput("three is refused")
    return number


def die_once(content, task):
    """The first worker to meet number 5 leaves a mark, and dies as if it were unplugged."""
    number, mark = task
    if number == 5 and not Path(mark).exists():
        Path(mark).touch()
        os._exit(1)
    return number


def die(content, task):
    os._exit(1)


def sleep(content, seconds):
    time.sleep(seconds)
    return os.getpid()
