"""Writes docs/reference.md from the tables that the parser and the engine use.

Run `python -m rephrased_sim.cli.reference` in the project's folder after changing one.
"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rephrased_sim.basics.outputs import text_seal
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.engine.events import EVENTS
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.queries import QUERIES

_SEAL = text_seal("rephrased_sim.cli.reference", "<!-- {} -->")
_INTRODUCTION = """\
# Reference

This page lists every command, query and event of the [scenario language](scenarios.md). The
[glossary](glossary.md) explains its terms. It is generated from the source by
`python -m rephrased_sim.cli.reference`."""
_GROUPS = {"set-up": "Set-up", "action": "Actions", "check": "Checks"}


def reference() -> str:
    queries = ((_code(query.pattern), query.kind.name, query.summary) for query in QUERIES.values())
    events = (
        (_code(kind), ", ".join(map(_code, event.field_names()[1:])), event.told)
        for kind, event in EVENTS.items()
    )
    reasons = (
        (_code(kind), _code(reason), told)
        for kind, event in EVENTS.items()
        for reason, told in event.reasons.items()
    )
    sections = (
        _INTRODUCTION,
        "## Commands",
        "Replace the words in capitals with your own values. `...` means one or more.",
        *(f"### {title}\n\n{_commands(group)}" for group, title in _GROUPS.items()),
        "## Queries",
        "A query reads one value, in `expect`, `show`, a condition or `Simulation.get`.",
        _table(("Query", "Value", "Meaning"), queries),
        "## Events",
        "Check for one with a line such as `expect event status to=Open`. Each also has a `tick`.",
        _table(("Kind", "Fields", "In a text trace"), events),
        "### Reasons",
        _table(("Event", "`reason`", "In a text trace"), reasons),
    )
    return "\n\n".join(sections) + "\n\n"


def _commands(group: str) -> str:
    commands = (command for command in COMMANDS.commands if command.group == group)
    return _table(("Command", "What it does"), ((_code(c.usage), c.summary) for c in commands))


def _code(text: str) -> str:
    return f"`{text}`"


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (heading, ["---"] * len(heading), *rows)
    cells = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def main() -> int:
    try:
        _SEAL.write({Path("docs/reference.md"): reference().encode()})
    except BadInput as error:
        print(error, file=sys.stderr)
        return error.exit_status
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
