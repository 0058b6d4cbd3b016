"""Merges placed meshes into vertex arrays.

Neither the camera nor the sun ever turns, so hidden faces, outlines and the faces that cast shadows
are all found here, once, and not by the graphics card in every frame.
"""

import enum
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.modelling.mesh import Mesh
from rephrased_render.world.palette import Colour
from rephrased_render.world.projection import AXES, TOWARDS_CAMERA, TOWARDS_SUN, Point

Floats = NDArray[np.float32]
Placement = Sequence[float]
"""The twelve numbers of a 3 by 4 matrix, row by row."""

_EYE_AND_SUN = np.array((TOWARDS_CAMERA, TOWARDS_SUN), np.float32).T
_SCREEN = AXES[:2].T.astype(np.float32)
_LINE_ENDS = np.array((0, 0, 1, 1, 0, 1))
_LINE_SIDES = np.array((-1, 1, -1, -1, 1, 1), np.float32)
_NEXT, _AFTER_NEXT = np.array((1, 2, 0)), np.array((2, 0, 1))
CREASE_INK = 0.5


class Pattern(enum.IntEnum):
    """What the shaders draw on a face. They have each name as a constant."""

    PLAIN = 0
    MASONRY = 1
    PLANKS = 2
    PAVING = 3
    MOSAIC = 4
    CRACKS = 5
    GLINTS = 6
    RIPPLES = 7
    SCUM = 8
    GLOW = 9
    FIRST_TEXTURE = 10
    """Each texture of the theme has a number, from this one up."""


class Paint(NamedTuple):
    colour: Colour
    pattern: int = Pattern.PLAIN
    sway: float = 0
    """How far the wind moves the top of the mesh."""
    foot: float = 0
    """How much darker its bottom is than its top."""


class Geometry(NamedTuple):
    faces: Floats
    """For each vertex: position and sway, colour and pattern, normal, and place in the pattern."""
    lines: Floats
    """For each vertex: position and sway, colour and strength, way out on screen, and side."""
    casters: Floats

    def without_lines_under(self, ink: float) -> "Geometry":
        lines = self.lines.reshape(-1, 6, 11)
        lengths = np.linalg.norm(lines[:, 2, :3] - lines[:, 0, :3], axis=1)
        return self._replace(lines=lines[lengths * lines[:, 0, 7] ** 2 >= ink].reshape(-1, 11))


EMPTY = Geometry(*(np.zeros((0, width), np.float32) for width in (14, 11, 3)))


def place(at: Point, size: Point = (1, 1, 1), degrees: float = 0) -> Placement:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    (x, y, z), (long, wide, high) = at, size
    return (long * cosine, -wide * sine, 0, x, long * sine, wide * cosine, 0, y, 0, 0, high, z)


def merged(geometries: Sequence[Geometry]) -> Geometry:
    return Geometry(*(np.concatenate(arrays) for arrays in zip(EMPTY, *geometries, strict=True)))


class Batch:
    def __init__(self, *, is_rooted: bool = True) -> None:
        """Patterns run on from mesh to mesh if it is rooted, and else move with each mesh."""
        self._is_rooted = is_rooted
        self._placed: dict[Mesh, list[float]] = {}
        self._rules: list[float] = []

    def add(self, mesh: Mesh, placement: Placement, *paints: Paint) -> None:
        """Slots for which there is no paint take the last one."""
        numbers = self._placed.setdefault(mesh, [])
        numbers += placement
        for slot in range(mesh.slot_count):
            colour, pattern, sway, foot = paints[min(slot, len(paints) - 1)]
            numbers += (sway, *colour, pattern, foot)

    def rule(self, start: Point, end: Point, colour: Colour, strength: float = 1) -> None:
        """Ink a line that is no mesh's edge."""
        self._rules += (*start, 0, *colour, strength, *end, 0, *colour, strength)

    def build(self) -> Geometry:
        if not self._placed:
            return EMPTY
        groups, edge_groups, ink_groups, cast_groups, first = [], [], [], [], 0
        for mesh, numbers in self._placed.items():
            group = self._vertices(mesh, numbers)
            copies, each = group.shape[:2]
            starts = first + each * np.arange(copies)
            groups.append(group.reshape(-1, 14))
            edge_groups.append((mesh.edges + starts[:, None, None]).reshape(-1, 2))
            ink_groups += [np.where(mesh.creases, mesh.ink, -mesh.ink)] * copies
            cast_groups.append(np.full(copies * each // 3, mesh.casts_shadow))
            first += copies * each
        vertices, edges, inks = map(np.concatenate, (groups, edge_groups, ink_groups))
        triangles = vertices.reshape(-1, 3, 14)

        one, other = (triangles[:, corner, :3] - triangles[:, 0, :3] for corner in (1, 2))
        normals = one[:, _NEXT] * other[:, _AFTER_NEXT] - one[:, _AFTER_NEXT] * other[:, _NEXT]
        normals /= np.sqrt((normals * normals).sum(axis=1, keepdims=True)) + 1e-12
        triangles[:, :, 8:11] = normals[:, None]
        is_seen, is_sunlit = (normals @ _EYE_AND_SUN > 1e-4).T

        near, far = is_seen[edges // 3].T
        strengths = np.where(near != far, np.abs(inks), near * inks * CREASE_INK)
        ends = vertices[edges[strengths > 0], :8]
        ends[:, :, 7] = strengths[strengths > 0, None]
        return Geometry(
            triangles[is_seen].reshape(-1, 14),
            ribbons(np.concatenate((ends, np.array(self._rules, np.float32).reshape(-1, 2, 8)))),
            triangles[is_sunlit & np.concatenate(cast_groups), :, :3].reshape(-1, 3),
        )

    def _vertices(self, mesh: Mesh, numbers: list[float]) -> Floats:
        table = np.array(numbers, np.float32).reshape(-1, 12 + 6 * mesh.slot_count)
        matrices = table[:, :12].reshape(-1, 3, 4)
        paints = table[:, 12:].reshape(len(table), -1, 6)[:, mesh.slots]
        heights = mesh.points[:, 2]
        vertices = np.empty((len(table), len(heights), 14), np.float32)
        vertices[..., :3] = vertices[..., 11:] = mesh.points @ matrices.transpose(0, 2, 1)
        vertices[..., 3:8] = paints[..., :5]
        vertices[..., 3] *= heights
        vertices[..., 4:7] *= (1 - paints[..., 5] * (1 - heights))[..., None]
        if not self._is_rooted:
            vertices[..., 11:] -= matrices[:, None, :, 3]
        return vertices


def ribbons(ends: Floats) -> Floats:
    """Make each line two triangles, which the shader widens to a few pixels."""
    along = (ends[:, 1, :3] - ends[:, 0, :3]) @ _SCREEN
    along /= np.sqrt((along * along).sum(axis=1, keepdims=True)) + 1e-9
    rows = np.empty((len(ends), 6, 11), np.float32)
    rows[..., :8] = ends[:, _LINE_ENDS]
    rows[..., 8] = -along[:, 1:] * _LINE_SIDES
    rows[..., 9] = along[:, :1] * _LINE_SIDES
    rows[..., 10] = _LINE_SIDES
    return rows.reshape(-1, 11)
