"""The buttons for another try: say again, unsay and reset. In a dead end, one is offered."""

import math

from rephrased_render.controls.repeating import Repeater
from rephrased_render.ui.hint_card import text_of
from rephrased_render.ui.pen import BODY, Pen
from rephrased_render.ui.prompts import Prompt, Prompts
from rephrased_render.ui.theme import faded
from rephrased_sim.engine.knowledge.unsaying import last_sentence
from rephrased_sim.engine.state import State
from rephrased_sim.solver.hints import Hint

_OFFER_SECONDS = 1.2


class Retries:
    def __init__(self, pen: Pen, prompts: Prompts, repeater: Repeater) -> None:
        self._pen, self._prompts, self._repeater = pen, prompts, repeater
        self._offer: Hint | None = None
        self._offered_at = -math.inf

    def offer(self, way_out: Hint | None) -> None:
        if way_out != self._offer:
            self._offer, self._offered_at = way_out, self._pen.now

    def draw(self, state: State) -> None:
        """They stack in the top right corner, which is nearly always sky."""
        pen, before, words = self._pen, last_sentence(state), self._repeater.sentence(state)
        prompts = [Prompt("reset", "Reset")]
        # Unsay keeps its place, or one click too many on it would say the sentence again.
        if before or words or self._repeater.is_under_way:
            prompts.append(Prompt("unsay", "Unsay", (before.verb, before.noun) if before else ()))
        if self._repeater.is_under_way:
            prompts.append(Prompt("again", "Stop"))
        elif words:
            prompts.append(Prompt("again", "Again", words))
        right, top, height = pen.canvas.width - 24, 20.0, 20 + 24 * pen.text_scale
        presence = min(1, (pen.now - self._offered_at) / _OFFER_SECONDS)
        for prompt in prompts:
            with pen.opacity(0.5 if prompt.action == "unsay" and not before else 1):
                self._prompts.row([prompt], (right - 16, top + height / 2), "right", has_card=True)
            if self._offer and prompt.action == self._offer.kind:
                left, colour = pen.spots[-1].left - 4, faded(pen.theme.lit, presence)
                pen.canvas.box(left, top + 2, right - left, height - 4, colour, 12, outline=2.5)
            top += height
        if self._offer:
            with pen.opacity(presence):
                self._draw_offer(text_of(self._offer), right, top + 2)

    def _draw_offer(self, text: str, right: float, top: float) -> None:
        pen, leading = self._pen, 24 * self._pen.text_scale
        lines = pen.wrapped(text, BODY, 230 * pen.text_scale)
        width = max(pen.width(line, BODY) for line in lines) + 36
        pen.canvas.box(right - width, top, width, len(lines) * leading + 20, pen.theme.card, 12)
        for index, line in enumerate(lines):
            at = (right - width + 18, top + 10 + (index + 0.5) * leading)
            pen.text(line, at, BODY, pen.theme.text, "left")
