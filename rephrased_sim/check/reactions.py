"""Faults of reactions and plates: those that can never act, and those that never stop."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator

import attrs

from rephrased_sim.basics.problems import BadInput, Failure, Problem, Severity, fold
from rephrased_sim.basics.units import Coordinate, format_thousandths
from rephrased_sim.check.faults import fault
from rephrased_sim.check.shipped import out_of_use
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.conditions import OPERATORS, SELF, Condition
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.reactions import DeviceReaction
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.content.schema.things import Object
from rephrased_sim.content.schema.vocabulary import DeviceName, Name, Status
from rephrased_sim.engine import setup
from rephrased_sim.engine.conditions import bind_watch
from rephrased_sim.engine.dependencies import Watch
from rephrased_sim.engine.reactions.binding import WorldReaction
from rephrased_sim.engine.resting import Restless, come_to_rest
from rephrased_sim.engine.scenes import new_scene, open_scene
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import read_stage
from rephrased_sim.engine.state import Puzzle, State
from rephrased_sim.engine.values import STATUS
from rephrased_sim.solver.bounds.possibilities import Possibilities

# Each trial can set the whole level going, so a large one has only its first changes tried.
_MOST_TRIALS_BY_REACTIONS = 2_000


def check_reactions(possible: Possibilities) -> Iterator[Problem]:
    stage = possible.stage
    for reaction in stage.reactions.values():
        # An object may be meant to have no neighbours, or to stay as it is.
        if reaction not in possible.acting and not reaction.owner:
            yield out_of_use(reaction.written.source, _why_it_never_acts(reaction, possible))
    for plate in stage.plates.values():
        if not possible.can_press(plate):
            height = format_thousandths(plate.home.z)
            yield fault(plate.thing.source, f"nothing can rest on {plate.id}, at {height} m high")
        elif ("pressed", plate.id) not in stage.dependencies.readers:
            message = f"no condition reads {plate.id}.pressed, so it does nothing"
            yield plate.thing.source.problem(message, Severity.WARNING)
    yield from itertools.islice(_unrest(possible), 1) if stage.reactions else ()


def _why_it_never_acts(reaction: WorldReaction, possible: Possibilities) -> str:
    target, verb = reaction.target, reaction.verb
    assert target is not None
    if not target.thing.enabled:
        cause = f"{target.id} is switched off"
    elif all(rule.verb != verb for rule in target.noun.all_rules):
        cause = f"{target.noun.name} has no rule for {verb}"
    else:
        statuses = " or ".join(sorted(possible.course(target).statuses))
        cause = f"{target.id} is only ever {statuses}, from which there is no rule for {verb}"
    return f"the reaction {reaction.id} never acts: {cause}"


def _unrest(possible: Possibilities) -> Iterator[Problem]:
    """Let the level run from its start, and from each single change that a reaction can notice."""
    stage = possible.stage
    start = State(new_scene(stage))
    open_scene(start, stage, Puzzle())
    most = max(1, _MOST_TRIALS_BY_REACTIONS // len(stage.reactions))
    for occasion, change in itertools.islice(_changes(possible), most):
        state = start.copy()
        try:
            change(state)
            come_to_rest(state)
        except Restless as unrest:
            reaction = stage.reactions[unrest.key]
            source = (reaction.owner.thing if reaction.owner else reaction.written).source
            yield source.problem(f"{occasion}, {unrest.problems[0].message}", Severity.WARNING)
        except Failure:
            continue  # The plate has no floor to stand on.
        if occasion == "from the start":
            start = state


def _changes(possible: Possibilities) -> Iterator[tuple[str, Callable[[State], None]]]:
    stage = possible.stage
    yield "from the start", lambda _: None
    for receiver in possible.rules:
        for status in sorted(possible.course(receiver).statuses - {receiver.initial.status}):
            change = functools.partial(setup.set_status, id=receiver.id, status=Status(status))
            yield f"once {receiver.id} is {status}", change
    for plate in stage.plates.values():
        change = functools.partial(setup.teleport, x=plate.home.x, y=plate.home.y)
        yield f"while {plate.id} is pressed", change


def check_device_reactions(content: Content) -> Iterator[Problem]:
    """Find what is wrong in any level, even if none has the device yet."""
    for device in content.devices.values():
        for row in device.reactions:
            noun = content.words.get(row.noun or device.noun)
            is_elsewhere = row.target and fold(row.target) != SELF
            if noun and not is_elsewhere and all(rule.verb != row.verb for rule in noun.all_rules):
                yield out_of_use(row.source / "verb", f"{noun.name} has no rule for {row.verb}")
            yield from _alone(content, device, row)


def _alone(content: Content, device: Device, row: DeviceReaction) -> Iterator[Problem]:
    """Test its comparisons that name nothing but `self`, on an object that stands alone."""
    bare = attrs.evolve(device, reactions=())
    content = attrs.evolve(content, devices={**content.devices, device.name: bare})
    thing = Object(
        id=Name(SELF),
        x=Coordinate(0),
        y=Coordinate(0),
        noun=device.noun,
        device=DeviceName(device.name),
    )
    stage, problems = read_stage(content, Level("alone", objects=(thing,)))
    for comparison in row.when.comparisons if not problems else ():
        is_plain_value = "." not in comparison.value.lstrip("-.0123456789")
        if fold(comparison.query).startswith(f"{SELF}.") and is_plain_value:
            try:
                watch = bind_watch(
                    stage, ("due", SELF), Condition((comparison,)), row.source / "when"
                )
                yield from impossible_statuses(stage, [watch], out_of_use)
            except BadInput as error:
                yield from (row.source / "when").locate(error)


def impossible_statuses(
    stage: Stage, watches: Iterable[Watch], told_as: Callable[[Source, str], Problem] = fault
) -> Iterator[Problem]:
    for watch in watches:
        for comparison in watch.condition.comparisons:
            if comparison.query.query.kind is STATUS and not comparison.other:
                receiver = stage.receivers[str(comparison.query.subject)]
                matches = OPERATORS["has" if comparison.operator == "has" else "=="]
                statuses = receiver.noun.statuses
                if not any(matches(status, comparison.expected) for status in statuses):
                    message = f"{receiver.id} is a {receiver.noun.name}, and is never"
                    yield told_as(watch.source, f"{message} {comparison.expected}")
