"""Faults of timelines: cues that do not fit the device, the performance or the level."""

from collections.abc import Iterator

from rephrased_sim.basics.problems import Problem, Severity, fold, quoted, unknown
from rephrased_sim.basics.units import Vector, format_number, seconds
from rephrased_sim.check.faults import fault
from rephrased_sim.check.shipped import out_of_use
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.devices import Device, Performance
from rephrased_sim.content.schema.timelines import (
    PLAYER,
    Caption,
    Cue,
    Effect,
    Glow,
    Move,
    Placed,
    Shake,
    Timeline,
    matching,
    moves_by_part,
    part_starts,
)
from rephrased_sim.engine.stage import Stage

_UNSCALED = Vector(1000, 1000, 1000)


def check_timelines(content: Content) -> Iterator[Problem]:
    unplayed = dict(content.timelines)
    for device in content.devices.values():
        for performance, timeline in _timelines(content, device):
            unplayed.pop(timeline.name, None)
            yield from _unknown_parts(timeline, device)
            yield from _parts_left_astray(timeline, device)
            yield from _overruns(timeline, device, _duration(content, device, performance))
            if timeline.shots and not performance.cinematic:
                message = f"{timeline.name} has shots, which need cinematic = true"
                yield fault(performance.source / "timeline", message)
    for timeline in content.timelines.values():
        for cue in timeline.cues():
            if isinstance(cue, Caption | Effect | Glow | Shake) and not cue.length:
                yield fault(cue.source / "length", "with no length it is never seen")
    # A device that does not load may be the one that plays it.
    if len(content.devices) == len(list(content.vocabulary.devices)):
        for timeline in unplayed.values():
            yield out_of_use(timeline.source, "no performance plays it", Severity.WARNING)


def check_things_in_view(stage: Stage) -> Iterator[Problem]:
    """Find the things that the timelines of a level's devices name, and the level lacks."""
    users = {receiver.shape.device.name: receiver for receiver in stage.receivers.values()}
    for receiver in users.values():
        for _, timeline in _timelines(stage.content, receiver.shape.device):
            named = (cue.thing for cue in timeline.cues() if isinstance(cue, Placed) and cue.thing)
            for name in dict.fromkeys(named):
                if fold(name) != PLAYER and not stage.ids.get(name):
                    cause = unknown("thing", name, (PLAYER, *stage.actors))
                    yield fault(receiver.thing.source, f"in its timeline {timeline.name}, {cause}")


def _timelines(content: Content, device: Device) -> Iterator[tuple[Performance, Timeline]]:
    for performance in device.performances:
        if timeline := content.timelines.get(performance.timeline or ""):
            yield performance, timeline


def _duration(content: Content, device: Device, performance: Performance) -> int | None:
    """A temporary rule plays for as long as its verb says."""
    noun, durations = content.words.get(device.noun), [performance.duration]
    for rule in noun.temporary_rules if noun else ():
        is_played = device.performance(rule.verb, rule.from_, rule.to) is performance
        if is_played and rule.verb in content.words:
            durations.append(content.words[rule.verb].duration)
    return min(filter(None, durations), default=None)


def _unknown_parts(timeline: Timeline, device: Device) -> Iterator[Problem]:
    names = device.part_names
    for cue in timeline.cues():
        for pattern in cue.part if isinstance(cue, Move | Placed) else ():
            if not matching((pattern,), names):
                cause = f"no part fits {quoted(pattern)}"
                cause = cause if "*" in pattern else str(unknown("part", pattern, names))
                yield fault(cue.source / "part", f"on the device {device.name}, {cause}")


def _parts_left_astray(timeline: Timeline, device: Device) -> Iterator[Problem]:
    """When the performance ends, every part is as its new look has it."""
    astray: dict[Move, str] = {}
    for index, moves in moves_by_part(timeline, device.part_names).items():
        _, last = moves[-1]
        is_home = last.offset == Vector() and last.scale == _UNSCALED
        if not (is_home and last.look == "new" and not any(a % 360_000 for a in last.rotation)):
            astray.setdefault(last, device.part_names[index])
    for move, part in astray.items():
        message = (
            f"this leaves {part} away from its new look, to which it jumps at the end; "
            f'add a later move such as {{ part = "{part}", start = ... }}'
        )
        yield move.source.problem(message, Severity.WARNING)


def _overruns(timeline: Timeline, device: Device, duration: int | None) -> Iterator[Problem]:
    for cue in timeline.cues():
        start = _last_start(cue, device)
        # Each time is rounded to a tick by itself, so their sum may be one over.
        if duration and (start >= duration or start + cue.length > duration + 1):
            end, whole = (format_number(seconds(time)) for time in (start + cue.length, duration))
            message = f"runs to {end}s, but the performance of {device.name} is over at {whole}s"
            yield fault(cue.source, message)


def _last_start(cue: Cue, device: Device) -> int:
    if isinstance(cue, Move | Glow | Effect):
        return max((start for _, start in part_starts(cue, device.part_names)), default=cue.start)
    return cue.start
