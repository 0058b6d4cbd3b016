"""The log of events. It is read from the steps of the branch, so it follows undo and travel."""

from collections.abc import Sequence
from pathlib import Path

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import format_value
from rephrased_sim.basics.wording import counted
from rephrased_sim.engine.events import EVENTS, Event
from rephrased_sim.repl.screen import FAINT, PLAIN, STRONG, THING, Row
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.lines import relative_to
from rephrased_sim.script.table import CommandTable

table = CommandTable()

EVENT_FIELDS = Names(
    "event field", sorted({field for event in EVENTS.values() for field in event.field_names()})
)

_MOST_ON_A_TERMINAL = 200


@table.command(
    "log [TERM...]",
    "Lists the events of this branch that have each term: some text, or FIELD=VALUE",
    "tool",
)
def log(bench: Workbench, terms: Sequence[str]) -> None:
    texts = [fold(term) for term in terms if "=" not in term]
    pairs = (term.partition("=") for term in terms if "=" in term)
    fields = [(EVENT_FIELDS.find(field), fold(value)) for field, _, value in pairs]
    steps = bench.history.now.branch()
    found = [(step, event) for step in steps for event in step.events if _has(event, texts, fields)]
    if not found:
        total = sum(len(step.events) for step in steps)
        bench.screen.say(f"no match among {counted(total, 'event')}" if total else "no event yet")
        return
    shown = found[-_MOST_ON_A_TERMINAL:] if bench.screen.has_colour else found
    width = max(len(event.kind) for _, event in shown)
    rows: list[Row] = []
    if left_out := len(found) - len(shown):
        rows.append([(FAINT, f"({left_out:,} earlier are not shown; add a term to narrow them)")])
    last_step = None
    for step, event in shown:
        if step is not last_step:
            rows.append([(STRONG, relative_to(Path(), step.text))])
        last_step = step
        kind = event.kind.ljust(width + 2)
        rows.append([(FAINT, f"{event.tick:>7}t  "), (THING, kind), (PLAIN, event.story())])
    bench.screen.draw(rows)


def _has(event: Event, texts: Sequence[str], fields: Sequence[tuple[str, str]]) -> bool:
    values = {name: fold(format_value(value)) for name, value in event.fields().items()}
    if not all(values.get(name) == value for name, value in fields):
        return False
    told = fold(" ".join((event.kind, event.story(), *values.values()))) if texts else ""
    return all(text in told for text in texts)
