"""Where a walk is going: a point to head for, and which spots count as having arrived."""

from collections.abc import Callable

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body, position, rune_position
from rephrased_sim.engine.space.geometry import around, bounding, distance_squared
from rephrased_sim.engine.speech.runes import candidate_at
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Actor, Receiver, Trigger, WorldRune

_AT_POINT_MM = 100
# Less than a wall is thick, so that the far side of one is not beside anything.
_BESIDE_MM = 750
_BESIDE_HEIGHT_MM = 1000


@attrs.frozen
class Goal:
    x: int
    y: int
    reach: int
    """No spot that counts is further than this from the point."""
    accepts: Callable[[Vector], bool]
    is_exact: bool = False
    """Whether to go on to the point itself, rather than stop at the first spot that counts."""


def at_point(x: int, y: int) -> Goal:
    def accepts(spot: Vector) -> bool:
        return (spot.x - x) ** 2 + (spot.y - y) ** 2 <= _AT_POINT_MM**2

    return Goal(x, y, _AT_POINT_MM, accepts, is_exact=True)


def using(scene: Scene, rune: WorldRune) -> Goal:
    def accepts(spot: Vector) -> bool:
        return candidate_at(scene, scene.stage.cell(spot.x, spot.y), *spot) == rune.id

    x, y, _ = rune_position(scene, rune)
    return Goal(x, y, rune.interaction, accepts)


def beside(scene: Scene, actor: Actor) -> Goal:
    """Beside a rune is within its reach, and beside a checkpoint or an exit is inside it."""
    centre = position(scene, actor)
    if isinstance(actor, WorldRune | Trigger):
        radius = actor.interaction if isinstance(actor, WorldRune) else actor.radius
        return Goal(*centre[:2], radius, lambda spot: distance_squared(spot, centre) <= radius**2)
    boxes = body(scene, actor).boxes if isinstance(actor, Receiver) else ()
    area = bounding((around(centre.x, centre.y, 0), *boxes))

    def accepts(spot: Vector) -> bool:
        is_level = abs(spot.z - centre.z) <= _BESIDE_HEIGHT_MM
        return is_level and area.distance_squared(spot.x, spot.y) <= _BESIDE_MM**2

    reach = area.east - area.west + area.north - area.south + _BESIDE_MM
    return Goal(centre.x, centre.y, reach, accepts)
