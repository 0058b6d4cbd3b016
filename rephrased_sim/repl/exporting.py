"""Writes a branch as a scenario, with `expect` lines for what its play changed."""

from pathlib import Path

from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import format_value
from rephrased_sim.engine import events
from rephrased_sim.engine.scenes import new_scene
from rephrased_sim.engine.state import State
from rephrased_sim.repl.facts import OF_THE_MOMENT, facts
from rephrased_sim.repl.history import History
from rephrased_sim.repl.lines import relative_to
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.commands.memory import resume_lines

_REFUSALS = (events.Rejected, events.CommandRejected, events.RuneRefused, events.CarryRefused)
_MOST_REFUSALS = 20


def scenario_text(history: History, folder: Path) -> str:
    """Return the current branch, for a file in that folder."""
    branch = history.now.branch()
    texts = [relative_to(folder, step.text) for step in branch[1:]]
    groups = [COMMANDS.by_name[fold(text.split()[0])][0].group for text in texts]
    first_action = groups.index("action") if "action" in groups else len(texts)

    last_checks = set()
    for text, group in zip(reversed(texts), reversed(groups), strict=True):
        if group != "check":
            break
        last_checks.add(fold(text))
    before = history.snapshot_at(branch[first_action]).state
    changes = _changes(before, history.session.state)
    lasting = [check for query, check in changes.items() if query not in OF_THE_MOMENT]
    # Where the player stands would tie the scenario to one route, so it is the last resort.
    for check in [*_refusals(history), *lasting] or changes.values():
        if fold(check) not in last_checks:
            texts.append(check)
            groups.append("check")

    # A paragraph for the set-up, and one for each stretch of play with its checks.
    lines = resume_lines(history.snapshot_at(history.root).state)
    for at, text in enumerate(texts):
        is_new = at == first_action or (groups[at - 1] == "check" and groups[at] != "check")
        lines += ["", text] if at and is_new else [text]
    return "".join(f"{line}\n" for line in lines)


def _refusals(history: History) -> list[str]:
    """A refusal changes nothing, yet it is often the point."""
    checks: dict[str, None] = {}
    for event in history.session.seen_events():
        if isinstance(event, _REFUSALS) and len(checks) < _MOST_REFUSALS:
            fields = event.fields()
            named = (it for it in ("target", "rune", "reason") if it in fields)
            pairs = " ".join(f"{it}={format_value(fields[it])}" for it in named)
            checks[f"expect event {event.kind} {pairs}"] = None
    return list(checks)[::-1]


def _changes(before: State, after: State) -> dict[str, str]:
    # What came after the set-up, on a new level or by `place`, is measured from how it was made.
    old, as_made = facts(before), facts(State(new_scene(after.world.stage)))
    if before.world.stage.level is not after.world.stage.level:
        ids = after.world.stage.actors
        old = {query: value for query, value in old.items() if query.split(".")[0] not in ids}
    old = as_made | old
    changed = ((query, value) for query, value in facts(after).items() if old[query] != value)
    return {query: f"expect {query} == {value}" for query, value in changed}
