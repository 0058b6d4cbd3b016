"""Which plates are pressed, by looking at every weight and every plate."""

from collections.abc import Iterator, Sequence

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.plate import WorldPlate
from rephrased_sim.qa.fuzz.invariants.violation import Violation


def check_plates(scene: Scene) -> None:
    for id, plate in scene.stage.plates.items():
        found, expected = sorted(scene.activity.pressed.get(id, ())), sorted(_weights(scene, plate))
        if found != expected:
            found_text, expected_text = (", ".join(ids) or "nothing" for ids in (found, expected))
            raise Violation("plates", f"{id} is pressed by {found_text}, not by {expected_text}")


def check_plate_events(before: Scene, after: Scene, happened: Sequence[Event]) -> None:
    pressed = set(before.activity.pressed)
    for event in happened:
        if isinstance(event, events.PlatePressed | events.PlateReleased):
            if (event.id in pressed) == isinstance(event, events.PlatePressed):
                raise Violation("plates", f"{event.id} made the event {event.kind} twice in a row")
            pressed ^= {event.id}
    if silent := pressed ^ set(after.activity.pressed):
        raise Violation("plates", f"{min(silent)} changed with no event")


def _weights(scene: Scene, plate: WorldPlate) -> Iterator[str]:
    (west, south, east, north), height = plate.area, plate.home.z

    def is_on_it(point: Vector) -> bool:
        is_over = west <= point.x <= east and south <= point.y <= north
        return is_over and abs(point.z - height) <= scene.stage.tuning.step_height

    player = scene.player
    if is_on_it(player.position) and (player.mount is None or player.z <= height):
        yield "player"
    for id, rune in scene.stage.runes.items():
        if rune.thing.portable and id != scene.puzzle.carrying and is_on_it(rune.position(scene)):
            yield id
    for id, receiver in scene.stage.receivers.items():
        if any(
            box.west < east
            and west < box.east
            and box.south < north
            and south < box.north
            and box.bottom <= height <= box.top
            for box in body(scene, receiver).boxes
        ):
            yield id
