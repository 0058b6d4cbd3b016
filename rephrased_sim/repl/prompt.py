"""The REPL in a terminal: a prompt with colour, lasting history and a status bar."""

import os
from collections.abc import Iterable

import platformdirs
from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

from rephrased_sim.basics.problems import printable
from rephrased_sim.repl.editing import LineCompleter, LineLexer
from rephrased_sim.repl.screen import MISTAKE, PLAIN, STRONG, Piece, Row, Screen
from rephrased_sim.repl.shell import execute
from rephrased_sim.repl.workbench import Workbench


class TerminalScreen(Screen):
    def __init__(self) -> None:
        self.has_colour = not os.environ.get("NO_COLOR")

    def draw(self, rows: Iterable[Row]) -> None:
        pieces: list[Piece] = []
        for row in rows:
            pieces += (*((style, printable(text)) for style, text in row), (PLAIN, "\n"))
        print_formatted_text(FormattedText(pieces), end="")

    def complain(self, message: str) -> None:
        lines = message.split("\n")
        self.draw([(PLAIN if line.startswith(" ") else MISTAKE, line)] for line in lines)


def prompt(bench: Workbench) -> None:
    bench.screen = TerminalScreen()
    bench.screen.say("Type help for the commands. Tab completes, and Ctrl-D leaves.")
    asker: PromptSession[str] = PromptSession(
        FormattedText([(STRONG, "> ")]),
        history=_typed_history(bench.screen),
        auto_suggest=AutoSuggestFromHistory(),
        completer=LineCompleter(bench),
        complete_while_typing=False,
        lexer=LineLexer(bench),
    )
    while not bench.is_done:
        try:
            with patch_stdout():  # A saves folder may report from its own thread.
                typed = asker.prompt(bottom_toolbar=status_bar(bench))
            # A paste brings several lines at once.
            for text in typed.split("\n"):
                if bench.is_done or execute(bench, text):
                    break
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def status_bar(bench: Workbench) -> str:
    orb, read = bench.state.world.activity.orb, bench.read
    sentence = f"{orb.verb.word} {orb.noun.word} {read('orb.radius')} m" if orb else "none"
    parts = [
        f"tick {read('tick')}",
        f"pending {read('pending')}",
        f"orb {sentence}",
        f"candidate {read('candidate')}",
        *(f"{query} {value}" for query, value in bench.watches.items()),
    ]
    return " " + " | ".join(parts)


def _typed_history(screen: Screen) -> History:
    path = platformdirs.user_state_path("Rephrased", appauthor=False) / "repl-history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("a+b").close()
    except OSError as error:
        screen.say(f"Typed lines will not be kept: {path} cannot be written: {error.strerror}")
        return InMemoryHistory()
    return FileHistory(path)
