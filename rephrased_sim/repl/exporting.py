"""Writes a branch as a scenario, with `expect` lines for what its play changed."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rephrased_sim.basics.problems import fold
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.scenes import new_scene
from rephrased_sim.engine.state import State
from rephrased_sim.repl.facts import OF_THE_MOMENT, facts
from rephrased_sim.repl.history import History, Step
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.commands.memory import resume_lines
from rephrased_sim.script.lines import relative_to
from rephrased_sim.script.session import newest_first
from rephrased_sim.script.writing import event_check, query_check

_REFUSALS = (events.Rejected, events.CommandRejected, events.RuneRefused, events.CarryRefused)
_MOST_REFUSALS = 20
_SIGNS_OF_AN_ORB = (events.OrbStarted, events.OrbContact, events.OrbEnded)


def scenario_text(history: History, folder: Path) -> str:
    """Return the current branch, for a file in that folder."""
    root, *steps = history.now.branch()
    groups = [_group(step) for step in steps]
    first_action = groups.index("action") if "action" in groups else len(steps)
    after_set_up = history.snapshot_at([root, *steps][first_action]).state

    start = history.snapshot_at(root).state
    lines = resume_lines(after_set_up if start.save else start)  # `level` can pick the save.
    for number, paragraph in enumerate(_paragraphs(steps, first_action)):
        if number:
            lines.append("")
        lines += (relative_to(folder, step.text) for step in paragraph)
        typed = [step.text for step in paragraph if _group(step) == "check"]
        is_last = paragraph[-1] is history.now
        # A check anywhere else would change which events the next typed one looks at.
        if typed or is_last:
            happened = list(newest_first(history.snapshot_at(paragraph[-1]).seen))[::-1]
            added = _ending(happened, after_set_up, history.session.state) if is_last else []
            added += _status_changes(happened, [*typed, *added])
            stated = set(map(fold, typed))
            lines += (check for check in added if fold(check) not in stated)
    return "".join(f"{line}\n" for line in lines)


def _group(step: Step) -> str:
    return COMMANDS.by_name[fold(step.text.split()[0])][0].group


def _paragraphs(steps: Sequence[Step], first_action: int) -> list[list[Step]]:
    """Return the set-up, and each stretch of play with the checks that end it."""
    paragraphs: list[list[Step]] = []
    for index, step in enumerate(steps):
        ends_checks = _group(steps[index - 1]) == "check" and _group(step) != "check"
        if index in (0, first_action) or ends_checks:
            paragraphs.append([])
        paragraphs[-1].append(step)
    return paragraphs


def _ending(happened: Sequence[Event], before: State, after: State) -> list[str]:
    changes = _changes(before, after)
    lasting = [check for query, check in changes.items() if query not in OF_THE_MOMENT]
    # Where the player stands would tie the scenario to one route, so it is the last resort.
    return [*_refusals(happened), *lasting] or list(changes.values())


def _refusals(happened: Iterable[Event]) -> list[str]:
    """A refusal changes nothing, yet it is often the point."""
    refusals = (event for event in happened if isinstance(event, _REFUSALS))
    checks = (_check_of(event, "target", "rune", "reason") for event in refusals)
    return list(dict.fromkeys(checks))[-_MOST_REFUSALS:]


def _status_changes(happened: Sequence[Event], checks: Iterable[str]) -> Iterator[str]:
    """The ending shows neither a change that was undone, nor that nothing else answered."""
    changes = [event for event in happened if isinstance(event, events.StatusChanged)]
    stated = set(map(fold, checks))
    yield from dict.fromkeys(
        _check_of(change, "target", "to")
        for change in changes
        if fold(query_check(f"{change.target}.status", change.to)) not in stated
    )
    if changes:
        yield f"expect event status count={len(changes)}"
    elif any(isinstance(event, _SIGNS_OF_AN_ORB) for event in happened):
        yield "expect no event status"


def _check_of(event: Event, *names: str) -> str:
    fields = event.fields()
    return event_check(event.kind, {name: fields[name] for name in names if name in fields})


def _changes(before: State, after: State) -> dict[str, str]:
    # What came after the set-up, on a new level or by `place`, is measured from how it was made.
    old, as_made = facts(before), facts(State(new_scene(after.world.stage)))
    if before.world.stage.level is not after.world.stage.level:
        ids = after.world.stage.actors
        old = {query: value for query, value in old.items() if query.split(".")[0] not in ids}
    old = as_made | old
    changed = ((query, value) for query, value in facts(after).items() if old[query] != value)
    return {query: query_check(query, value) for query, value in changed}
