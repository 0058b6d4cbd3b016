"""Frames whatever the simulation says owns the view, and blends from one owner to the next."""

import math
from typing import NamedTuple

from rephrased_render.world.cinema.shows import timeline_of
from rephrased_render.world.figures import palace
from rephrased_render.world.moment import eased
from rephrased_render.world.options import Options
from rephrased_render.world.projection import Lens, Point, metres, mix, on_screen, raised, shifted
from rephrased_sim.engine.camera import zone_of
from rephrased_sim.engine.space.geometry import Rect, around, bounding
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.zone import CameraZone

FOLLOWING = 6.4
_CINEMATIC = 4.2
_WIDEST_ZONE = 8.6
_NEAREST, _FARTHEST = 1.5, 60
_EDGE = 2.6
"""How near Sol may come to the edge of the picture."""
_SHAPE = 4 / 3
"""A picture that is narrower than this shows more above and below, not less at the sides."""


class Shot(NamedTuple):
    centre: Point
    half_height: float

    def towards(self, goal: "Shot", share: float) -> "Shot":
        half_height = self.half_height * (goal.half_height / self.half_height) ** share
        return Shot(mix(self.centre, goal.centre, share), half_height)

    def lens(self, size: tuple[int, int]) -> Lens:
        return Lens(self.centre, self.half_height * max(1, _SHAPE * size[1] / size[0]), size)


class CameraRig:
    def __init__(self, state: State, options: Options) -> None:
        self._followed = metres(state.scene.player.position)
        self._owner = _owner(state)
        self._left = self._before = self._now = self._goal(state, options)
        self._blend_start = -math.inf

    def follow(self, state: State, options: Options) -> None:
        self._followed = mix(self._followed, metres(state.scene.player.position), 0.09)
        if (owner := _owner(state)) != self._owner:
            self._owner, self._left, self._blend_start = owner, self._now, state.tick
        share = (state.tick - self._blend_start + 1) / (state.camera.blend + 1)
        self._before, self._now = self._now, self._goal(state, options)
        if share < 1:
            self._now = self._left.towards(self._now, eased(share))

    def shot(self, fraction: float) -> Shot:
        return self._before.towards(self._now, fraction)

    def _goal(self, state: State, options: Options) -> Shot:
        scene, followed = state.scene, raised(self._followed, 1)
        owner = scene.stage.actors.get(self._owner or "")
        if owner and state.viewing:
            return Shot(*palace.close_up(metres(owner.home)))
        if owner is None or options.reduced_motion:
            return Shot(followed, FOLLOWING)
        if isinstance(owner, CameraZone):
            return _zone_shot(owner, followed)
        return Shot(raised(metres(owner.position(scene)), 1.2), _CINEMATIC)


def _owner(state: State) -> str | None:
    """A timeline's shots are laid over the view that there would be without them."""
    timeline = timeline_of(state.scene, state.camera.owner or "")
    if timeline and timeline.shots:
        return zone.id if (zone := zone_of(state.scene)) else None
    return state.camera.owner


def whole_level(stage: Stage, size: tuple[int, int]) -> Lens:
    areas = [around(actor.home.x, actor.home.y, 3000) for actor in stage.actors.values()]
    areas.append(around(stage.level.start.x, stage.level.start.y, 3000))
    if not stage.tiles.is_open_floor:
        areas = [Rect(0, 0, stage.tiles.width * 1000, stage.tiles.depth * 1000)]
    area = bounding(areas)
    top = max((actor.home.z for actor in stage.actors.values()), default=0) / 1000
    centre = ((area.west + area.east) / 2000, (area.south + area.north) / 2000, top / 2 + 1)
    return Shot(centre, min(_FARTHEST, _fitting(area) + top / 2)).lens(size)


def _fitting(area: Rect) -> float:
    """Return the half height of a picture that holds an area and the ruins around it."""
    _, up = on_screen(((area.west - area.east) / 2000, (area.north - area.south) / 2000, 0))
    return up * 1.04 + 2.3


def _zone_shot(zone: CameraZone, followed: Point) -> Shot:
    half_height = min(_fitting(zone.area), _WIDEST_ZONE) * 1000 / max(zone.thing.zoom, 1)
    half_height = min(max(half_height, _NEAREST), _FARTHEST)
    # A zone that fits is a still picture. The less of it fits, the more the view goes with Sol.
    lean = min(1, max(0, 2 * (1 - half_height / _fitting(zone.area))))
    centre = mix((zone.home.x / 1000, zone.home.y / 1000, followed[2]), followed, lean)
    right, up = on_screen((followed[0] - centre[0], followed[1] - centre[1], 0))

    def beyond(offset: float, half: float) -> float:
        return math.copysign(max(0, abs(offset) - max(0, half - _EDGE)), offset)

    return Shot(
        shifted(centre, beyond(right, half_height * _SHAPE), beyond(up, half_height)), half_height
    )
