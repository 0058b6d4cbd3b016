"""Where the designer looks from: the game's own angle, or straight down."""

import math
from typing import Any

import attrs
from rephrased_render.world.projection import Lens, Point, at_height, on_screen, shifted

from rephrased_editor.rooms.pieces import Area

Pixel = tuple[float, float]

_NEAREST = 200
_FARTHEST_PLAN = 0.5
_TALLEST_PICTURE = 130
"""In metres. More than this of the isometric view is too much terrain to draw."""


@attrs.define
class Viewpoint:
    centre: tuple[float, float] = (0, 0)
    """The point at height 0 that is in the middle of the view."""
    scale: float = 40
    """Pixels to a metre."""
    is_plan: bool = False
    corner: Pixel = (0, 0)
    size: tuple[int, int] = (1, 1)

    @property
    def lens(self) -> Lens:
        return Lens((*self.centre, 0), self.size[1] / 2 / self.scale, self.size)

    def project(self, point: Any) -> Any:
        """Return a point's pixel in the window. Its x, y and z can each be an array."""
        x, y = point[0] - self.centre[0], point[1] - self.centre[1]
        right, up = (x, y) if self.is_plan else on_screen((x, y, point[2]))
        return (
            self.corner[0] + self.size[0] / 2 + right * self.scale,
            self.corner[1] + self.size[1] / 2 - up * self.scale,
        )

    def point_at(self, pixel: Pixel, height: float) -> Point:
        right = (pixel[0] - self.corner[0] - self.size[0] / 2) / self.scale
        up = (self.corner[1] + self.size[1] / 2 - pixel[1]) / self.scale
        if self.is_plan:
            return self.centre[0] + right, self.centre[1] + up, height
        return *at_height(shifted((*self.centre, 0), right, up), height)[:2], height

    def shows(self, pixel: Any, margin: float = 0) -> Any:
        x, y = pixel[0] - self.corner[0], pixel[1] - self.corner[1]
        width, height = self.size
        return (x >= -margin) & (x <= width + margin) & (y >= -margin) & (y <= height + margin)

    def hold(self, point: Point, pixel: Pixel) -> None:
        """Move, so that the point is at that pixel."""
        there = self.point_at(pixel, point[2])
        self.shift(point[0] - there[0], point[1] - there[1])

    def shift(self, east: float, north: float) -> None:
        self.centre = self.centre[0] + east, self.centre[1] + north

    def look_at(self, point: Point) -> None:
        self.hold(point, self.middle)

    @property
    def middle(self) -> Pixel:
        return self.corner[0] + self.size[0] / 2, self.corner[1] + self.size[1] / 2

    def zoom(self, factor: float, pixel: Pixel) -> None:
        held = self.point_at(pixel, 0)
        farthest = _FARTHEST_PLAN if self.is_plan else self.size[1] / _TALLEST_PICTURE
        self.scale = min(_NEAREST, max(farthest, self.scale * factor))
        self.hold(held, pixel)

    def frame(self, area: Area, low: float, high: float) -> None:
        xs, ys = zip(*map(self.project, (*area.corners(low), *area.corners(high))), strict=True)
        self.hold(self.point_at(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), 0), self.middle)
        fit = min(self.size[0] / (max(xs) - min(xs)), self.size[1] / (max(ys) - min(ys)))
        self.zoom(fit, self.middle)


def cell_of(point: Point) -> tuple[int, int]:
    return math.floor(point[0] + 0.5), math.floor(point[1] + 0.5)
