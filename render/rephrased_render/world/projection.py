"""The isometric camera. It looks down from the south-east, and never turns."""

import math

import attrs
import numpy as np

from rephrased_sim.basics.units import Vector

_HALF_ROOT = math.sqrt(0.5)
PITCH = math.radians(35)
_SINE, _COSINE = math.sin(PITCH), math.cos(PITCH)

SCREEN_RIGHT = (_HALF_ROOT, _HALF_ROOT)
SCREEN_UP = (-_HALF_ROOT, _HALF_ROOT)
"""The ways along the ground, east and north, that look like right and up."""

RIGHT = np.array((*SCREEN_RIGHT, 0))
UP = np.array((*(axis * _SINE for axis in SCREEN_UP), _COSINE))
TOWARDS_CAMERA = np.cross(RIGHT, UP)
AXES = np.array((RIGHT, UP, TOWARDS_CAMERA))
"""Turns the world into view space: metres to the right, up, and towards the camera."""

SHADOW_REACH = (0.8, 0.4)
"""How far a shadow falls, east and north, for each metre of height."""
TOWARDS_SUN = np.array((-SHADOW_REACH[0], -SHADOW_REACH[1], 1))

Point = tuple[float, float, float]
"""In metres, like every length in the picture."""


def metres(vector: Vector) -> Point:
    return vector.x / 1000, vector.y / 1000, vector.z / 1000


def raised(point: Point, height: float) -> Point:
    return point[0], point[1], point[2] + height


def shifted(point: Point, right: float, up: float = 0, nearer: float = 0) -> Point:
    """Return the point moved across the screen, and towards the camera."""
    ahead = up * _SINE - nearer * _COSINE
    return (
        point[0] + (right - ahead) * _HALF_ROOT,
        point[1] + (right + ahead) * _HALF_ROOT,
        point[2] + up * _COSINE + nearer * _SINE,
    )


def on_screen(point: Point) -> tuple[float, float]:
    """Return how far right of the world's origin a point appears, and how far up."""
    x, y, z = point
    return (x + y) * _HALF_ROOT, (y - x) * _HALF_ROOT * _SINE + z * _COSINE


def mix(start: Point, end: Point, share: float) -> Point:
    return (
        start[0] + (end[0] - start[0]) * share,
        start[1] + (end[1] - start[1]) * share,
        start[2] + (end[2] - start[2]) * share,
    )


def at_height(point: Point, height: float) -> Point:
    """Return the point at that height which appears in the same place."""
    return shifted(point, 0, 0, (height - point[2]) / _SINE)


@attrs.frozen
class Lens:
    """What one frame shows."""

    centre: Point
    half_height: float
    size: tuple[int, int]

    @property
    def pixel(self) -> float:
        return 2 * self.half_height / self.size[1]

    @property
    def half_width(self) -> float:
        return self.pixel * self.size[0] / 2

    @property
    def ground_reach(self) -> float:
        """How far east or north of the centre a level floor can be in view."""
        return (self.half_width + self.half_height / _SINE) * _HALF_ROOT

    def project(self, point: Point) -> tuple[float, float]:
        (x, y), (centre_x, centre_y) = on_screen(point), on_screen(self.centre)
        width, height = self.size
        return width / 2 + (x - centre_x) / self.pixel, height / 2 - (y - centre_y) / self.pixel

    def unproject(self, x: float, y: float) -> Point:
        width, height = self.size
        return shifted(self.centre, (x - width / 2) * self.pixel, (height / 2 - y) * self.pixel)

    def sees(self, point: Point, across: float, up: float) -> bool:
        """Return whether anything within these margins of a point is in view."""
        (x, y), (centre_x, centre_y) = on_screen(point), on_screen(self.centre)
        return (
            abs(x - centre_x) < self.half_width + across
            and abs(y - centre_y) < self.half_height + up
        )
