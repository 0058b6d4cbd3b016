"""Turns the time between frames into whole ticks."""

from rephrased_sim.basics.units import TICKS_PER_SECOND

MOST_TICKS_A_FRAME = 15
"""A quarter of a second, so that the world keeps its pace down to four frames a second."""


class TickClock:
    def __init__(self) -> None:
        self.fraction = 0.0
        """How far the picture is from the tick before the latest one to the latest."""

    def due(self, seconds: float, speed_percent: int = 100) -> int:
        """After a stall the rest is dropped, so the world never races to catch up."""
        # The nudge keeps frames of exactly one tick from falling short through rounding.
        owed = self.fraction + seconds * TICKS_PER_SECOND * speed_percent / 100 + 1e-9
        ticks, self.fraction = divmod(owed, 1)
        return min(int(ticks), MOST_TICKS_A_FRAME)
