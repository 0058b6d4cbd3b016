"""Shows a hint as glyphs on a card and marks in the world, so that it gives no meaning away."""

import math
from collections.abc import Callable

from rephrased_render.glyphs import Point
from rephrased_render.ui.pen import BODY, OVERLINE, Pen, Style
from rephrased_render.ui.prompts import Prompt, Prompts
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import position
from rephrased_sim.engine.state import Scene
from rephrased_sim.solver.hints import Hint

_NUMBER = Style(14, "bold", follows_text_size=False)
_MARK_HEIGHT_MM = 1000
_MARGIN = 40
_TEXTS = {
    "look": "The marked thing has to change.",
    "noun": "It answers to this word.",
    "sentence": "Say this.",
    "how": "Say this, with the marked runes.",
    "leave": "The way is open. Walk to the mark.",
    "reset": "There is no way on from here. Go back to the checkpoint.",
    "replay": "There is no way on from here. Restart the level from the pause menu.",
}


def text_of(hint: Hint) -> str:
    if hint.kind not in ("sentence", "how"):
        return _TEXTS[hint.kind]
    sentences = (
        (hint.kind == "sentence" or any(hint.runes), _TEXTS[hint.kind]),
        (None in hint.runes, "Draw the rest." if any(hint.runes) else "Draw this."),
        (len(hint.words) > 2, "The second pair must follow quickly."),
        (hint.carry, "A rune has to be carried."),
    )
    return " ".join(text for applies, text in sentences if applies)


def draw_hint_card(
    pen: Pen, prompts: Prompts, hint: Hint | None, is_thinking: bool, has_more: bool
) -> None:
    scale, canvas = pen.text_scale, pen.canvas
    text = text_of(hint) if hint else "Thinking…" if is_thinking else "Nothing comes to mind."
    words, width = hint.words if hint else (), 200 + 100 * scale
    lines = pen.wrapped(text, BODY, width - 40)
    height = 44 + (46 + 24 * len(lines)) * scale + (68 if words else 0)
    left, top = 24, canvas.height - 48 - 24 * scale - height
    canvas.box(left, top, width, height, pen.theme.card, 12)
    left, y = left + 20, top + 14 + 10 * scale
    pen.text("Hint", (left, y), OVERLINE, pen.theme.lit, "left")
    y += 4
    for line in lines:
        y += 24 * scale
        pen.text(line, (left, y), BODY, pen.theme.text, "left")
    for index, word in enumerate(words):
        pen.glyph(word, (left + 26 + 60 * index + 16 * (index // 2), y + 50), 26, pen.theme.lit)
    if not is_thinking:
        prompt = Prompt("hint", "Tell me more" if has_more else "Put away")
        prompts.row([prompt], (left, top + height - 16 - 12 * scale), "left")


def draw_hint_marks(pen: Pen, scene: Scene, hint: Hint, project: Callable[[Vector], Point]) -> None:
    """A mark that would be off the screen stays at its edge, to show the way."""
    canvas = pen.canvas

    def in_view(point: Vector) -> Point:
        x, y = project(point)
        return min(max(x, _MARGIN), canvas.width - _MARGIN), min(
            max(y, _MARGIN), canvas.height - 2 * _MARGIN
        )

    swell = 0 if pen.settings.reduced_motion else 3 * math.sin(pen.now * 3)
    for id in dict.fromkeys((*hint.things, *filter(None, hint.runes), *hint.carry)):
        foot = position(scene, scene.stage.actors[id])
        is_rune = id in scene.stage.runes
        centre = in_view(foot if is_rune else foot._replace(z=foot.z + _MARK_HEIGHT_MM))
        radius = (30 if is_rune else 48) + swell
        canvas.diamond(centre, radius + 3, pen.theme.ink, outline=7)
        canvas.diamond(centre, radius, pen.theme.lit, outline=3)
    for number, place in enumerate(hint.places, 1):
        canvas.disc(in_view(place), 12, pen.theme.ink)
        canvas.disc(in_view(place), 12, pen.theme.lit, outline=1.5)
        pen.text(str(number), in_view(place), _NUMBER, pen.theme.text)
