"""Tells a click or a press that only repeats the one before it, and so chooses nothing new."""

import math

from rephrased_render.controls.input_devices import Press
from rephrased_render.glyphs import Point

# A little over the half second that Windows allows a double click.
_REPEAT_SECONDS = 0.6
_HAND_SHAKE = 16


class Clicks:
    """A run of quick clicks in one place is meant for whatever the first of them hit."""

    def __init__(self) -> None:
        self._time, self._point = -math.inf, (0.0, 0.0)
        self._first_target: object = None

    def is_stray(self, time: float, point: Point, target: object) -> bool:
        """Note a click, and return whether something else has come under the pointer since."""
        if time - self._time > _REPEAT_SECONDS or math.dist(point, self._point) > _HAND_SHAKE:
            self._first_target = target
        self._time, self._point = time, point
        return target != self._first_target


class Presses:
    def __init__(self, time: float = -math.inf) -> None:
        """With a time, any press soon after that counts as a repeat of one that was not seen."""
        self._time = time
        self._last: Press | None = None

    def is_repeat(self, time: float, press: Press) -> bool:
        """Note a press, and return whether it is held, or comes hard on the heels of its like."""
        is_alike = self._last is None or self._last[:2] == press[:2]
        is_quick = time - self._time <= _REPEAT_SECONDS
        self._time, self._last = time, press
        return press.is_repeat or (is_alike and is_quick)
