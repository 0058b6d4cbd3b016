"""Plays a scenario, or each of its cases, from a fresh start to a clean quit."""

from collections.abc import Callable, Iterable

import attrs

from rephrased_sim.basics.problems import BadInput, RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import Case, Scenario
from rephrased_sim.script.session import Passage, Session
from rephrased_sim.script.trace import TraceLine, text_trace
from rephrased_sim.storage.store import Store


@attrs.frozen
class Outcome:
    passages: list[Passage]
    state: State
    """After the last line that ran, and before quitting."""
    error: RephrasedError | None

    def text_trace(self) -> list[TraceLine]:
        return text_trace(self.passages, None if self.error else self.state)


def play(
    script: Scenario | Case,
    content: Content,
    store: Store | None = None,
    check: Callable[[Passage], None] = lambda _: None,
) -> Outcome:
    """Run each line until it, or `check` of it, fails. That error is returned, with the trace."""
    lines, passages, errors = script.lines, list[Passage](), list[RephrasedError]()
    case = script if isinstance(script, Case) else script.cases[0]
    session = Session(Playthrough(content, store=store))
    try:
        for line in lines:
            session.run(line, passages)
            check(passages[-1])
    except RephrasedError as error:
        errors.append(case.blame(error, line))
    finally:
        state = session.state.copy()
        try:
            session.playthrough.quit()
        except RephrasedError as error:
            errors.append(error.at(case.file, None))
    if session.playthrough.store.has_lost_work:
        errors.append(BadInput("not all that it saved has reached the disk").at(case.file, None))
    return Outcome(passages, state, joined(errors) if errors else None)


def joined(errors: Iterable[RephrasedError]) -> RephrasedError:
    """Return one error with the problems of them all, and the gravest exit status."""
    errors = list(errors)
    gravest = max(errors, key=lambda error: error.exit_status)
    return type(gravest)(*(problem for error in errors for problem in error.problems))
