"""Draws text, glyphs and ornaments in the player's settings, and notes what can be clicked."""

import contextlib
import math
import re
from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple

from PIL import Image

from rephrased_render.glyphs import Point, extent, glyph_lines, stroke_lines
from rephrased_render.preferences.settings import Settings
from rephrased_render.ui import atlas, theme
from rephrased_render.ui.atlas import Face
from rephrased_render.ui.canvas import Canvas
from rephrased_render.ui.theme import Colour, faded
from rephrased_render.world.moment import eased
from rephrased_sim.content.library import Content
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.state import State

Align = Literal["left", "centre", "right"]

_SHIFTS: dict[Align, float] = {"left": 0.5, "centre": 0, "right": -0.5}
_BASE_REACH = 1.42
_FIRST_STAND_IN = 0xF0000
"""From here on, characters are for private use. In a line of text, one stands for each glyph."""
_STAND_IN = re.compile("([\U000f0000-\U000ffffd])")
_LONGEST_LINE = 500
"""In characters. It is more than the widest screen holds."""


class Style(NamedTuple):
    size: float
    face: Face = "regular"
    tracking: float = 0
    """Spaced-out text is set in capitals."""
    follows_text_size: bool = True


HEADING = Style(38, "light", 0.16, follows_text_size=False)
OVERLINE = Style(13, "bold", 0.24)
ITEM = Style(22)
BODY = Style(18)
SMALL = Style(15)
GUESS = Style(18, "italic")


class Spot(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    click: Callable[[], None]
    hover: Callable[[], None] | None = None


def learned_words(state: State) -> list[str]:
    """A save may also know words that this content lacks."""
    return [word for word in state.scene.stage.content.words if recall(state, word).learned]


class Pen:
    def __init__(self, canvas: Canvas, content: Content, settings: Settings) -> None:
        self.canvas, self.content, self.settings = canvas, content, settings
        self.now = 0.0
        """In seconds. It runs on while the world is paused."""
        self.spots: list[Spot] = []
        self.names: Collection[str] = ()
        """The words whose names the player has earned."""
        self._stood_for = {chr(_FIRST_STAND_IN + n): word for n, word in enumerate(content.words)}
        self._stand_ins = {word.lower(): sign for sign, word in self._stood_for.items()}

    @property
    def theme(self) -> theme.Theme:
        return theme.HIGH_CONTRAST if self.settings.high_contrast else theme.STANDARD

    @property
    def text_scale(self) -> float:
        return self.settings.text_size / 100

    def motion(self, share: float) -> float:
        """Return how far a movement has got. With reduced motion it is over at once."""
        return float(share > 0) if self.settings.reduced_motion else eased(share)

    def showing(self, since: float, seconds: float) -> float:
        """Return the opacity of a thing that fades in, stays and fades out."""
        age = self.now - since
        return eased(min(age / 0.2, (seconds - age) / 0.5))

    @contextlib.contextmanager
    def opacity(self, opacity: float) -> Iterator[None]:
        before = self.canvas.opacity
        self.canvas.opacity *= opacity
        yield
        self.canvas.opacity = before

    def spot_at(self, point: Point) -> Spot | None:
        for spot in reversed(self.spots):
            if 0 <= point[0] - spot.left <= spot.width and 0 <= point[1] - spot.top <= spot.height:
                return spot
        return None

    def veiled(self, title: str) -> str:
        """Return a title with a glyph in place of each name that is not earned, plural or not."""

        def veil(found: re.Match[str]) -> str:
            for stem, ending in ((found[0], ""), (found[0].removesuffix("s"), "s")):
                if sign := self._stand_ins.get(stem.lower()):
                    return found[0] if self._stood_for[sign] in self.names else sign + ending
            return found[0]

        return re.sub(r"\w+", veil, title)

    def width(self, text: str, style: Style) -> float:
        if not text.isascii() and _STAND_IN.search(text):
            return sum(width for _, width in self._runs(text, style))
        return atlas.text_width(*self._set(text, style)) / self.canvas.scale

    def text(
        self, text: str, at: Point, style: Style, colour: Colour, align: Align = "centre"
    ) -> None:
        if not text.isascii() and _STAND_IN.search(text):
            runs = self._runs(text, style)
            x = at[0] + (_SHIFTS[align] - 0.5) * sum(width for _, width in runs)
            for run, width in runs:
                if word := self._stood_for.get(run):
                    self.glyph(word, (x + width / 2, at[1]), width * 0.44, colour)
                else:
                    self.text(run, (x, at[1]), style, colour, "left")
                x += width
            return
        setting = self._set(text, style)
        sprite = self.canvas.atlas.sprite(setting, lambda: atlas.text_mask(*setting))
        shift = _SHIFTS[align] * atlas.text_width(*setting) / self.canvas.scale
        self.canvas.sprite(sprite, (at[0] + shift, at[1]), colour)

    def tag(self, text: str, centre: Point, style: Style) -> None:
        """A line on a card of its own, which can be read over any part of the world."""
        width, height = self.width(text, style) + 26, style.size * self.text_scale + 14
        left, top = centre[0] - width / 2, centre[1] - height / 2
        self.canvas.box(left, top, width, height, self.theme.card, 10)
        self.text(text, centre, style, self.theme.text)

    def wrapped(self, text: str, style: Style, width: float, most_lines: int = 12) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", style) <= width:
                lines[-1] += f" {word}"
            elif len(lines) < most_lines:
                lines.append(self.shortened(word, style, width))
            else:
                return [*lines[:-1], self.shortened(f"{lines[-1]}…", style, width)]
        return lines

    def shortened(self, text: str, style: Style, width: float) -> str:
        while len(text) > 2 and (whole := self.width(text, style)) > width:
            text = text[: min(len(text) - 2, int(len(text) * width / whole))].rstrip() + "…"
        return text

    def glyph(self, word: str, centre: Point, radius: float, colour: Colour) -> None:
        """A word as it is carved."""

        def draw() -> Image.Image:
            lines = glyph_lines(self.content.board, self.content.words[word].glyph)
            return atlas.lines_mask(lines, max(extent(lines), 1.2), pixels, pixels * 0.1)

        pixels = self._pixels(radius)
        self.canvas.sprite(self.canvas.atlas.sprite((self, word, pixels), draw), centre, colour)

    def pattern(
        self, strokes: int, centre: Point, radius: float, width: float, colour: Colour
    ) -> None:
        """Strokes as they lie on the board."""

        def draw() -> Image.Image:
            lines = stroke_lines(self.content.board, self.content.board.ids(strokes))
            return atlas.lines_mask(lines, _BASE_REACH, pixels, width * self.canvas.scale)

        pixels = self._pixels(radius)
        self.canvas.sprite(
            self.canvas.atlas.sprite((self, strokes, pixels, width), draw), centre, colour
        )

    def base(self, centre: Point, radius: float) -> None:
        """Every stroke, faintly."""
        every = (1 << len(self.content.board.strokes)) - 1
        self.pattern(every, centre, radius, 1, faded(self.theme.faint, 0.85))

    def word_on_base(self, word: str, centre: Point, radius: float, colour: Colour) -> None:
        """A word stood upright on the whole base, so that it can be copied stroke by stroke."""
        self.base(centre, radius)
        self.pattern(self.content.patterns[word], centre, radius, 1.4 + radius / 28, colour)

    def rim(self, centre: Point, radius: float, ink_side: Literal[-1, 1]) -> None:
        """The edge of a panel: a vast rune's rim, with ink outside it (1) or inside it (-1).

        Only its left is ever on the screen.
        """
        canvas, colours = self.canvas, self.theme
        x, y = centre

        def at(turn: float, reach: float) -> Point:
            return x - reach * math.cos(turn), y + reach * math.sin(turn)

        if ink_side > 0:
            depth = math.hypot(x, canvas.height) - radius
            canvas.disc(centre, radius + depth, colours.ink, outline=depth)
        else:
            canvas.disc(centre, radius, colours.ink)
        half = math.asin(min(1, (canvas.height / 2 + 20) / radius))
        for away, width, colour in ((0, 2.5, colours.lit), (14, 1, colours.faint)):
            turns = (half * step / 16 for step in range(-16, 17))
            canvas.line([at(turn, radius + ink_side * away) for turn in turns], width, colour)
        for step in (-1, 0, 1):
            socket = at(step * half * 0.68, radius)
            canvas.diamond(socket, 13, colours.ink)
            canvas.diamond(socket, 13, colours.lit, outline=2)
            canvas.diamond(socket, 4.5, colours.lit)

    def cross(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y = centre
        for lean in (-radius, radius):
            self.canvas.line(((x - lean, y - radius), (x + lean, y + radius)), radius / 3, colour)

    def _runs(self, text: str, style: Style) -> list[tuple[str, float]]:
        """Cut a line round its glyphs, and measure each part."""
        glyph = 1.5 * style.size * (self.text_scale if style.follows_text_size else 1)
        return [
            (run, glyph if run in self._stood_for else self.width(run, style))
            for run in _STAND_IN.split(text[:_LONGEST_LINE])
            if run in self._stood_for or (run and not _STAND_IN.match(run))
        ]

    def _pixels(self, units: float) -> int:
        return max(1, round(units * self.canvas.scale))

    def _set(self, text: str, style: Style) -> tuple[str, Face, int, float]:
        pixels = self._pixels(style.size * (self.text_scale if style.follows_text_size else 1))
        face = "regular" if style.face == "light" and self.settings.high_contrast else style.face
        line = _as_one_line(text[:_LONGEST_LINE])
        return line.upper() if style.tracking else line, face, pixels, style.tracking


def _as_one_line(text: str) -> str:
    """Designers and players write any text, and the font's layout fails on control characters."""
    if text.isprintable():
        return text
    return "".join(filter(str.isprintable, re.sub(r"\s+", " ", text)))
