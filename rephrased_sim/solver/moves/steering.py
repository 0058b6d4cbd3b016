"""Holds the stick towards ground that may be moving, as a player in a hurry does."""

import math

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.behaviours import Rise
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.input import STICK_FULL, Stick
from rephrased_sim.engine.space.geometry import around, distance_squared
from rephrased_sim.engine.space.ground import Ground, ground_now
from rephrased_sim.engine.state import Scene
from rephrased_sim.navigation.corners import Corner, taut_corners
from rephrased_sim.navigation.goals import at_point
from rephrased_sim.navigation.legs import aim
from rephrased_sim.navigation.routes import roomy_corners
from rephrased_sim.navigation.search import find_corridor
from rephrased_sim.solver.model.situations import Room
from rephrased_sim.solver.model.spots import Area
from rephrased_sim.solver.model.stances import Stance, Stances
from rephrased_sim.solver.moves.motions import Frame

_GLANCE_TICKS = 6
_NEAR_ENOUGH_MM = 40


class Dash:
    """A run for the nearest part of an area, wherever that is by now."""

    def __init__(self, scene: Scene, room: Room, area: Area, stances: Stances) -> None:
        self._scene, self._room, self._area, self._stances = scene, room, area, stances
        spots = self._spots = room.spots
        self._first = spots.nearest(area, scene.player.position, stances)
        is_aboard = spots.aboard >> self._first & 1
        self._carrier = stances[spots.carrier(self._first)] if is_aboard else None
        self._corners: list[Corner] = []
        self._gap, self._has_lunged = math.inf, False

    def target(self) -> Vector | None:
        """Return where to make for, or none once the player is there."""
        scene, spots, area, carrier = self._scene, self._spots, self._area, self._carrier
        here, mount = scene.player.position, scene.player.mount
        if carrier is None:
            spot = (
                spots.nearest(area & ~spots.aboard, here, self._stances) if mount else self._first
            )
            place = spots.place(spot, self._stances)
            return None if place == here else place
        deck, boxes = spots.deck(carrier), body(scene, carrier.receiver).boxes
        places = spots.places_on(area & deck, boxes)
        place = min(places, key=lambda place: distance_squared(place, here))
        if mount and mount[0] == carrier.receiver.id:
            return place if deck & ~area and not _is_near(here, place) else None
        # Aim a little way in, since an edge that is leaving is never quite reached.
        return place.towards(carrier.receiver.position(scene), 1, 8)

    def find_way(self, frame: Frame) -> None:
        """A corner on something that moves along will be gone when the player gets there."""
        place = self._spots.place(self._first, self._stances)
        here, mount = self._scene.player.position, self._scene.player.mount
        for lift in filter(_only_rises, frame.stances):
            if mount and mount[0] == lift.receiver.id:
                tops = (box.top for box in lift.body.boxes if box.part == mount[1].part)
                here = here._replace(z=next(tops, here.z))
        corners = corners_to(self._scene, frame.layout.ground, place, here)[:-1]
        self._corners = [corner for corner in corners if not _is_on_mover(frame, corner)]

    def look_again(self, place: Vector) -> bool:
        """Take the way that is open now, and return whether there is one."""
        scene, ground, barred = self._scene, ground_now(self._scene), self._room.barred_ways
        shapes = [stance.shape for stance in self._room.table.now(scene)]
        way = (ground.patch_at(scene.player.position), place, *shapes)
        if corners := way not in barred and corners_to(scene, ground, place):
            self._corners = corners[:-1]
        else:
            barred.add(way)
        return bool(corners)

    def steer(self, place: Vector, *, looks_again: bool) -> tuple[Stick, int]:
        """Return how to hold the stick next, and for how many ticks."""
        scene, player = self._scene, self._scene.player
        if looks_again and not self.look_again(place):
            self._corners = []
        while self._corners and _is_near(player.position, self._corners[0]):
            del self._corners[0]
        x, y = (self._corners[0] if self._corners else place)[:2]
        east, north = x - player.x, y - player.y
        self._gap, gap_before = math.hypot(east, north), self._gap
        is_held_up = abs(gap_before - self._gap) < _NEAR_ENOUGH_MM < self._gap
        self._has_lunged = is_held_up and not self._has_lunged
        if self._has_lunged:
            return _lunge(east, north), 2
        stick, ticks = aim(player, x, y, scene.stage.tuning.walk_speed)
        is_shifting = self._carrier or looks_again or player.refuge
        return stick, min(ticks, _GLANCE_TICKS) if is_shifting else ticks


def corners_to(
    scene: Scene, ground: Ground, place: Vector, start: Vector | None = None
) -> list[Corner]:
    here = start or scene.player.position
    bounds = around(here.x, here.y, 50_000) if scene.stage.tiles.is_open_floor else None
    corridor = find_corridor(ground, here, at_point(place.x, place.y), bounds)
    return list(roomy_corners(scene, taut_corners(corridor)))[1:] if corridor else []


def _lunge(east: int, north: int) -> Stick:
    """Return the whole stick along one axis. No shorter step gets over the widest crack."""
    if abs(east) > abs(north):
        return Stick(STICK_FULL if east > 0 else -STICK_FULL, 0)
    return Stick(0, STICK_FULL if north > 0 else -STICK_FULL)


def _is_near(here: Vector, place: Vector | Corner) -> bool:
    return math.dist(here[:2], place[:2]) <= _NEAR_ENOUGH_MM


def _is_on_mover(frame: Frame, corner: Corner) -> bool:
    return any(
        box.walkable and around(corner.x, corner.y, 300).overlaps(box) and box.top == corner.z
        for stance in frame.stances
        if not _only_rises(stance)
        for box in stance.body.boxes
    )


def _only_rises(stance: Stance) -> bool:
    return bool(stance.plan and isinstance(stance.plan.performance.behaviour, Rise))
