"""Lines, rings and labels over the view. Places are in the room, and widths are in points."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui
from numpy.typing import NDArray
from rephrased_render.ui.theme import Colour
from rephrased_render.world.projection import Point

from rephrased_editor.rooms.pieces import Area
from rephrased_editor.rooms.view.viewpoint import Pixel, Viewpoint
from rephrased_editor.window import style
from rephrased_editor.window.style import packed
from rephrased_editor.window.widgets import em, scaled

Segments = NDArray[np.float64]
"""Each row is two points."""

HANDLE_EMS = 0.3
_RING = np.linspace(0, math.tau, 64, endpoint=False)
_MOST_SEGMENTS = 4000
_NUDGES = (0, 1, -1, 2, -2, 3)
_MOST_NUDGED = 80


class Tag(NamedTuple):
    """A label that stands for a thing or a reaction, and can be clicked."""

    id: str
    middle: Pixel
    half_size: Pixel

    def overlaps(self, middle: Pixel, half_size: Pixel = (0, 0)) -> bool:
        return (
            abs(middle[0] - self.middle[0]) < half_size[0] + self.half_size[0]
            and abs(middle[1] - self.middle[1]) < half_size[1] + self.half_size[1]
        )


class Ink:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint, self.list = viewpoint, imgui.get_window_draw_list()
        self.tags: list[Tag] = []

    def line(
        self, points: Iterable[Point], colour: Colour, width: float = 2, *, closed: bool = False
    ) -> None:
        self.stroke([self.viewpoint.project(point) for point in points], colour, width, closed)

    def stroke(
        self, pixels: Sequence[Pixel], colour: Colour, width: float = 2, closed: bool = False
    ) -> None:
        """It has a dark edge, so that it shows on pale stone too."""
        flags = imgui.ImDrawFlags_.closed if closed else 0
        edge = packed(style.BACKDROP, 0.4 * colour[3])
        self.list.add_polyline(list(pixels), edge, thickness=scaled(width + 2), flags=flags)
        self.list.add_polyline(list(pixels), packed(colour), thickness=scaled(width), flags=flags)

    def segments(self, segments: Segments, colour: Colour, width: float = 1) -> None:
        (x, y), (wide, high) = self.viewpoint.corner, self.viewpoint.size
        xs, ys = self.viewpoint.project(segments.transpose(2, 0, 1))
        is_seen = (
            (xs.max(1) > x) & (xs.min(1) < x + wide) & (ys.max(1) > y) & (ys.min(1) < y + high)
        )
        ends, paint = np.dstack((xs, ys))[is_seen][:_MOST_SEGMENTS], packed(colour)
        for start, end in ends.tolist():
            self.list.add_line(start, end, paint, scaled(width))

    def patch(self, area: Area, z: float, colour: Colour) -> None:
        corners = [self.viewpoint.project(corner) for corner in area.corners(z)]
        self.list.add_convex_poly_filled(corners[::-1], packed(colour))

    def outline(self, area: Area, z: float, colour: Colour, width: float = 2) -> None:
        self.line(area.corners(z), colour, width, closed=True)

    def box(self, area: Area, bottom: float, top: float, colour: Colour) -> None:
        self.outline(area, top, colour, 1)
        if not self.viewpoint.is_plan:
            self.outline(area, bottom, colour, 1)
            for upright in zip(area.corners(bottom), area.corners(top), strict=True):
                self.line(upright, colour, 1)

    def ring(self, centre: Point, radius: float, colour: Colour, width: float = 1.5) -> None:
        x, y, z = centre
        if self.viewpoint.shows(self.viewpoint.project(centre), radius * self.viewpoint.scale):
            points = x + radius * np.cos(_RING), y + radius * np.sin(_RING), z
            pixels = np.column_stack(self.viewpoint.project(points)).tolist()
            self.stroke(pixels, colour, width, closed=True)

    def arrow(self, start: Pixel, end: Pixel, colour: Colour, width: float = 2) -> None:
        self.stroke([start, end], colour, width)
        back = math.atan2(start[1] - end[1], start[0] - end[0])
        left, right = (
            (end[0] + em(0.5) * math.cos(back + side), end[1] + em(0.5) * math.sin(back + side))
            for side in (-0.5, 0.5)
        )
        self.stroke([left, end, right], colour, width)

    def handle(self, point: Point, colour: Colour, *, is_hollow: bool = False) -> None:
        pixel = self.viewpoint.project(point)
        self.list.add_circle_filled(pixel, em(HANDLE_EMS) + 1.5, packed(style.BACKDROP))
        if is_hollow:
            self.text(pixel, "+", colour)
            self.list.add_circle(pixel, em(HANDLE_EMS) + 1, packed(colour))
        else:
            self.list.add_circle_filled(pixel, em(HANDLE_EMS), packed(colour))

    def text(self, pixel: Pixel, text: str, colour: Colour) -> None:
        wide, high = imgui.calc_text_size(text)
        corner = round(pixel[0] - wide / 2), round(pixel[1] - high / 2)
        self.list.add_text(corner, packed(colour), text)

    def tag(self, pixel: Pixel, text: str, colour: Colour, id: str) -> None:
        """It steps aside for the tags before it."""
        wide, high = imgui.calc_text_size(text)
        half, others = (wide / 2 + 4, high / 2), self.tags[:_MOST_NUDGED]
        places = ((pixel[0], pixel[1] + (high + 1) * lines) for lines in _NUDGES)
        free = (place for place in places if not any(tag.overlaps(place, half) for tag in others))
        middle = next(free, pixel)
        if self.viewpoint.shows(middle, wide):
            self.tags.append(Tag(id, middle, half))
            self.label(middle, text, colour)

    def label(self, pixel: Pixel, text: str, colour: Colour = style.TEXT) -> None:
        (x, y), (wide, high) = pixel, imgui.calc_text_size(text)
        low, top = (x - wide / 2 - 4, y - high / 2), (x + wide / 2 + 4, y + high / 2)
        self.list.add_rect_filled(low, top, packed(style.BACKDROP, 0.8), 4)
        self.text(pixel, text, colour)
