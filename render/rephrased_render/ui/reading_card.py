"""The card that shows an inscription or a mural while Sol is near it. It takes no input."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from rephrased_render.ui.pen import BODY, GUESS, Pen, Style
from rephrased_sim.content.schema.inscriptions import Piece
from rephrased_sim.engine.things.inscription import WorldInscription

_FADE_SECONDS = 0.25
_MARGIN, _PADDING = 24, 20
_SIZES = ((1, 1), (1.15, 1), (1.3, 1), (1.3, 0.85), (1.3, 0.7), (1.3, 0.55), (1.3, 0.4))
"""What is tried until it fits the screen: first a wider card, and only then smaller print."""
_SMALLEST_PICTURE = 130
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


class ReadingCard:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self.shown: WorldInscription | None = None
        self._presence, self._drawn_at = 0.0, 0.0
        self._is_on_left = False
        self._laid_for: object = None
        self._layout: _Layout | None = None

    def follow(
        self, near: WorldInscription | None, sol: float, room: float, *, is_left_taken: bool
    ) -> None:
        """Fade towards showing what is near. `sol` and `room` are how far right their middles are.

        It leaves Sol in view, and if either side will do, the room.
        """
        pen = self._pen
        step = 1 if pen.settings.reduced_motion else (pen.now - self._drawn_at) / _FADE_SECONDS
        self._drawn_at = pen.now
        middle = pen.canvas.width / 2
        is_on_left = self._is_on_left if self.shown else room > middle
        if abs(sol - middle) > 0.1 * middle:
            is_on_left = sol > middle
        is_on_left &= not is_left_taken
        if near is not self.shown or is_on_left != self._is_on_left:
            self._presence = max(0, self._presence - step)
            if self._presence:
                return
            self.shown, self._is_on_left = near, is_on_left
        self._presence = min(1, self._presence + step) if self.shown else 0

    def draw(self, pictures: Mapping[str, Image.Image], guesses: Mapping[str, str]) -> None:
        pen, shown = self._pen, self.shown
        if shown:
            span = 104, pen.canvas.height - 54 - 24 * pen.text_scale
            with pen.opacity(self._presence):
                self.draw_at(shown, pictures.get(shown.id), guesses, None, span)

    def draw_at(
        self,
        shown: WorldInscription,
        picture: Image.Image | None,
        guesses: Mapping[str, str],
        middle: float | None,
        span: tuple[float, float],
    ) -> None:
        """Draw it between two heights. With no `middle`, it keeps to its side of the screen."""
        pen, canvas, (top, bottom) = self._pen, self._pen.canvas, span
        key = (shown, picture is None, guesses, pen.names, pen.settings, canvas.pixels)
        if self._layout is None or key != self._laid_for:
            self._laid_for = key
            self._layout = self._fitted(shown, picture is not None, guesses, bottom - top)
        layout = self._layout
        if not (layout.picture_height or layout.rows or layout.lines):
            return
        width = layout.width + 2 * _PADDING
        left = _MARGIN if self._is_on_left else canvas.width - _MARGIN - width
        if middle is not None:
            left = min(middle - width / 2, canvas.width - width - 8)
        y = max(top, (top + bottom - layout.height) / 2)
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
        self, shown: WorldInscription, has_picture: bool, guesses: Mapping[str, str], room: float
    ) -> _Layout:
        scale, words = self._pen.text_scale, shown.thing.words
        has_guess = any(word in guesses for word in words)
        for widening, zoom in _SIZES:
            width = (200 + 140 * scale) * widening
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
