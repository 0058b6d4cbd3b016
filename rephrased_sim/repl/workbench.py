"""All that the REPL's own commands work on: a session, its history, marks and watches."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, RephrasedError, printable
from rephrased_sim.basics.units import format_value
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.events import CandidateChanged
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.repl.history import History, Step
from rephrased_sim.repl.lines import TYPED, parse_line, placed
from rephrased_sim.repl.recording import RecordingSession
from rephrased_sim.repl.screen import FAINT, PLAIN, STRONG, Row, Screen
from rephrased_sim.script.churn import left_out
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.queries import read_query
from rephrased_sim.script.session import Line, Passage, Session
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.tokens import join_words
from rephrased_sim.script.trace import passage_text
from rephrased_sim.storage.store import Store

_MOST_ROWS_OF_TRACE = 2000


def _told(passage: Passage) -> Iterator[str]:
    """Tell it as a trace would, and also which rune it left within reach for the next command."""
    churn = left_out([passage.line])
    passed = (event for event in reversed(passage.events) if type(event) is CandidateChanged)
    last = next(passed, None)
    return passage_text(passage, lambda event: type(event) not in churn or event is last)


class Workbench:
    def __init__(self, table: CommandTable, store: Store | None = None) -> None:
        self.table = table
        self.screen = Screen()
        self.session = RecordingSession(NotingPlaythrough(load_content(), store=store))
        self.history = History(self.session)
        self.marks: dict[str, Step] = {}
        self.watches: dict[str, str] = {}
        """Each watched query, with its value as it was last told."""
        self.exports: dict[Path, str] = {}
        """What this session last exported to each file."""
        self.is_done = False

    @property
    def state(self) -> State:
        return self.session.state

    def start(self, content: Iterable[Path], level: str | None = None) -> None:
        """Begin by playing lines, so that an export begins just as this session did."""
        commands = [["content", str(folder)] for folder in content]
        commands += [["level", level]] if level else []
        try:
            self.history.play([parse_line(join_words(words)) for words in commands], [], "start")
        except RephrasedError as error:
            raise placed(error, None, None) from None

    def play(self, lines: Sequence[Line]) -> None:
        """Play lines as one command, and tell what they caused. Ctrl-C is passed on after that."""
        passages: list[Passage] = []
        is_stopped = self.history.play(lines, passages)
        rows: list[Row] = []
        for passage in passages:
            text, *story = _told(passage)
            if passage.line.file != TYPED:
                rows.append([(STRONG, text)])
            rows += ([(FAINT, told[:8]), (PLAIN, told[8:])] for told in story)
        if self.screen.has_colour and len(rows) > _MOST_ROWS_OF_TRACE:
            spare = len(rows) - _MOST_ROWS_OF_TRACE
            rows[:spare] = [[(FAINT, f"({spare} earlier lines are not shown)")]]
        self.screen.draw(rows)
        if is_stopped:
            raise KeyboardInterrupt

    def scratch(self) -> Session:
        """Return a copy of this moment, to try things on."""
        session = Session(Playthrough(self.session.playthrough.content))
        session.restore(self.session.snapshot())
        return session

    def read(self, query: str) -> str:
        """A watched query may name what another branch or level lacks."""
        try:
            return printable(format_value(read_query(self.state, query)))
        except BadInput:
            return "unknown here"

    def tell_watches(self) -> None:
        for query, told in self.watches.items():
            if (value := self.read(query)) != told:
                self.watches[query] = value
                self.screen.draw([[(FAINT, "   watch  "), (STRONG, f"{query} is {value}")]])
