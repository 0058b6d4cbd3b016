"""The card that shows an inscription or a mural while Sol is near it. It takes no input."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from rephrased_render.glyphs import Point
from rephrased_render.ui.pen import BODY, GUESS, Pen, Style
from rephrased_render.world.landmarks import Landmark, worth_behind
from rephrased_sim.content.schema.inscriptions import Piece
from rephrased_sim.engine.things.inscription import WorldInscription

_FADE_SECONDS = 0.25
_MARGIN, _PADDING = 24, 20
_SIZES = ((1, 1), (1.15, 1), (1.3, 1), (1.3, 0.85), (1.3, 0.7), (1.3, 0.55), (1.3, 0.4))
"""What is tried until it fits the screen: first a wider card, and only then smaller print."""
_SMALLEST_PICTURE = 130
_WORTH_A_MOVE = 1.5
"""A card that is being read stays put for one thing, but not for two or for Sol."""
_NAME = Style(BODY.size, "bold")


class _Item(NamedTuple):
    """A run of text, or a glyph, and where in its line it begins."""

    text: str
    style: Style | None
    left: float


class _Layout(NamedTuple):
    width: float
    picture_height: float
    rows: list[Sequence[str]]
    row_height: float
    lines: list[list[_Item]]
    leading: float
    zoom: float

    @property
    def height(self) -> float:
        blocks = (
            self.picture_height,
            len(self.rows) * self.row_height,
            len(self.lines) * self.leading,
        )
        return sum(block + 10 for block in blocks if block) - 10 + 2 * _PADDING


class _Place(NamedTuple):
    """How far across the screen the card is, and how far down, each from 0 to 1, and how wide."""

    breadth: float
    down: float
    across: int


_PLACES = [*itertools.starmap(_Place, itertools.product((1, 0.64), (0.5, 0, 1), (1, 0)))]
"""The first is best, of those that hide as little."""


class ReadingCard:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self.shown: WorldInscription | None = None
        self._presence, self._drawn_at = 0.0, 0.0
        self._place = _PLACES[0]
        self._laid_for: object = None
        self._layouts: dict[float, _Layout] = {}

    def draw(
        self,
        near: WorldInscription | None,
        pictures: Mapping[str, Image.Image],
        guesses: Mapping[str, str],
        marks: Iterable[Landmark],
        *,
        is_left_taken: bool,
    ) -> None:
        """Fade towards showing what is near, wherever at the sides it hides the least."""
        pen = self._pen
        step = 1 if pen.settings.reduced_motion else (pen.now - self._drawn_at) / _FADE_SECONDS
        self._drawn_at = pen.now
        if near is not self.shown and self._presence <= step:
            self.shown, self._presence = near, 0
        if (shown := self.shown) is None:
            return
        picture, marks = pictures.get(shown.id), list(marks)
        top, bottom = 104, pen.canvas.height - 54 - 24 * pen.text_scale

        def laid(place: _Place) -> tuple[_Layout, Point]:
            layout = self._laid_out(shown, picture, guesses, bottom - top, place.breadth)
            spare = pen.canvas.width - 2 * (_MARGIN + _PADDING) - layout.width
            y = top + place.down * max(0, bottom - top - layout.height)
            return layout, (_MARGIN + place.across * spare, y)

        hidden = {}
        for place in _PLACES:
            layout, corner = laid(place)
            is_legible = place.breadth == 1 or layout.zoom == 1
            if is_legible and (place.across or not is_left_taken):
                size = layout.width + 2 * _PADDING, layout.height
                hidden[place] = round(2 * worth_behind(marks, *corner, *size)) / 2
        best = min(hidden, key=hidden.__getitem__)
        must_move = hidden.get(self._place, math.inf) >= hidden[best] + _WORTH_A_MOVE
        if not self._presence or (must_move and self._presence <= step):
            self._place, self._presence, must_move = best, 0, False
        self._presence = min(
            1, self._presence + (-step if must_move or near is not shown else step)
        )
        with pen.opacity(self._presence):
            self._draw_laid_out(*laid(self._place), picture, guesses)

    def draw_at(
        self,
        shown: WorldInscription,
        picture: Image.Image | None,
        guesses: Mapping[str, str],
        middle: float,
        span: tuple[float, float],
    ) -> None:
        """Draw it between two heights."""
        top, bottom = span
        layout = self._laid_out(shown, picture, guesses, bottom - top)
        width = layout.width + 2 * _PADDING
        left = min(middle - width / 2, self._pen.canvas.width - width - 8)
        y = max(top, (top + bottom - layout.height) / 2)
        self._draw_laid_out(layout, (left, y), picture, guesses)

    def _laid_out(
        self,
        shown: WorldInscription,
        picture: Image.Image | None,
        guesses: Mapping[str, str],
        room: float,
        breadth: float = 1,
    ) -> _Layout:
        pen = self._pen
        key = (shown, picture is None, guesses, pen.names, pen.settings, pen.canvas.pixels)
        if key != self._laid_for:
            self._laid_for, self._layouts = key, {}
        if breadth not in self._layouts:
            has_picture = picture is not None
            self._layouts[breadth] = self._fitted(shown, has_picture, guesses, room, breadth)
        return self._layouts[breadth]

    def _draw_laid_out(
        self,
        layout: _Layout,
        corner: Point,
        picture: Image.Image | None,
        guesses: Mapping[str, str],
    ) -> None:
        if not (layout.picture_height or layout.rows or layout.lines):
            return
        pen, canvas, (left, y) = self._pen, self._pen.canvas, corner
        width = layout.width + 2 * _PADDING
        canvas.box(left, y, width, layout.height, pen.theme.ink, 12)
        canvas.box(left, y, width, layout.height, pen.theme.lit, 12, outline=1.2)
        y += _PADDING
        if picture:
            across = layout.picture_height * picture.width / picture.height
            canvas.picture(picture, left + (width - across) / 2, y, across)
            y += layout.picture_height + 10
        for row in layout.rows:
            self._draw_row(row, guesses, left + _PADDING, y, layout)
            y += layout.row_height
        y += 10 * bool(layout.rows)
        for index, line in enumerate(layout.lines):
            self._draw_line(line, left + _PADDING, y + (index + 0.5) * layout.leading, layout)
        canvas.flush()

    def _fitted(
        self,
        shown: WorldInscription,
        has_picture: bool,
        guesses: Mapping[str, str],
        room: float,
        breadth: float,
    ) -> _Layout:
        scale, words = self._pen.text_scale, shown.thing.words
        has_guess = any(word in guesses for word in words)
        for widening, zoom in _SIZES:
            width = (200 + 140 * scale) * breadth * widening
            # A guess needs room under its glyph.
            across = min(4 if has_guess else 8, max(4, int(width // 64)))
            across = math.ceil(len(words) / math.ceil(len(words) / across)) if words else 1
            layout = _Layout(
                width,
                0,
                [words[start : start + across] for start in range(0, len(words), across)],
                (68 + 24 * scale * has_guess) * zoom,
                [row for line in shown.lines for row in self._set(line, guesses, width, zoom)],
                (31 if _has_glyph(shown) else 26) * scale * zoom,
                zoom,
            )
            spare = room - layout.height - 10
            if spare >= _SMALLEST_PICTURE * has_picture:
                break
        return layout._replace(picture_height=has_picture * max(0, min(spare, width * 9 / 16)))

    def _set(
        self, line: list[Piece], guesses: Mapping[str, str], width: float, zoom: float
    ) -> Iterator[list[_Item]]:
        """Break a line where it has spaces, so that a glyph keeps its guess and its comma."""
        pen, row, x = self._pen, list[_Item](), 0.0
        body, guess = (style._replace(size=style.size * zoom) for style in (BODY, GUESS))
        space, glyph = pen.width("n n", body) - pen.width("nn", body), _glyph_size(pen, zoom)

        def length(text: str, style: Style | None) -> float:
            return pen.width(text, style) if style else glyph

        for cluster in _clusters(line):
            parts: list[tuple[str, Style | None]] = []
            for piece in cluster:
                if not piece.is_glyph:
                    parts += ((text, body) for text in _broken(pen, piece.text, body, width))
                    continue
                if piece.text in pen.names:
                    parts.append((piece.text.upper(), _NAME._replace(size=body.size)))
                    continue
                parts.append((piece.text, None))
                if piece.text in guesses:
                    text = pen.shortened(guesses[piece.text], guess, 0.5 * width * zoom)
                    parts.append((text, guess))
            needed = sum(itertools.starmap(length, parts))
            for text, style in parts:
                if row and x + max(needed, length(text, style)) > width:
                    yield row
                    row, x = [], 0
                row.append(_Item(text, style, x))
                x, needed = x + length(text, style), 0
            x += space
        yield row

    def _draw_row(
        self, row: Sequence[str], guesses: Mapping[str, str], left: float, y: float, layout: _Layout
    ) -> None:
        pen, zoom = self._pen, layout.zoom
        cell, style = min(layout.width / len(row), 150), GUESS._replace(size=16 * zoom)
        for index, word in enumerate(row):
            x = left + layout.width / 2 + (index - (len(row) - 1) / 2) * cell
            pen.glyph(word, (x, y + 34 * zoom), 27 * zoom, pen.theme.lit)
            if guess := guesses.get(word):
                at = (x, y + (68 + 10 * pen.text_scale) * zoom)
                is_named = word in pen.names
                face = style._replace(face=_NAME.face) if is_named else style
                colour = pen.theme.lit if is_named else pen.theme.text
                pen.text(pen.shortened(guess, face, cell - 8), at, face, colour)

    def _draw_line(self, line: list[_Item], left: float, y: float, layout: _Layout) -> None:
        pen, half = self._pen, _glyph_size(self._pen, layout.zoom) / 2
        for text, style, x in line:
            if style is None:
                pen.glyph(text, (left + x + half, y), half * 0.86, pen.theme.lit)
            else:
                colour = pen.theme.text if style.face == BODY.face else pen.theme.lit
                pen.text(text, (left + x, y), style, colour, "left")


def _glyph_size(pen: Pen, zoom: float) -> float:
    return 32 * pen.text_scale * zoom


def _has_glyph(shown: WorldInscription) -> bool:
    return any(piece.is_glyph for line in shown.lines for piece in line)


def _clusters(line: list[Piece]) -> list[list[Piece]]:
    clusters: list[list[Piece]] = []
    for piece in line:
        if piece.follows_space or not clusters:
            clusters.append([])
        clusters[-1].append(piece)
    return clusters


def _broken(pen: Pen, text: str, style: Style, width: float) -> Iterator[str]:
    """Cut what has no spaces, and is too long for a line, wherever it must be cut."""
    while len(text) > 1 and pen.width(text, style) > width:
        end = next(n for n in range(1, len(text)) if pen.width(text[: n + 1], style) > width)
        yield text[:end]
        text = text[end:]
    yield text
