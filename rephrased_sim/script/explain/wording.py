"""Lengths and times as explanations give them."""

import math

from rephrased_sim.basics.units import Vector, format_number, format_thousandths, seconds
from rephrased_sim.engine.space.geometry import distance_squared


def distance(start: Vector, end: Vector) -> int:
    """Round up to a millimetre, so that it compares with a range just as in the engine."""
    squared = distance_squared(start, end)
    return math.isqrt(squared - 1) + 1 if squared else 0


def metres(length: int) -> str:
    return f"{format_thousandths(length)} m"


def duration(ticks: int) -> str:
    return f"{format_number(seconds(ticks))} s ({ticks}t)"


def point(position: Vector) -> str:
    return " ".join(map(format_thousandths, position if position.z else position[:2]))
