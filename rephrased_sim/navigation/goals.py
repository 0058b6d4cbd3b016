"""Where a walk is going: a point to head for, and which spots count as having arrived."""

import itertools
from collections.abc import Callable

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import Ball, around, bounding, distance_squared
from rephrased_sim.engine.space.ground import Patch
from rephrased_sim.engine.speech.runes import candidate_at
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actor import Actor
from rephrased_sim.engine.things.rune import WorldRune

_AT_POINT_MM = 100
# Less than a wall is thick, so that the far side of one is not beside anything.
_BESIDE_MM = 750
_BESIDE_HEIGHT_MM = 1000
_LINES_TRIED = 24


@attrs.frozen
class Goal:
    x: int
    y: int
    reach: int
    """No spot that counts is further than this from the point."""
    accepts: Callable[[Vector], bool]
    thing: str | None = None
    """What the walk is to, unless that is only a place."""
    is_exact: bool = False
    """Whether to go on to the point itself, rather than stop at the first spot that counts."""
    has_rivals: bool = False
    """Whether a spot can count while one nearer to the point does not."""

    def spot_on(self, patch: Patch) -> Vector | None:
        """Return the spot of a patch that counts and is nearest to the point, if there is one."""
        if patch.area.distance_squared(self.x, self.y) > self.reach**2:
            return None
        point = Vector(self.x, self.y, patch.low)
        spots = [patch.nearest(point)]
        area = patch.area.shared_with(around(self.x, self.y, self.reach))
        if area and self.has_rivals and not self.accepts(spots[0]):
            places = itertools.product(_lines(area.west, area.east), _lines(area.south, area.north))
            spots = [Vector(x, y, patch.low) for x, y in places]
            spots.sort(key=lambda spot: distance_squared(spot, point))
        return next(filter(self.accepts, spots), None)


def at_point(x: int, y: int) -> Goal:
    def accepts(spot: Vector) -> bool:
        return (spot.x - x) ** 2 + (spot.y - y) ** 2 <= _AT_POINT_MM**2

    return Goal(x, y, _AT_POINT_MM, accepts, is_exact=True)


def using(scene: Scene, rune: WorldRune) -> Goal:
    def accepts(spot: Vector) -> bool:
        return candidate_at(scene, scene.cell(spot.x, spot.y), *spot) == rune.id

    x, y, _ = rune.position(scene)
    return Goal(x, y, rune.interaction, accepts, rune.id, has_rivals=True)


def beside(scene: Scene, actor: Actor) -> Goal:
    """Beside a rune is within its reach, and a plate, checkpoint or exit is gone onto or into."""
    centre = actor.position(scene)
    if plate := scene.stage.plates.get(actor.id):
        west, south, east, north = plate.area
        reach = east - west + north - south
        return Goal(centre.x, centre.y, reach, plate.is_under_point, actor.id, is_exact=True)
    if actor.reach is not None:
        return Goal(centre.x, centre.y, actor.reach, Ball(centre, actor.reach).holds, actor.id)
    receiver = scene.stage.receivers.get(actor.id)
    boxes = body(scene, receiver).boxes if receiver else ()
    area = bounding((around(centre.x, centre.y, 0), *boxes))

    def accepts(spot: Vector) -> bool:
        is_level = abs(spot.z - centre.z) <= _BESIDE_HEIGHT_MM
        return is_level and area.distance_squared(spot.x, spot.y) <= _BESIDE_MM**2

    reach = area.east - area.west + area.north - area.south + _BESIDE_MM
    return Goal(centre.x, centre.y, reach, accepts, actor.id)


def _lines(low: int, high: int) -> list[int]:
    return sorted({low + (high - low) * line // _LINES_TRIED for line in range(_LINES_TRIED + 1)})
