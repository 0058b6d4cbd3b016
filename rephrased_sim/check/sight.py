"""Finds the things that the camera cannot see, as a room stands at its start.

It asks the renderer for its meshes, heights and framing, and needs no graphics card. Walls count
at their lowest, since the renderer keeps them low in front of a thing.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray
from rephrased_render.world.camera_rig import CameraRig
from rephrased_render.world.figures.glyph_places import GLYPH_RADIUS, glyph_home
from rephrased_render.world.figures.markers import STAR_HEIGHT
from rephrased_render.world.figures.posing import posture
from rephrased_render.world.modelling.parts import part_mesh
from rephrased_render.world.options import DEFAULTS
from rephrased_render.world.projection import AXES, TOWARDS_CAMERA, Point, metres, raised, shifted
from rephrased_render.world.terrain.survey import PLINTH, Survey

from rephrased_sim.basics.problems import Problem
from rephrased_sim.basics.units import Vector
from rephrased_sim.check.faults import fault
from rephrased_sim.check.levels import lenient_possibilities
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.scenes import new_scene
from rephrased_sim.engine.space.geometry import Rect, Span, around
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actor import Actor, Trigger
from rephrased_sim.engine.things.plate import WorldPlate
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import WorldRune

Floats = NDArray[np.float64]

_LEAST_SEEN = 1 / 3
_EDGE_ON = 0.2
_NARROWEST_PICTURE = (1024, 768)
_SAMPLES_ACROSS = 12
_STEP = 0.1
_SKIN = 0.06
"""What is no further than this behind a surface lies on it."""
_LOWEST_RUIN = 0.25
_FARTHEST_FRAMED_MM = 100_000
_MOST_PLACES_TRIED = 200


@attrs.frozen
class Unseen:
    id: str
    reason: str


def check_sight(stage: Stage) -> Iterator[Problem]:
    for found in unseen_things(stage):
        source = stage.actors[found.id].thing.source
        yield fault(source, f"the camera cannot see {found.id}: {found.reason}")


def unseen_things(stage: Stage) -> Iterator[Unseen]:
    """Look for each rune's glyph, object, plate and exit. Scenery only stands in the way."""
    state, level = State(new_scene(stage)), stage.level
    survey, ground = Survey(stage), lenient_possibilities(stage, frozenset()).ground
    actors = [
        stage.actors[thing.id]
        for thing in (*level.runes, *level.objects, *level.plates, *level.exits)
    ]
    outlines = _Outlines({actor.id: _triangles(state.scene, actor) for actor in actors})
    for actor in actors:
        if isinstance(actor, Receiver) and not actor.thing.enabled:
            continue
        near = ground.overlapping(around(actor.home.x, actor.home.y, _FARTHEST_FRAMED_MM))
        reason = (
            _edge_on(state.scene, actor)
            or _hidden(survey, outlines, actor, level.exits)
            or _out_of_frame(state, list(near), actor)
        )
        if reason:
            yield Unseen(actor.id, reason)


def _triangles(scene: Scene, actor: Actor) -> Floats:
    """Return what stands for a thing in the picture. A model file counts as its box."""
    if isinstance(actor, Receiver):
        held, parts = posture(scene, actor, 1, DEFAULTS), [np.zeros((0, 3))]
        for index, style in enumerate(held.now.pose.styles):
            if not style.hidden:
                placement = held.placement(index)
                long, wide, _ = np.linalg.norm(placement[:, :3], axis=0).round(3)
                parts.append(part_mesh(style.mesh, long, wide).points @ placement.T)
        return np.concatenate(parts).reshape(-1, 3, 3)
    if isinstance(actor, WorldPlate):
        west, south, east, north = (edge / 1000 for edge in actor.area)
        corners = list(itertools.product((west, east), (south, north), [actor.home.z / 1000]))
        return np.array((corners[:3], corners[1:]))
    middle, turns = _middle(actor), np.linspace(0, math.tau, 9)
    rim = [shifted(middle, *spot) for spot in GLYPH_RADIUS * np.c_[np.cos(turns), np.sin(turns)]]
    return np.array([(middle, *side) for side in itertools.pairwise(rim)])


def _middle(actor: Actor) -> Point:
    """A rune is known by its glyph, and an exit by the star over it."""
    if isinstance(actor, WorldRune):
        return glyph_home(actor, metres(actor.home))
    return raised(metres(actor.home), STAR_HEIGHT if isinstance(actor, Trigger) else 0.5)


class _Outlines:
    """Each thing's triangles in the camera's axes: right, up, and nearer."""

    def __init__(self, triangles: dict[str, Floats]) -> None:
        self.of = {id: corners @ AXES.T for id, corners in triangles.items() if len(corners)}
        self._ids = np.array(list(self.of))
        self._lows = np.array([corners.min(axis=(0, 1))[:2] for corners in self.of.values()])
        self._highs = np.array([corners.max(axis=(0, 1))[:2] for corners in self.of.values()])

    def samples(self, id: str) -> Floats:
        """Return points of its near side, spread evenly over the picture."""
        corners = self.of[id][..., :2]
        shares = (np.arange(_SAMPLES_ACROSS) + 0.5) / _SAMPLES_ACROSS
        low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        spots = low + (high - low) * np.array(list(itertools.product(shares, shares)))
        points = np.column_stack((spots, self.nearness(id, spots)))
        return points[np.isfinite(points[:, 2])]

    def over(self, points: Floats) -> list[str]:
        low, high = points[:, :2].min(axis=0), points[:, :2].max(axis=0)
        return list(map(str, self._ids[((self._lows <= high) & (low <= self._highs)).all(axis=1)]))

    def nearness(self, id: str, spots: Floats) -> Floats:
        """Return how near the camera it is at each spot of the picture, or minus infinity."""
        triangles = self.of[id]
        corners = triangles[np.newaxis, :, :, :2] - spots[:, np.newaxis, np.newaxis, :2]
        second, third = np.roll(corners, -1, axis=2), np.roll(corners, -2, axis=2)
        areas = second[..., 0] * third[..., 1] - second[..., 1] * third[..., 0]
        with np.errstate(divide="ignore", invalid="ignore"):
            weights = areas / areas.sum(axis=2, keepdims=True)
            is_inside = ((weights >= -1e-9) & (weights <= 1 + 1e-9)).all(axis=2)
            depths = np.where(is_inside, (weights * triangles[..., 2]).sum(axis=2), -np.inf)
        nearest: Floats = depths.max(axis=1)
        return nearest


def _hidden(survey: Survey, outlines: _Outlines, actor: Actor, exits: Sequence[Exit]) -> str | None:
    if actor.id not in outlines.of:
        return None
    points = outlines.samples(actor.id)
    # What is sunk below its own foot, as a platform's keel is, is not meant to show.
    points = points[(points @ AXES)[:, 2] > actor.home.z / 1000 - _SKIN]
    if not len(points):
        return None
    hiders = [_ground_before(survey, point) for point in (points @ AXES).tolist()]
    for other in outlines.over(points):
        if other not in (actor.id, *(exit.id for exit in exits)):
            for index in np.flatnonzero(outlines.nearness(other, points) > points[:, 2] + _SKIN):
                hiders[index] = hiders[index] or other
    seen = hiders.count(None) / len(hiders)
    if seen >= _LEAST_SEEN:
        return None
    hider = Counter(filter(None, hiders)).most_common(1)[0][0]
    return f"{1 - seen:.0%} of it is hidden, mostly behind {hider}"


def _ground_before(survey: Survey, point: Point) -> str | None:
    """Follow the line of sight from a point, until it is above all the ground."""
    (x, y, z), (east, north, up) = point, (TOWARDS_CAMERA * _STEP).tolist()
    while z < survey.highest + PLINTH + _LOWEST_RUIN:
        x, y, z = x + east, y + north, z + up
        column, row = round(x), round(y)
        if column > survey.tiles.width or row < 0:
            break
        top, is_wall = survey.top(column, row), survey.is_wall(column, row)
        if top is not None and z < top + _LOWEST_RUIN * is_wall - _SKIN:
            return f"the {'wall' if is_wall else 'high ground'} at {column} {row}"
    return None


def _edge_on(scene: Scene, actor: Actor) -> str | None:
    if not (isinstance(actor, Receiver) and actor.shape.device.mirror):
        return None
    turn = math.radians(posture(scene, actor, 1, DEFAULTS).now.angle / 1000)
    if abs(np.dot((math.cos(turn), math.sin(turn), 0), TOWARDS_CAMERA)) < _EDGE_ON:
        return "the mirror is seen edge on, as any is that faces 45 or 225"
    return None


def _out_of_frame(state: State, ground: list[Span], actor: Actor) -> str | None:
    """A thing in a zone must show from inside that zone, if the player can get there."""
    stage, home = state.scene.stage, actor.home
    zones = stage.zone_grid.overlapping(around(home.x, home.y, 0))
    zones = [zone for zone in zones if zone.area.holds(home.x, home.y)]
    zone = max(zones, key=lambda zone: zone.thing.priority, default=None)
    inside = _places(ground, home, zone.area) if zone else []
    middle = _middle(actor)
    for place in inside or _places(ground, home, None):
        state.scene.player.x, state.scene.player.y, state.scene.player.z = place
        state.scene.player.cell = state.scene.cell(place.x, place.y)
        follow_camera(state)
        if CameraRig(state, DEFAULTS).shot(1).lens(_NARROWEST_PICTURE).sees(middle, 0, 0):
            return None
    if zone and inside:
        return f"it is outside the frame of its zone, {zone.id}, wherever the player stands in that"
    return "it is outside the frame wherever the player can stand"


def _places(ground: list[Span], home: Vector, within: Rect | None) -> list[Vector]:
    """Return places to stand: the nearest and the corners of each piece of ground."""
    places = set[Vector]()
    for span in ground:
        if area := span.area.shared_with(within or span.area):
            corners = itertools.product((area.west, area.east), (area.south, area.north))
            for x, y in (area.nearest(home.x, home.y), *corners):
                places.add(Vector(x, y, min(max(home.z, span.low), span.high)))
    return sorted(places, key=lambda place: (math.dist(place, home), place))[:_MOST_PLACES_TRIED]
