"""Plays scenario lines under the referee, and writes down what a replay needs."""

import contextlib
from collections.abc import Iterator

from rephrased_sim.basics.problems import Failure, Problem, RephrasedError
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.qa.fuzz.invariants.violation import Violation, crash, hang
from rephrased_sim.qa.fuzz.referee import Referee
from rephrased_sim.qa.watchdog import Overdue, allowing
from rephrased_sim.script.lines import made_line
from rephrased_sim.script.parser import Scenario
from rephrased_sim.script.session import Line, Session
from rephrased_sim.script.writing import input_lines

# A line takes a few thousandths of a second, and the slowest a few seconds.
_PATIENCE_SECONDS = 60


class Trial:
    def __init__(self, content: Content) -> None:
        self.referee = Referee(content)
        self.session = Session(self.referee)
        self.lines: list[str] = []
        """A scenario that runs to the present state with no line refused."""

    def start(self, level: Level | None) -> None:
        with self.judging():
            if level:
                self.referee.start_level(level)
                self.referee.take_events()

    def run(self, line: Line) -> None:
        """Raises `Violation`, or the error with which the line was refused."""
        ticks = line.arguments[-1] if line.command.usage.endswith("DURATION") else 0
        assert isinstance(ticks, int)
        with self.judging(_PATIENCE_SECONDS + ticks // TICKS_PER_SECOND):
            self.session.run(line, [])

    def attempt(self, text: str) -> bool:
        """Play a line that may be refused, such as a walk with no way through."""
        self.lines.append(text)
        self.referee.held.clear()
        is_played = True
        try:
            self.run(made_line(text))
        except RephrasedError:
            # It would end a scenario, but the ticks that it took first have happened.
            self.lines[-1:] = input_lines(self.referee.held)
            self.referee.tally["refused lines"] += 1
            is_played = False
        # A level that cannot be read ends the run here, or else every later line would be refused.
        if self.session.scene.activity.leaving_for:
            with self.judging():
                self.referee.arrive()
                self.referee.take_events()
        return is_played

    @contextlib.contextmanager
    def judging(self, seconds: int = _PATIENCE_SECONDS) -> Iterator[None]:
        """Make a violation of any crash or hang inside, and check what is left afterwards."""
        try:
            with allowing(seconds):
                yield
                self.referee.check_between_lines()
        except Overdue as error:
            raise hang(error, seconds) from None
        except (Violation, RephrasedError):
            raise
        except Exception as error:
            raise crash(error) from error


def replay(content: Content, scenario: Scenario) -> None:
    """Run any scenario, and fail at the first line that fails or breaks an invariant."""
    for case in scenario.cases:
        trial = Trial(content)
        for line in case.lines:
            try:
                trial.run(line)
            except Violation as violation:
                failure = Failure(Problem(str(violation), line.file, line.number))
                raise case.blame(failure, line) from None
