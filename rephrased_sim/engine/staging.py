"""Builds a stage from a level: fills in defaults, checks what refers to what, and indexes."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.basics.tables import extended
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema import things
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.reactions import Reaction
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.content.schema.tile_map import TileMap
from rephrased_sim.engine.conditions import bind_watch
from rephrased_sim.engine.dependencies import SOLVED, Fact
from rephrased_sim.engine.reactions.staging import with_reactions
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.actor import Actor, Listings
from rephrased_sim.engine.things.checkpoint import place_checkpoint
from rephrased_sim.engine.things.exit import place_exit
from rephrased_sim.engine.things.inscription import place_inscription, place_mural
from rephrased_sim.engine.things.plate import place_plate
from rephrased_sim.engine.things.receiver import place_object
from rephrased_sim.engine.things.rune import place_rune
from rephrased_sim.engine.things.zone import place_zone

_PLACERS: dict[type[things.Thing], Callable[[Stage, Any, Vector], Actor]] = {
    things.Rune: place_rune,
    things.Object: place_object,
    things.Checkpoint: place_checkpoint,
    things.Zone: place_zone,
    things.Exit: place_exit,
    things.Plate: place_plate,
    things.Inscription: place_inscription,
    things.Mural: place_mural,
}

_RECENT: dict[tuple[int, int], Stage] = {}
_MOST_STAGES_KEPT, _MOST_THINGS_KEPT, _MOST_TILES_KEPT = 100, 500, 10_000

_Rule = tuple[Fact, Condition, Source]
"""A fact, the condition that decides it, and where that was written."""


def build_stage(content: Content, level: Level) -> Stage:
    """Return the stage, or raise every problem with it. A level met lately keeps its stage."""
    # Content and levels are slow to hash. A stage keeps both alive, so their ids stay their own.
    key = (id(content), id(level))
    stage = _RECENT.pop(key, None) or _required(*read_stage(content, level))
    if (
        stage.size <= _MOST_THINGS_KEPT
        and stage.tiles.width * stage.tiles.depth <= _MOST_TILES_KEPT
    ):
        _RECENT[key] = stage
        if len(_RECENT) > _MOST_STAGES_KEPT:
            _RECENT.pop(next(iter(_RECENT)), None)
    return stage


def read_stage(content: Content, level: Level) -> tuple[Stage, list[Problem]]:
    """Return as much of the stage as can be built, and the problems with the rest."""
    tiles = TileMap(level.map, level.legend, content.tuning.step_height, level.source / "map")
    rules: list[_Rule] = [
        (("flag", row.flag), row.when, row.source / "when") for row in level.flags
    ]
    if level.goal:
        rules.append((SOLVED, level.goal, level.source / "goal"))
    bare = Stage(content, content.tuning, level, tiles)
    stage, problems = _furnished(bare, (*level.things, *level.reactions), rules)
    if tiles.floor(level.start.x, level.start.y) is None:
        problems.append((level.source / "start").problem("there is no floor for the player there"))
    return stage, problems


def with_things(stage: Stage, placed: Sequence[things.Thing | Reaction]) -> Stage:
    """Return a stage with more things on it, which scenarios have placed."""
    stage, problems = _furnished(stage, placed, ())
    # A scenario's line is its place, and the key of it that is at fault needs no naming.
    messages = (re.sub("^(when|target|id): ", "", problem.message) for problem in problems)
    return _required(stage, [Problem(message) for message in messages])


def _required(stage: Stage, problems: list[Problem]) -> Stage:
    if problems:
        raise BadInput(*problems[: limits.PROBLEMS_REPORTED])
    return stage


def _furnished(
    stage: Stage, rows: Sequence[things.Thing | Reaction], rules: Sequence[_Rule]
) -> tuple[Stage, list[Problem]]:
    new_things = [row for row in rows if isinstance(row, things.Thing)]
    actors, problems = dict[str, Actor](), list[Problem]()
    for thing in new_things:
        try:
            actors[fold(thing.id)] = _placed(stage, thing, actors)
        except BadInput as error:
            problems += thing.source.locate(error)
    stage = _with_actors(stage, list(actors.values()))

    # Conditions come last, since one may name a thing further down the file.
    whens: list[_Rule] = [
        (("awake", thing.id), thing.when, thing.source / "when")
        for thing in new_things
        if isinstance(thing, things.ConditionalThing) and thing.when
    ]
    watches = []
    for decides, condition, source in (*whens, *rules):
        try:
            watches.append(bind_watch(stage, decides, condition, source))
        except BadInput as error:
            problems += source.locate(error)
    owners = [stage.receivers[actor.id] for actor in actors.values() if actor.id in stage.receivers]
    of_the_level = [row for row in rows if isinstance(row, Reaction)]
    stage, their_watches, their_problems = with_reactions(stage, of_the_level, owners)
    if watches := watches + their_watches:
        stage = attrs.evolve(stage, dependencies=stage.dependencies.with_watches(watches))
    return stage, problems + their_problems


def _placed(stage: Stage, thing: things.Thing, new: dict[str, Actor]) -> Actor:
    rival = new.get(fold(thing.id))
    if taken := rival.id if rival else stage.ids.get(thing.id):
        raise BadInput(f"the id {taken} is already taken; saves need each to name one thing")
    if stage.size + len(new) >= limits.THINGS:
        raise BadInput(f"a level holds at most {limits.THINGS} things")
    z = (stage.tiles.floor(thing.x, thing.y) or 0) if thing.z is None else thing.z
    return _PLACERS[type(thing)](stage, thing, Vector(thing.x, thing.y, z))


def _with_actors(stage: Stage, actors: list[Actor]) -> Stage:
    listings = Listings()
    for actor in actors:
        actor.enlist(listings)
    receivers = {receiver.id: receiver for _, receiver in listings.receivers}
    return attrs.evolve(
        stage,
        size=stage.size + len(actors),
        ids=stage.ids.with_more(actor.id for actor in actors),
        actors=extended(stage.actors, {actor.id: actor for actor in actors}),
        runes=extended(stage.runes, {rune.id: rune for _, rune in listings.runes}),
        receivers=extended(stage.receivers, receivers),
        lamps=extended(
            stage.lamps, {id: lamp for id, lamp in receivers.items() if lamp.beam_length}
        ),
        plates=extended(stage.plates, {plate.id: plate for _, plate in listings.plates}),
        receiver_grid=stage.receiver_grid.with_items(listings.receivers),
        mirror_grid=stage.mirror_grid.with_items(listings.mirrors),
        rune_grid=stage.rune_grid.with_items(listings.runes),
        trigger_grid=stage.trigger_grid.with_items(listings.triggers),
        zone_grid=stage.zone_grid.with_items(listings.zones),
        inscription_grid=stage.inscription_grid.with_items(listings.inscriptions),
        plate_grid=stage.plate_grid.with_items(listings.plates),
    )
