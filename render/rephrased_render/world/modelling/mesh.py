"""A mesh is solids made of flat faces. By custom it fills a unit cube that stands on the origin."""

import itertools
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rephrased_render.world.projection import Point

Outline = Sequence[tuple[float, float]]

CREASE = math.cos(math.radians(52))


class Face(NamedTuple):
    corners: tuple[Point, ...]
    """Anticlockwise from outside. The first sees all the others."""
    slot: int = 0
    """Which of the mesh's paints it takes."""


Solid = list[Face]


class Mesh:
    """Triangles, and each edge that may be inked, with the triangles on its two sides."""

    def __init__(self, *solids: Solid, ink: float = 1, casts_shadow: bool = True) -> None:
        self.ink, self.casts_shadow = ink, casts_shadow
        triangles: list[tuple[Point, Point, Point]] = []
        slots: list[int] = []
        edges: list[tuple[int, int]] = []
        for solid in solids:
            unpaired: dict[tuple[Point, Point], int] = {}
            for corners, slot in solid:
                first, *others = dict.fromkeys(_rounded(corner) for corner in corners)
                for second, third in itertools.pairwise(others):
                    sides = ((first, second), (second, third), (third, first))
                    for corner, (start, end) in enumerate(sides, 3 * len(triangles)):
                        if (twin := unpaired.pop((end, start), None)) is None:
                            unpaired[start, end] = corner
                        elif ink:
                            edges.append((corner, twin))
                    triangles.append((first, second, third))
                    slots.append(slot)
        points = np.array(triangles, np.float32).reshape(-1, 3, 3)
        self.points = np.insert(points.reshape(-1, 3), 3, 1, axis=1)
        self.slots = np.repeat(np.array(slots, np.intp), 3)
        self.slot_count = max(slots, default=0) + 1

        pairs = np.array(edges, np.intp).reshape(-1, 2)
        normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        bends = (normals[pairs[:, 0] // 3] * normals[pairs[:, 1] // 3]).sum(axis=1)
        self.edges = pairs[bends < 0.9999]
        """The two corners that start an edge, one in each of its triangles."""
        self.creases = bends[bends < 0.9999] < CREASE


def _rounded(point: Point) -> Point:
    return round(point[0], 5), round(point[1], 5), round(point[2], 5)


def loft(rings: Sequence[Sequence[Point]], slot: int = 0, top: int | None = None) -> Solid:
    """Join rings, each anticlockwise as seen from the next, and cap both ends."""
    faces = [Face((rings[0][0], *rings[0][:0:-1]), slot)]
    for lower, upper in itertools.pairwise(rings):
        faces += (
            Face((lower[index - 1], lower[index], upper[index], upper[index - 1]), slot)
            for index in range(len(lower))
        )
    return [*faces, Face(tuple(rings[-1]), slot if top is None else top)]


def circle(radius: float, sides: int) -> list[tuple[float, float]]:
    angles = (math.tau * (side + 0.5) / sides for side in range(sides))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def lathe(profile: Outline, sides: int = 12, slot: int = 0, top: int | None = None) -> Solid:
    """Spin a profile of radii and heights about the vertical."""
    return loft([[(x, y, z) for x, y in circle(radius, sides)] for radius, z in profile], slot, top)


def tiers(profile: Outline, slot: int = 0) -> Solid:
    """Stack squares, from a profile of half widths and heights."""
    return lathe([(half * math.sqrt(2), z) for half, z in profile], 4, slot)


def block(at: Point = (0, 0, 0), size: Point = (1, 1, 1), slot: int = 0) -> Solid:
    return moved(tiers(((0.5, 0), (0.5, 1)), slot), at, size)


def plate(outline: Outline, back: float = -0.5, front: float = 0.5, slot: int = 0) -> Solid:
    """Give thickness to an outline of y and z that runs anticlockwise as seen from the east."""
    return loft([[(x, y, z) for y, z in outline] for x in (back, front)], slot)


def slab(outline: Outline, bottom: float = 0, top: float = 1, slot: int = 0) -> Solid:
    return loft([[(x, y, z) for x, y in outline] for z in (bottom, top)], slot)


def hoop(radius: float, thickness: float, sides: int = 20, slot: int = 0) -> Solid:
    """Return a ring that faces east, about the origin."""
    inner, outer = circle(radius - thickness, sides), circle(radius, sides)
    rings = ((inner, -0.5), (outer, -0.5), (outer, 0.5), (inner, 0.5), (inner, -0.5))
    return loft([[(x, y, z) for y, z in ring] for ring, x in rings], slot)[1:-1]


def lump(
    seed: int, profile: Outline, sides: int = 7, rough: float = 0.14, top: int | None = None
) -> Solid:
    """Return a lathed shape made uneven, as a rock or a bush is. Its two ends stay level."""
    dice, rings = random.Random(seed), []
    swell = [1 + dice.uniform(-rough, rough) for _ in range(sides)]
    for index, (radius, z) in enumerate(profile):
        wobble = rough / 2 if 0 < index < len(profile) - 1 else 0
        ring = []
        for (x, y), out in zip(circle(radius, sides), swell, strict=True):
            out += dice.uniform(-rough, rough) / 2
            ring.append((x * out, y * out, z + dice.uniform(-wobble, wobble)))
        rings.append(ring)
    return loft(rings, top=top)


def moved(
    solid: Solid,
    at: Point = (0, 0, 0),
    size: Point = (1, 1, 1),
    degrees: float = 0,
    lean: tuple[float, float] = (0, 0),
    slot: int | None = None,
) -> Solid:
    """Scale a solid, shear it by `lean` for each unit of height, turn it, and put it somewhere."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def move(x: float, y: float, z: float) -> Point:
        x, y, z = x * size[0] + lean[0] * z, y * size[1] + lean[1] * z, z * size[2]
        return at[0] + x * cosine - y * sine, at[1] + x * sine + y * cosine, at[2] + z

    return [
        Face(tuple(move(*corner) for corner in face.corners), face.slot if slot is None else slot)
        for face in solid
    ]


def ball(sides: int = 12, slot: int = 0) -> Solid:
    angles = [math.pi * step / (sides // 2) for step in range(sides // 2 + 1)]
    return lathe(
        [(math.sin(angle) / 2, (1 - math.cos(angle)) / 2) for angle in angles], sides, slot
    )
