"""People write metres, seconds and degrees; the simulation counts in whole numbers."""

import re
from fractions import Fraction
from typing import NamedTuple, NewType

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, quoted

TICKS_PER_SECOND = 60
TILE_MM = 1000
ANGLE_STEP = 45_000
FULL_TURN = 360_000

Coordinate = NewType("Coordinate", int)
"""Millimetres along an axis."""
Length = NewType("Length", int)
"""Millimetres, never negative."""
Ticks = NewType("Ticks", int)
Angle = NewType("Angle", int)
"""Thousandths of a degree, anticlockwise from east."""
AngleStep = NewType("AngleStep", int)
"""An angle on a 45 degree step."""
Factor = NewType("Factor", int)
"""Thousandths."""

Value = bool | int | float | str | None
"""What a query or an event's field holds. Its numbers are in metres, seconds and degrees."""


class Vector(NamedTuple):
    """Three authored numbers, in thousandths: a position, an offset, a rotation or a scale."""

    x: int = 0
    y: int = 0
    z: int = 0

    def towards(self, goal: "Vector", part: int, whole: int) -> "Vector":
        if self == goal:
            return goal
        (x, y, z), (to_x, to_y, to_z) = self, goal
        return Vector(
            between(x, to_x, part, whole),
            between(y, to_y, part, whole),
            between(z, to_z, part, whole),
        )


class Size(NamedTuple):
    """An extent on the ground in millimetres, east to west and north to south."""

    x: int
    y: int


_DECIMAL = r"(?:\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})"
_NUMBER = re.compile(rf"[+-]?{_DECIMAL}", re.ASCII)
_DURATION = re.compile(rf"({_DECIMAL})(s|ms|t)", re.ASCII | re.IGNORECASE)
_PER_SECOND = {"s": 1, "ms": 1000, "t": TICKS_PER_SECOND}


def parse_number(text: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise BadInput(f"expected a number such as 4 or -2.5, found {quoted(text)}")
    return float(text)


def within(number: float, limit: int, unit: str = "") -> float:
    if not -limit <= number <= limit:  # Written this way round to refuse NaN too.
        raise BadInput(f"{quoted(number)} is beyond the limit of {limit}{unit}")
    return number


def millimetres(metres: float) -> Coordinate:
    return Coordinate(round(within(metres, limits.LENGTH_METRES, " m") * 1000))


def ticks(seconds: float | Fraction) -> Ticks:
    """Round to the nearest tick; a time that is not zero lasts at least one."""
    if within(float(seconds), limits.DURATION_SECONDS, " s") < 0:
        raise BadInput(f"a duration cannot be negative, found {seconds}")
    return Ticks(max(round(seconds * TICKS_PER_SECOND), int(seconds > 0)))


def parse_duration(text: str) -> Ticks:
    match = _DURATION.fullmatch(text)
    if not match:
        raise BadInput(f"expected a duration such as 2s, 250ms or 30t, found {quoted(text)}")
    amount, unit = Fraction(match[1]), match[2].lower()
    if unit == "t" and amount.denominator != 1:
        raise BadInput(f"ticks are whole numbers, found {quoted(text)}")
    return ticks(amount / _PER_SECOND[unit])


def seconds(duration: int) -> float:
    return round(duration / TICKS_PER_SECOND, 3)


def format_number(number: float) -> str:
    return f"{number:.3f}".rstrip("0").rstrip(".")


def format_value(value: Value) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else format_number(value)


def format_thousandths(amount: int) -> str:
    """Print millimetres as metres, or an angle as degrees."""
    return format_number(amount / 1000)


def share(amount: int, part: int, whole: int) -> int:
    """Return `amount * part / whole`, rounded to the nearest whole number."""
    return (2 * amount * part + whole) // (2 * whole)


def between(start: int, end: int, part: int, whole: int) -> int:
    return start if start == end else start + share(end - start, part, whole)
