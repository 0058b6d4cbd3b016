"""`help`, which is read from the tables of commands, queries and events; and leaving."""

import textwrap
import typing

from rephrased_sim.basics.names import Names
from rephrased_sim.engine.events import EVENTS
from rephrased_sim.repl.screen import FAINT, PLAIN, STRONG, Row, columns
from rephrased_sim.repl.vocabulary import HELP_TOPICS, keys_of
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.commands.checks import EVENT_KINDS
from rephrased_sim.script.queries import QUERIES
from rephrased_sim.script.table import CommandTable, Group

table = CommandTable()


@table.command("help", "Lists the commands", "tool")
def list_commands(bench: Workbench) -> None:
    rows: list[Row] = []
    for group in typing.get_args(Group):
        names = dict.fromkeys(
            command.slots[0].name for command in bench.table.commands if command.group == group
        )
        lines = textwrap.wrap(" ".join(names), max(bench.screen.size[0] - 10, 20))
        rows += ([(STRONG, "" if at else group), (PLAIN, line)] for at, line in enumerate(lines))
    bench.screen.draw(columns(rows))
    bench.screen.say("", "For more, type help COMMAND, help queries or help events.")


@table.command("help TOPIC", "Explains a command, or lists the `queries` or the `events`", "tool")
def explain(bench: Workbench, topic: str) -> None:
    topic = Names("command", (*bench.table.by_name, *HELP_TOPICS)).find(topic)
    rows: list[Row] = []
    if topic == "queries":
        rows = columns(
            [[(STRONG, query.pattern), (PLAIN, query.summary)] for query in QUERIES.values()]
        )
    elif topic == "events":
        fields = {kind: " ".join(EVENTS[kind].field_names()[1:]) for kind in EVENT_KINDS}
        rows = columns([[(STRONG, kind), (PLAIN, names)] for kind, names in fields.items()])
    for command in bench.table.by_name.get(topic, ()):
        rows += [[(STRONG, command.usage)], [(PLAIN, f"    {command.summary}")]]
        if keys := " ".join(keys_of(command)):
            lines = textwrap.wrap(f"Keys: {keys}", max(bench.screen.size[0] - 6, 20))
            rows += ([(FAINT, f"    {line}")] for line in lines)
    bench.screen.draw(rows)


@table.command("exit", "Leaves, as Ctrl-D does", "tool")
@table.command("quit", "Leaves, as Ctrl-D does", "tool")
def leave(bench: Workbench) -> None:
    bench.is_done = True
