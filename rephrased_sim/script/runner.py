"""Plays a scenario, or each of its cases, from a fresh start to a clean quit."""

from collections.abc import Iterable

import attrs

from rephrased_sim.content.library import Content
from rephrased_sim.content.problems import RephrasedError
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough.playthrough import Playthrough
from rephrased_sim.script.parser import Case, Scenario
from rephrased_sim.script.session import Passage, Session
from rephrased_sim.script.trace import TraceLine, final_statuses, text_trace
from rephrased_sim.storage.store import Store


@attrs.frozen
class Outcome:
    passages: list[Passage]
    state: State
    """After the last line that ran, and before quitting."""
    error: RephrasedError | None

    def text_trace(self) -> list[TraceLine]:
        return text_trace(self.passages, () if self.error else final_statuses(self.state))


def play(script: Scenario | Case, content: Content, store: Store | None = None) -> Outcome:
    """Run each line until one fails. That error is returned, with the trace up to it."""
    lines, passages, error = script.lines, list[Passage](), None
    case = script if isinstance(script, Case) else script.cases[0]
    session = Session(Playthrough(content, store=store))
    try:
        for line in lines:
            session.run(line, passages)
    except RephrasedError as failure:
        error = case.blame(failure)
    finally:
        state = session.state.copy()
        try:
            session.playthrough.quit()
        except RephrasedError as failure:
            # A save that was not written must not hide the line that failed, nor hide behind it.
            error = joined([error, failure] if error else [failure])
    return Outcome(passages, state, error)


def joined(errors: Iterable[RephrasedError]) -> RephrasedError:
    """Return one error with the problems of them all, and the gravest exit status."""
    errors = list(errors)
    gravest = max(errors, key=lambda it: it.exit_status)
    return type(gravest)(*(problem for error in errors for problem in error.problems))
