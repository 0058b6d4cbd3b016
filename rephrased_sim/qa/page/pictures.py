"""Pictures of the moments that a page tells of."""

import base64
import io

from rephrased_render.extra import needing_play_extra

from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.qa.goldens.changes import Change
from rephrased_sim.qa.goldens.grouping import Difference
from rephrased_sim.script.parser import Case
from rephrased_sim.script.runner import Outcome, play

_SIZE = (640, 360)
# Each takes up to a second with no graphics card, and 60 kB of the page.
_MOST_PICTURES = 15


class Photographer:
    """Each picture is a JPEG in base 64, or none. A page is still of use without them."""

    def __init__(self, content: Content, subjects: str) -> None:
        self._content, self._subjects, self._taken = content, subjects, 0
        self.excuse = ""
        """Why it takes no more."""

    def of_failure(self, case: Case, outcome: Outcome) -> str | None:
        return self._take(case, outcome.state.tick) if isinstance(outcome.error, Failure) else None

    def of_difference(self, change: Change, difference: Difference | None) -> str | None:
        """With no difference to show, it shows how the scenario ends."""
        if change.scenario is None or self.excuse:
            return None
        at = difference.new_line if difference else len(change.trace) - 1
        title = change.trace[at].case
        try:
            cases = change.scenario.read().cases
        except BadInput:
            return None  # It has been edited since it was played.
        case = next((case for case in cases if case.title == title), cases[0])
        outcome = play(case, self._content)
        earlier = (line.text for line in change.trace[:at] if line.case == title)
        passages = outcome.passages[sum(text[:1] not in " +" for text in earlier) :]
        tick = passages[0].first_tick + difference.tick if passages and difference else None
        return self._take(
            case, min(outcome.state.tick, outcome.state.tick if tick is None else tick)
        )

    def _take(self, case: Case, tick: int) -> str | None:
        if self._taken == _MOST_PICTURES:
            self.excuse = f"Only the first {_MOST_PICTURES} {self._subjects} have a picture."
        if self.excuse:
            return None
        try:
            with needing_play_extra():
                from rephrased_render.filming import film
                from rephrased_render.offscreen import Studio
            with Studio(_SIZE) as studio:
                frames = film(studio, self._content, OPEN_FLOOR, case.lines, range(tick, tick + 1))
        except BadInput as error:
            self.excuse = f"Pictures are left out: {error}"
            return None
        self._taken += 1
        for frame in frames:
            frame.save(stream := io.BytesIO(), "JPEG", quality=80)
            return base64.b64encode(stream.getvalue()).decode()
        return None
