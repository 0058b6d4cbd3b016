"""Plays a scenario from a fresh start to a clean quit."""

import attrs

from rephrased_sim.content.library import Content
from rephrased_sim.content.problems import RephrasedError
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough.playthrough import Playthrough
from rephrased_sim.script.parser import Scenario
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


def play(scenario: Scenario, content: Content, store: Store | None = None) -> Outcome:
    """Run each line until one fails. That error is returned, with the trace up to it."""
    session, passages, error = Session(Playthrough(content, store=store)), list[Passage](), None
    try:
        for line in scenario.lines:
            session.run(line, passages)
    except RephrasedError as failure:
        error = failure
    finally:
        state = session.state.copy()
        session.playthrough.quit()
    return Outcome(passages, state, error)
