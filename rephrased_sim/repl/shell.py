"""Runs one typed line. Whatever goes wrong, the REPL goes on, with the world as it was."""

import traceback

from rephrased_sim.basics.problems import BadInput, Failure, RephrasedError, printable
from rephrased_sim.basics.streams import is_closed_pipe
from rephrased_sim.repl.commands import TABLE, TOOLS
from rephrased_sim.repl.lines import TYPED, placed
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.commands import structure
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.tokens import split_words

INTERRUPTED = 130


def execute(bench: Workbench, text: str, file: str | None = None, number: int | None = None) -> int:
    """Return the exit status that the line earns. A mistake is told with that file and number."""
    try:
        try:
            _run(bench, text)
        finally:
            bench.tell_watches()
    except RephrasedError as error:
        bench.screen.complain(str(placed(error, file, number)))
        return error.exit_status
    except KeyboardInterrupt:
        bench.screen.complain(f"stopped at tick {bench.state.tick}")
        return INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):
            raise
        # A fault of ours must not cost the branch, which is also the way to reproduce it.
        advice = "That is a bug in Rephrased. The world is as it was, and can still be exported."
        bench.screen.complain(printable(traceback.format_exc(), "\n") + advice)
        return Failure.exit_status
    return 0


def _run(bench: Workbench, text: str) -> None:
    words = split_words(text)
    if not words:
        return
    command = TABLE.find(words)
    if command in TOOLS.by_name.get(command.slots[0].name, ()):
        command.run(bench, *command.arguments(words))
    elif command.run is structure.case:
        raise BadInput("a case line belongs at the top of a scenario file")
    else:
        bench.play(parse_scenario(text, TYPED).lines)
