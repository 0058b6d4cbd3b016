"""Commands that shape a scenario's text. The parser carries them out, before anything runs."""

from collections.abc import Mapping

from rephrased_sim.basics.names import valid_name
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable

table = CommandTable()


@table.command("source FILE", "Inserts the lines of that file", "set-up")
def source(session: Session, file: str) -> None:
    raise AssertionError("the parser leaves no source line to run")


@table.command(
    "case KEY=VALUE...",
    "Runs the file once in a fresh world, with each `{KEY}` replaced by its value",
    "set-up",
    lambda values: [valid_name(key) for key in values],
)
def case(session: Session, values: Mapping[str, str]) -> None:
    """Its line is kept only to head the trace."""
