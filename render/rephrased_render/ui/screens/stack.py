"""The open screens. They share one panel on the left, and only the top one is seen."""

import math

import pygame

from rephrased_render.glyphs import Point
from rephrased_render.ui.pen import Pen
from rephrased_render.ui.screens.menu import LEFT, column_width
from rephrased_render.ui.screens.repeats import Clicks
from rephrased_render.ui.screens.screen import Screen
from rephrased_render.ui.theme import faded

_SLIDE_SECONDS = 0.3
_FADE_SECONDS = 0.2
_RIM_SHARE = 0.74
"""The rim's radius, as a share of the longer side of what it leaves open."""


class ScreenStack:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._screens: list[Screen] = []
        self._openness = 0.0
        self._changed_at = 0.0
        self._is_full = False
        """Of the screen on top, or of the last one while it fades."""
        self._clicks = Clicks()
        self.pointer: Point | None = None

    @property
    def top(self) -> Screen | None:
        return self._screens[-1] if self._screens else None

    @property
    def keeps_world_alive(self) -> bool:
        return bool(self._screens) and self._screens[0].keeps_world_alive

    @property
    def hides_world(self) -> bool:
        return bool(self.top and (self._is_full or self.top.hides_world)) and self.presence == 1

    @property
    def presence(self) -> float:
        return self._pen.motion(self._openness)

    @property
    def world_shift(self) -> float:
        return 0 if self._is_full else self._panel_width / 2 * self.presence

    @property
    def _panel_width(self) -> float:
        return LEFT + column_width(self._pen.text_scale)

    def open(self, screen: Screen, at_once: bool = False) -> None:
        self._screens.append(screen)
        self._openness = max(self._openness, at_once)
        self._changed()

    def close(self, every: bool = False) -> None:
        del self._screens[0 if every else -1 :]
        self._changed()

    def admits_click(self, point: Point) -> bool:
        """The rest of a double click is not for a screen or a row that its start brought there."""
        self.pointer, spot = point, self._pen.spot_at(point)
        target = self.top and (self.top, spot and (spot.left, spot.top))
        return not self._clicks.is_stray(self._pen.now, point, target)

    def advance(self, seconds: float) -> None:
        change = seconds / _SLIDE_SECONDS * (1 if self._screens else -1)
        self._openness = min(max(self._openness + change, 0), 1)

    def draw(self) -> None:
        pen, canvas = self._pen, self._pen.canvas
        if not self.presence:
            return
        if self.top:
            self.top.draw_backdrop()
        if self._is_full:
            ink = faded(pen.theme.ink, self.presence)
            canvas.box(-1, -1, canvas.width + 2, canvas.height + 2, ink)
        else:
            self._draw_panel()
        if self.top:
            fade = pen.motion((pen.now - self._changed_at) / _FADE_SECONDS)
            with pen.opacity(self.presence**4 * (0.3 + 0.7 * fade)):
                self.top.draw()

    def _draw_panel(self) -> None:
        pen, canvas = self._pen, self._pen.canvas
        # The rim closes in like an iris, from wide enough to be out of sight.
        edge = self._panel_width + 62
        radius = max(canvas.height * _RIM_SHARE, (canvas.width - edge) * _RIM_SHARE)
        centre = (edge + radius, canvas.height / 2)
        widest = math.hypot(centre[0], centre[1]) + 20
        pen.rim(centre, widest + (radius - widest) * self.presence, ink_side=1)

    def _changed(self) -> None:
        self._changed_at = self._pen.now
        self._pen.spots.clear()
        self._is_full = self.top.is_full if self.top else self._is_full
        # Text input stays off otherwise, so that an input method cannot swallow the walking keys.
        if self.top and self.top.is_typing:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()
