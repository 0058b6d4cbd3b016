"""A plate is pressed while a weight rests on it: the player, a portable rune, or a solid part."""

from collections.abc import Iterable
from typing import TypeVar

import attrs

from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.things import Plate
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.space.geometry import Box, Rect, Span, around
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import NEVER, Scene, State
from rephrased_sim.engine.things.actor import Actor, Listings
from rephrased_sim.engine.things.rune import dropped_runes

PLAYER = "player"
"""The player, as a weight. No thing can have this id."""

Entry = TypeVar("Entry")


@attrs.frozen(eq=False, repr=False)
class WorldPlate(Actor):
    kind = "plate"
    can_be_lit = False

    area: Rect
    standing: Span
    """Where feet or a rune can be on it. On stairs, the floor slopes away from its height."""

    def enlist(self, listings: Listings) -> None:
        listings.plates.append((self.area, self))

    def is_under_point(self, point: Vector) -> bool:
        _, low, high = self.standing
        return self.area.holds(point.x, point.y) and low <= point.z <= high


def place_plate(stage: Stage, thing: Plate, home: Vector) -> WorldPlate:
    half_x, half_y = (side // 2 for side in thing.size or stage.tuning.plate_size)
    area, step = Rect(-half_x, -half_y, half_x, half_y).moved(home), stage.tuning.step_height
    standing = Span(area, home.z - step, home.z + step)
    return WorldPlate(thing.id, fold(thing.id), home, thing, area, standing)


def rests_on(box: Box, area: Rect, height: int) -> bool:
    """A part that only touches a plate's edge is beside it."""
    west, south, east, north, bottom, top, _, _ = box
    is_over = west < area.east and area.west < east and south < area.north and area.south < north
    return is_over and bottom <= height <= top


def follow_plates(state: State, weights: Iterable[str]) -> None:
    """Find what these things rest on now, and say which plates that presses or releases."""
    scene, activity = state.scene, state.scene.activity
    before: dict[str, frozenset[str]] = {}
    for id in weights:
        old, new = activity.resting.get(id, ()), _plates_under(scene, id)
        if old != new:
            _keep(activity.resting, id, new)
            for plate in {*old} ^ {*new}:
                on_it = activity.pressed.get(plate, frozenset())
                before.setdefault(plate, on_it)
                _keep(activity.pressed, plate, on_it ^ {id})
    for plate in sorted(before, key=fold):
        now = activity.pressed.get(plate)
        if bool(now) != bool(before[plate]):
            state.note("pressed", plate)
            kind = events.PlatePressed if now else events.PlateReleased
            state.emit(kind, plate, min(now or before[plate]))


def weights_near(scene: Scene, plate: WorldPlate) -> list[str]:
    """Return the things that can be on a plate, which is new to the scene."""
    stage = scene.stage
    runes = (*stage.rune_grid.overlapping(plate.area), *dropped_runes(scene))
    return [thing.id for thing in (*stage.receiver_grid.overlapping(plate.area), *runes)]


def next_effect_on_plates(scene: Scene, id: str) -> int:
    """Return the clock at which a receiver's performance next changes what it rests on."""
    receiver, playing = scene.stage.receivers[id], scene.activity.performances[id]
    near = scene.stage.plate_grid.overlapping(receiver.sweep) if receiver.sweep else []
    if not near:
        return NEVER
    back = Vector(*(-axis for axis in receiver.home))
    plates = tuple(Span(plate.area, plate.home.z, plate.home.z).moved(back) for plate in near)

    def pressed(now: Body) -> list[bool]:
        return [
            any(rests_on(box, plate.area, plate.low) for box in now.boxes_near(plate))
            for plate in plates
        ]

    return playing.start + playing.track.next_change(plates, pressed, scene.clock - playing.start)


def _plates_under(scene: Scene, id: str) -> tuple[str, ...]:
    stage, player = scene.stage, scene.player
    under: Iterable[WorldPlate] = ()
    if id == PLAYER:
        under = (
            plate
            for plate in player.cell.plates
            if plate.is_under_point(player.position)
            # What they stand on bears their weight, if it is above the plate.
            if not (player.mount and player.z > plate.home.z)
        )
    elif id in stage.receivers:
        under = (
            plate
            for box in body(scene, stage.receivers[id]).boxes
            for plate in stage.plate_grid.overlapping(Rect(*box[:4]))
            if rests_on(box, plate.area, plate.home.z)
        )
    elif id in stage.runes and stage.runes[id].thing.portable and id != scene.puzzle.carrying:
        place = stage.runes[id].position(scene)
        near = stage.plate_grid.overlapping(around(place.x, place.y, 0))
        under = (plate for plate in near if plate.is_under_point(place))
    return tuple(sorted({plate.id for plate in under}))


def _keep(table: dict[str, Entry], id: str, entry: Entry) -> None:
    if entry:
        table[id] = entry
    else:
        del table[id]
