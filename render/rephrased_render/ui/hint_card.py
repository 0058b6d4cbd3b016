"""Shows a hint as glyphs on a card and marks in the world, so that it gives no meaning away."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rephrased_render.glyphs import Point
from rephrased_render.ui.hint_reading import advised_voice, is_on_a_plate, walls_with_words
from rephrased_render.ui.pen import BODY, OVERLINE, Pen, Style
from rephrased_render.ui.prompts import Prompt, Prompts
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.knowledge.unsaying import takeable_back
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.solver.hints import Hint

_NUMBER = Style(14, "bold", follows_text_size=False)
_BADGE_RADIUS = 11
_GLYPH_ROW_HEIGHT = 54
_MARK_HEIGHT_MM = 1000
_RING_MM = 450
_ON_THE_SPOT_MM = 200
_MARGIN = 40
_TEXTS = {
    "look": "The marked thing has to change.",
    "noun": "It answers to this word.",
    "sentence": "Say this.",
    "how": "Do this, in order.",
    "leave": "The way is open. Walk to the mark.",
    "reset": "There is no way on from here. Reset goes back to the checkpoint.",
    "replay": "There is no way on from here. Restart the level from the pause menu.",
}
_ORDERS = {
    "use": "Use the rune",
    "draw": "Draw",
    "wipe": "Wipe the board",
    "pick_up": "Pick up",
    "put_down": "Put down",
}


class CardRow(NamedTuple):
    """A line of the card. If it has a number, so has its mark in the world."""

    text: str
    words: tuple[str, ...] = ()
    number: int | None = None


def text_of(hint: Hint) -> str:
    if hint.kind == "sentence" and len(hint.words) > 2:
        return "Say this. The second pair must follow quickly."
    if hint.kind == "unsay":
        taken = "your last sentence" if hint.times == 1 else f"your last {hint.times} sentences"
        return f"There is no way on from here. Unsay {taken}."
    if hint.kind == "leave" and hint.steps:
        return "Do this, then walk to the mark." if hint.things else _TEXTS["how"]
    return _TEXTS[hint.kind]


def rows_of(hint: Hint, state: State) -> list[CardRow]:
    if hint.kind == "unsay":
        taken = itertools.islice(takeable_back(state), hint.times)
        return [CardRow("", (before.verb, before.noun)) for before in taken]
    if not hint.steps:
        return [CardRow("", hint.words)] if hint.words else []
    scene = state.scene
    first_timed = next((step for step in hint.steps if step.is_timed), None)
    rows = []
    for number, step in enumerate(hint.steps, 1):
        if step is first_timed:
            rows.append(CardRow("Then, in time:"))
        text = _ORDERS.get(step.action, "")
        if step.place:
            where = "on the plate" if is_on_a_plate(scene, step.place) else "in the ring"
            text = f"{'Stay' if _is_on(scene, step.place) else 'Stand'} {where}"
        rows.append(CardRow(text, (step.word,) if step.word else (), number))
    return rows


def draw_hint_card(
    pen: Pen, prompts: Prompts, state: State, hint: Hint | None, is_thinking: bool, has_more: bool
) -> None:
    scale, canvas = pen.text_scale, pen.canvas
    text = text_of(hint) if hint else "Thinking…" if is_thinking else "Nothing comes to mind."
    if hint and walls_with_words(state, hint):
        text += " The marked wall shows a word with no rune."
    if hint and advised_voice(state.scene, hint):
        text += " The gold dashes are its reach."
    width = 200 + 100 * scale
    rows = [
        *map(CardRow, pen.wrapped(text, BODY, width - 40)),
        *(rows_of(hint, state) if hint else ()),
    ]
    heights = [
        _GLYPH_ROW_HEIGHT if row.words else (30 if row.number else 24) * scale for row in rows
    ]
    bottom, frame = canvas.height - 48 - 24 * scale, 44 + 46 * scale
    # A long list is squeezed, so that its first steps are never off the screen.
    squeeze = min(1, (bottom - 24 - frame) / sum(heights))
    top = bottom - frame - sum(heights) * squeeze
    canvas.box(24, top, width, bottom - top, pen.theme.card, 12)
    left, y = 44, top + 14 + 10 * scale
    pen.text("Hint", (left, y), OVERLINE, pen.theme.lit, "left")
    y += 4 + 12 * scale
    for row, height in zip(rows, heights, strict=True):
        _draw_row(pen, row, (left, y + height * squeeze / 2), 25 * squeeze)
        y += height * squeeze
    if not is_thinking:
        prompt = Prompt("hint", "Tell me more" if has_more else "Put away")
        prompts.row([prompt], (left, bottom - 16 - 12 * scale), "left")


def draw_hint_marks(pen: Pen, state: State, hint: Hint, project: Callable[[Vector], Point]) -> None:
    """A mark that would be off the screen stays at its edge, to show the way."""
    canvas, scene = pen.canvas, state.scene

    def in_view(point: Vector) -> Point:
        x, y = project(point)
        right, bottom = canvas.width - _MARGIN, canvas.height - 2 * _MARGIN
        return min(max(x, _MARGIN), right), min(max(y, _MARGIN), bottom)

    swell = 0 if pen.settings.reduced_motion else 3 * math.sin(pen.now * 3)
    under_marks: dict[str, Point] = {}
    runes = (step.rune for step in hint.steps if step.rune)
    for id in dict.fromkeys((*hint.things, *walls_with_words(state, hint), *runes)):
        foot = scene.stage.actors[id].position(scene)
        is_rune = id in scene.stage.runes
        x, y = in_view(foot if is_rune else foot._replace(z=foot.z + _MARK_HEIGHT_MM))
        radius = 30 if is_rune else 48
        canvas.diamond((x, y), radius + swell + 3, pen.theme.ink, outline=7)
        canvas.diamond((x, y), radius + swell, pen.theme.lit, outline=3)
        under_marks[id] = (x, y + radius)
    badges: list[tuple[int, Point]] = []
    for number, step in enumerate(hint.steps, 1):
        if step.place:
            x, y = _draw_ring(pen, scene, step.place, in_view(step.place), project)
            badges.append((number, (x, y + _BADGE_RADIUS)))
        elif step.rune:
            badges.append((number, under_marks[step.rune]))
    _draw_badges_apart(pen, badges)


def _is_on(scene: Scene, place: Vector) -> bool:
    return math.dist(scene.player.position, place) <= _ON_THE_SPOT_MM


def _draw_row(pen: Pen, row: CardRow, start: Point, glyph_radius: float) -> None:
    x, y = start
    if row.number:
        _draw_badge(pen, row.number, (x + _BADGE_RADIUS, y))
        x += 2 * _BADGE_RADIUS + 10
    if row.text:
        pen.text(row.text, (x, y), BODY, pen.theme.text, "left")
        x += pen.width(row.text, BODY) + 12
    for index, word in enumerate(row.words):
        pen.glyph(word, (x + 26 + 60 * index + 16 * (index // 2), y), glyph_radius, pen.theme.lit)


def _draw_ring(
    pen: Pen, scene: Scene, place: Vector, centre: Point, project: Callable[[Vector], Point]
) -> Point:
    """Draw a ring that lies on the ground, and return its lowest point. Sol turns it blue."""
    (x, y), (true_x, true_y), outline = centre, project(place), []
    for step in range(25):
        turn = math.tau * step / 24
        east, north = round(_RING_MM * math.cos(turn)), round(_RING_MM * math.sin(turn))
        edge_x, edge_y = project(Vector(place.x + east, place.y + north, place.z))
        outline.append((x + edge_x - true_x, y + edge_y - true_y))
    is_there = _is_on(scene, place)
    pen.canvas.line(outline, 6, pen.theme.ink)
    pen.canvas.line(outline, 2.5, pen.theme.matched if is_there else pen.theme.lit)
    if not is_there:
        pen.canvas.disc(centre, 3, pen.theme.ink)
    return max(outline, key=lambda point: point[1])


def _draw_badges_apart(pen: Pen, badges: Sequence[tuple[int, Point]]) -> None:
    drawn: list[Point] = []
    for number, (x, y) in badges:
        while any(math.dist((x, y), other) < 2 * _BADGE_RADIUS for other in drawn):
            x += 2
        drawn.append((x, y))
        _draw_badge(pen, number, (x, y))


def _draw_badge(pen: Pen, number: int, centre: Point) -> None:
    pen.canvas.disc(centre, _BADGE_RADIUS, pen.theme.ink)
    pen.canvas.disc(centre, _BADGE_RADIUS, pen.theme.lit, outline=1.5)
    pen.text(str(number), centre, _NUMBER, pen.theme.text)
