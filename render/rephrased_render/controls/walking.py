"""Walks to a clicked point. A worker finds the way, since there may be none and that takes long."""

import math
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.resting import is_at_rest
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation import goals
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.legs import Leg
from rephrased_sim.navigation.routes import find_route

_ON_RUNE_MM = 450
# A click beside a wall or on a device is a wish to go as near as there is room.
_NEAR_MM = 900
_MOST_ROUTES = 5
_MOST_WAIT_TICKS = 10 * TICKS_PER_SECOND


class ClickWalker:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "routes")
        self._search: Future[list[Leg] | None] | None = None
        self._legs: deque[Leg] = deque()
        self._walked = self._routes = 0
        self._rune: str | None = None
        self._may_open = False
        """Whether the world was moving when the way was sought, so that one may yet open."""
        self._moving: set[str] = set()
        """What has been seen to move since then. When one of them stops, there may be a way."""
        self._patience = 0
        self.target: Vector | None = None
        self.unreachable: Vector | None = None
        """The last target that had no way to it, until someone has shown that and cleared this."""

    def start(self, scene: Scene, point: Vector, uses_rune: bool = True) -> None:
        """Walk to a point. If a rune stands there, walk to within its reach and use it."""
        self._rune = _rune_at(scene, point) if uses_rune else None
        self.target, self._routes, self._patience = point, 0, _MOST_WAIT_TICKS
        self._look(scene, point)

    def stop(self) -> None:
        if self._search:
            self._search.cancel()
        self.target = self._search = None

    def next_input(self, scene: Scene) -> Input:
        target = self.target
        if target is None or (self._search and not self._search.done()):
            return IDLE
        if self._search:
            route = self._search.result()
            if route is None and self._may_open and self._patience:
                self._patience -= 1
                self._moving.update(scene.activity.performances)
                if is_at_rest(scene) or self._moving.difference(scene.activity.performances):
                    self._routes = 0
                    self._look(scene, target)
                return IDLE
            self._search = None
            if route is None:
                self.target, self.unreachable = None, target
                return IDLE
            self._legs, self._walked = deque(route), 0
        if self._legs and self._walked >= self._legs[0].ticks:
            if self._legs.popleft().end != scene.player.position:
                self._look(scene, target)  # The world has moved since the way was found.
                return IDLE
            self._walked = 0
        if self._legs:
            self._walked += 1
            return self._legs[0].input
        self.target = None
        return (
            Input(interact=True) if self._rune and scene.activity.candidate == self._rune else IDLE
        )

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _look(self, scene: Scene, point: Vector) -> None:
        self.stop()
        self._routes += 1
        if self._routes <= _MOST_ROUTES:
            self.target, self._may_open = point, not is_at_rest(scene)
            self._moving = set(scene.activity.performances)
            self._search = self._worker.submit(_route, scene.copy(), point, self._rune)


def _rune_at(scene: Scene, point: Vector) -> str | None:
    distances = {
        rune.id: math.dist(rune.position(scene), point)
        for rune in scene.stage.runes.values()
        if rune.id not in scene.activity.asleep and rune.id != scene.puzzle.carrying
    }
    nearest = min(distances, key=distances.__getitem__, default=None)
    return nearest if nearest and distances[nearest] <= _ON_RUNE_MM else None


def _route(scene: Scene, point: Vector, rune: str | None) -> list[Leg] | None:
    def is_near(spot: Vector) -> bool:
        return math.dist(spot[:2], point[:2]) <= _NEAR_MM

    try:
        if rune:
            return find_route(scene, goals.using(scene, scene.stage.runes[rune]))
        route = find_route(scene, goals.at_point(point.x, point.y))
        return (
            find_route(scene, Goal(point.x, point.y, _NEAR_MM, is_near)) if route is None else route
        )
    except Failure:
        return None
