"""Tells where things go and where they end up, in the metres and degrees of a level file."""

from collections.abc import Iterator

from rephrased_sim.basics.units import Vector
from rephrased_sim.basics.units import format_thousandths as metres
from rephrased_sim.content.schema.added_behaviours import AddedBehaviour
from rephrased_sim.content.schema.behaviours import Errand, Rise
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.records import Playing
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.script.sightings import Changed, Placed, SetOff, Sighting

Extent = tuple[tuple[int, int], ...]
"""From where to where a part reaches, on each axis."""


def tell(sighting: Sighting) -> Iterator[str]:
    match sighting:
        case Placed(name, position):
            yield f"{name} is at {_point(position)}"
        case SetOff(receiver, playing):
            yield from _course(receiver, playing)
        case Changed(receiver, before, after):
            if after.position != before.position:
                yield f"{receiver.id} is at {_point(after.position)}"
            if after.angle != before.angle:
                yield f"{receiver.id} faces {metres(after.angle)} degrees"
            yield from _parts(receiver, before, after)


def ending(world: Scene) -> Iterator[str]:
    """Tell every status, and the place of whatever is not where the level put it."""
    yield from tell(Placed("Sol", world.player.position))
    for receiver in sorted(world.stage.receivers.values(), key=lambda receiver: receiver.order):
        first, now = world.caches.bodies[receiver, None], body(world, receiver)
        is_busy = receiver.id in world.activity.performances
        facts = [f"{receiver.id} is {now.state.status}"]
        if now.position != first.position:
            facts.append(f"at {_point(now.position)}")
        if now.angle != first.angle:
            facts.append(f"facing {metres(now.angle)} degrees")
        yield ", ".join([*facts, "still performing"] if is_busy else facts)
        if is_busy or now.state.held:  # Otherwise its status says how its parts stand.
            yield from _parts(receiver, first, now)
    for id, position in sorted(world.puzzle.dropped.items()):
        yield from tell(Placed(id, position))
    if world.puzzle.carrying:
        yield f"Sol carries {world.puzzle.carrying}"


def _point(point: Vector) -> str:
    on_the_map = f"{metres(point.x)} {metres(point.y)}"
    return f"{on_the_map} (height {metres(point.z)})" if point.z else on_the_map


def _course(receiver: Receiver, playing: Playing) -> Iterator[str]:
    """Tell what the place where it comes to rest will not."""
    behaviour, track, path = playing.performance.behaviour, playing.track, receiver.shape.path
    if isinstance(behaviour, Rise):
        ramp = behaviour.ramp_within(track.duration)
        way = "sink" if behaviour.height < 0 else "rise"
        yield f"{receiver.id} will {way} to {_point(track[ramp].position)} in {ramp}t"
    elif isinstance(behaviour, Errand):
        ramp = behaviour.ramp_within(track.duration)
        yield f"{receiver.id} will go to {_point(track[ramp].position)} in {ramp}t, and back"
    elif isinstance(behaviour, AddedBehaviour):
        bodies = (track[track.duration * quarter // 4] for quarter in (1, 2, 3))
        yield from _by_way_of(receiver, [passing.position for passing in bodies])
    elif len(path) > 2 and track.travels:
        start, end = track[0].pose.travel, receiver.shape.bodies[playing.plan.end].pose.travel
        corners = receiver.shape.corners_between(start, end)
        placed = [Vector(*map(sum, zip(at, receiver.home, strict=True))) for at in corners]
        yield from _by_way_of(receiver, placed)


def _by_way_of(receiver: Receiver, points: list[Vector]) -> Iterator[str]:
    if points:
        yield f"{receiver.id} will go by way of {', '.join(map(_point, dict.fromkeys(points)))}"


def _parts(receiver: Receiver, before: Body, after: Body) -> Iterator[str]:
    """Tell of the solid parts that have changed, other than by going where their device went."""
    names = receiver.shape.device.part_names
    old, new = _extents(before, len(names)), _extents(after, len(names))
    if old == new:
        return
    for index, name in enumerate(names):
        was, now, part = old.get(index), new.get(index), f"{receiver.id}'s {name}"
        if was and not now:
            yield f"{part} no longer blocks"
        elif now and now != was:
            spans = ", ".join(
                f"{'xyz'[axis]} {metres(low + origin)} to {metres(high + origin)}"
                for axis, ((low, high), origin) in enumerate(zip(now, after.position, strict=True))
                if not was or was[axis] != (low, high)
            )
            yield f"{part} spans {spans}" if was else f"{part} now blocks {spans}"


def _extents(standing: Body, parts: int) -> dict[int, Extent]:
    """Measure from the device's own place. A part on a hinge has many boxes."""
    extents: dict[int, Extent] = {}
    x, y, z = standing.position
    for index in {box.part % parts for box in standing.boxes}:
        boxes = (box[:6] for box in standing.boxes if box.part % parts == index)
        west, south, east, north, bottom, top = zip(*boxes, strict=True)
        extents[index] = (
            (min(west) - x, max(east) - x),
            (min(south) - y, max(north) - y),
            (min(bottom) - z, max(top) - z),
        )
    return extents
