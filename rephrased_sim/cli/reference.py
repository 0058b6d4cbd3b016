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

Every command, query and event of the [scenario language](scenarios.md). This page is written by
`python -m rephrased_sim.cli.reference`, and a test keeps it current."""


def reference() -> str:
    commands = (
        (_code(command.usage), command.group, command.summary) for command in COMMANDS.commands
    )
    queries = ((_code(query.pattern), query.kind.name, query.summary) for query in QUERIES.values())
    events = (
        (
            _code(kind),
            ", ".join(map(_code, event.field_names()[1:])),
            ", ".join(map(_code, event.reasons)),
            event.told,
        )
        for kind, event in EVENTS.items()
    )
    sections = (
        _INTRODUCTION,
        "## Commands",
        _table(("Command", "Kind", "Meaning"), commands),
        "## Queries",
        _table(("Query", "Value", "Meaning"), queries),
        "## Events",
        "Each also has `tick`.",
        _table(("Kind", "Fields", "Reasons", "In a text trace"), events),
    )
    return "\n\n".join(sections) + "\n\n"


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
