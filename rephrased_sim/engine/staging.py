"""Builds a stage from a level: fills in defaults, checks what refers to what, and indexes."""

import contextlib
from collections.abc import Iterable, Iterator

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.basics.units import FULL_TURN, Size, Vector
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema import things
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.engine.conditions import add_watch
from rephrased_sim.engine.devices.shapes import Shape
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.space.geometry import Rect, around, bounding
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.actors import Actor, CameraZone, Receiver, Trigger, WorldRune


def build_stage(content: Content, level: Level, placed: Iterable[things.Thing] = ()) -> Stage:
    """Return the stage, or raise every problem with it."""
    stage, problems = read_stage(content, level, placed)
    if problems:
        raise BadInput(*problems[: limits.PROBLEMS_REPORTED])
    return stage


def read_stage(
    content: Content, level: Level, placed: Iterable[things.Thing] = ()
) -> tuple[Stage, list[Problem]]:
    """Return as much of the stage as can be built, and the problems with the rest."""
    stage, problems = Stage(content, level), list[Problem]()
    stage.placed = list(placed)

    @contextlib.contextmanager
    def noting(source: Source) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            problems.extend(source.locate(error))

    everything = (*level.things, *stage.placed)
    for thing in everything:
        with noting(thing.source):
            _add(stage, thing)
    # Conditions come last, since one may name a thing further down the file.
    for thing in everything:
        if isinstance(thing, things.ConditionalThing) and thing.when:
            with noting(thing.source / "when"):
                add_watch(stage, "awake", thing.id, thing.when)
    for rule in level.flags:
        with noting(rule.source / "when"):
            add_watch(stage, "flag", rule.flag, rule.when)
    if level.goal:
        with noting(level.source / "goal"):
            add_watch(stage, "goal", "", level.goal)
    if stage.tiles.floor(level.start.x, level.start.y) is None:
        problems.append((level.source / "start").problem("there is no floor for the player there"))
    return stage, problems


def with_thing(stage: Stage, thing: things.Thing) -> Stage:
    """Return the stage with one more thing on it. A refused thing leaves it as it was."""
    condition = thing.when if isinstance(thing, things.ConditionalThing) else None
    if stage.shared:
        return build_stage(stage.content, stage.level, (*stage.placed, thing))
    _add(stage, thing)
    try:
        if condition:
            add_watch(stage, "awake", thing.id, condition)
    except BadInput:
        # A condition may name its own thing, so it can only be checked once that is indexed.
        vars(stage).update(vars(build_stage(stage.content, stage.level, stage.placed)))
        raise
    stage.placed.append(thing)
    stage.digest = None
    stage.cells.clear()
    return stage


def _add(stage: Stage, thing: things.Thing) -> None:
    if taken := stage.ids.get(thing.id):
        raise BadInput(f"the id {taken} is already taken; saves need each to name one thing")
    if len(stage.actors) >= limits.THINGS:
        raise BadInput(f"a level holds at most {limits.THINGS} things")
    z = (stage.tiles.floor(thing.x, thing.y) or 0) if thing.z is None else thing.z
    actor = _index(stage, thing, Vector(thing.x, thing.y, z))
    stage.ids.add(thing.id)
    stage.actors[thing.id] = actor


def _index(stage: Stage, thing: things.Thing, home: Vector) -> Actor:
    tuning = stage.tuning
    if isinstance(thing, things.Object):
        return _index_receiver(stage, thing, home, thing.noun)
    if isinstance(thing, things.Rune):
        return _index_rune(stage, thing, home)
    if isinstance(thing, things.Checkpoint | things.Exit):
        radius = _given(thing.radius, tuning.trigger_radius)
        trigger = Trigger(thing.id, fold(thing.id), home, thing, radius)
        stage.trigger_grid.add(around(home.x, home.y, radius), trigger)
        return trigger
    assert isinstance(thing, things.Zone)
    half_x, half_y = (side // 2 for side in thing.size or tuning.zone_size)
    area = Rect(home.x - half_x, home.y - half_y, home.x + half_x, home.y + half_y)
    zone = CameraZone(
        thing.id, fold(thing.id), home, thing, area, _given(thing.blend, tuning.camera_blend)
    )
    stage.zone_grid.add(area, zone)
    return zone


def _index_rune(stage: Stage, thing: things.Rune, home: Vector) -> WorldRune:
    content, tuning = stage.content, stage.tuning
    if thing.carved is not None and thing.word in content.words:
        _require_completion(content, thing.word, content.board.mask(thing.carved))
    receiver = None
    if thing.origin == "environmental":
        receiver = _index_receiver(stage, thing, home, thing.noun or tuning.rune_noun)
    rune = WorldRune(
        thing.id,
        fold(thing.id),
        home,
        thing,
        _given(thing.interaction, tuning.interaction_range),
        _given(thing.command, tuning.command_range),
        _given(thing.deactivation, tuning.deactivation_range),
        receiver,
    )
    route = _from_home(receiver.shape.route, home) if receiver else around(home.x, home.y, 0)
    stage.rune_grid.add(route.grown(rune.interaction), rune)
    stage.runes[rune.id] = rune
    return rune


def _require_completion(content: Content, word: str, carved: int) -> None:
    board, pattern = content.board, content.patterns[word]
    if carved == pattern:
        raise BadInput(f"the carved strokes are all of {word}; leave the key carved out")
    if difference := (carved | board.mirrored(carved)) ^ pattern:
        strokes = ", ".join(board.ids(difference))
        raise BadInput(f"the carved strokes and their mirror image differ from {word} in {strokes}")


def _index_receiver(
    stage: Stage, thing: things.ReceiverThing, home: Vector, noun_name: str
) -> Receiver:
    noun = stage.content.words.get(noun_name)
    device = stage.content.devices.get(thing.device or (noun and noun.device) or "")
    if noun is None or device is None:
        raise BadInput(f"{noun_name} or its device could not be read")
    if device.noun != noun_name:
        raise BadInput(f"{device.name} is a device for {device.noun}, not for {noun.name}")
    status = noun.require_status(thing.status or noun.default_status)

    size, beam_length, mirror_reach = device.size, 0, 0
    if isinstance(thing, things.Object):
        if thing.size:
            # It is written east to west, then north to south, whichever way the device faces.
            is_sideways = thing.angle % (FULL_TURN // 2) == FULL_TURN // 4
            size = Size(thing.size.y, thing.size.x) if is_sideways else thing.size
        if (thing.beam and not device.beam) or (thing.reach is not None and not device.mirror):
            raise BadInput(f"a {device.name} has no {'beam' if thing.beam else 'reach'}")
        beam_length = _given(thing.beam, device.beam.length) if device.beam else 0
        mirror_reach = _given(thing.reach, device.mirror.reach) if device.mirror else 0

    path = device.path if thing.path is None else thing.path
    key = (device.name, size, thing.angle, path)
    shape = stage.shapes.get(key) or stage.shapes.setdefault(key, Shape(device, *key[1:]))
    radius, route = (
        _given(thing.radius, stage.tuning.receiver_radius),
        _from_home(shape.route, home),
    )
    # A rune never blocks walking, whatever its device is made of.
    is_solid = isinstance(thing, things.Object)
    sweep = _from_home(shape.sweep, home) if shape.sweep and is_solid else None
    bounds = bounding((route.grown(radius), sweep or route))
    receiver = Receiver(
        thing.id,
        fold(thing.id),
        home,
        thing,
        noun,
        shape,
        ReceiverState(status),
        radius,
        beam_length,
        mirror_reach,
        sweep,
        bounds,
    )
    stage.receivers[receiver.id] = receiver
    stage.receiver_grid.add(bounds, receiver)
    if beam_length:
        stage.lamp_grid.add(route.grown(beam_length + 2 * stage.tuning.receiver_radius), receiver)
    if mirror_reach:
        stage.mirror_grid.add(route.grown(mirror_reach), receiver)
    return receiver


def _from_home(area: Rect, home: Vector) -> Rect:
    return Rect(area.west + home.x, area.south + home.y, area.east + home.x, area.north + home.y)


def _given(value: int | None, default: int) -> int:
    return default if value is None else value
