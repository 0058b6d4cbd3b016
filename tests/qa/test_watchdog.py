"""The watchdog, on a clock that moves only when a test moves it."""

import threading
import types

import pytest

from rephrased_sim.qa import watchdog
from rephrased_sim.qa.watchdog import Overdue, allowing


@pytest.fixture
def take(monkeypatch):
    """Return a function that lets some seconds pass, and waits until the watchdog has seen that."""
    clock = types.SimpleNamespace(now=0, looks=0)

    def read():
        clock.looks += threading.current_thread() is not tester
        return clock.now

    def take(seconds):
        clock.now += seconds
        seen = clock.looks + 2
        while clock.looks < seen:
            pass

    tester = threading.current_thread()
    monkeypatch.setattr(watchdog, "process_time", read)
    monkeypatch.setattr(watchdog, "_SECONDS_BETWEEN_LOOKS", 0.001)
    return take


def test_an_inner_block_has_its_own_limit_and_the_outer_count_starts_again(take):
    stages = []

    def work():
        with allowing(10):
            take(9)
            with allowing(100):
                take(99)
            take(9)
            stages.append("in time")
            take(2)
            stages.append("late")

    with pytest.raises(Overdue):
        work()
    assert stages == ["in time"]
