"""A picture of every word's glyph, lit on the base that they all share."""

from collections.abc import Iterable

import font_source_sans_pro as fonts
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from rephrased_render.glyphs import Polyline, extent, glyph_lines, part_line
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.words import Word

CELL = (200, 236)
PAPER, BASE, LIT = "#201833", "#43385e", "#fff3c4"

_GLOW = {"verb": "#ffb13d", "noun": "#4fc3e8"}
_OVERSAMPLING = 4
"""Pillow's lines have hard edges, so a cell is drawn this many times too large."""


def glyph_sheet(content: Content) -> Image.Image:
    """Verbs come first, and nouns start a new row."""
    kinds = [[word for word in content.words.values() if word.type == kind] for kind in _GLOW]
    columns = max(min(max(map(len, kinds)), 9), round(len(content.words) ** 0.5))
    rows = [words[at : at + columns] for words in kinds for at in range(0, len(words), columns)]
    sheet = Image.new("RGB", (CELL[0] * columns, CELL[1] * len(rows)), PAPER)
    for row, words in enumerate(rows):
        for column, word in enumerate(words):
            sheet.paste(_cell(content, word), (column * CELL[0], row * CELL[1]))
    return sheet


def _cell(content: Content, word: Word) -> Image.Image:
    width, height = (side * _OVERSAMPLING for side in CELL)
    base, lit = (
        [part_line(part) for part in content.board.parts],
        glyph_lines(content.board, word.glyph),
    )
    scale = width * 0.46 / extent(base)

    def draw(image: Image.Image, lines: Iterable[Polyline], colour: str, thickness: int) -> None:
        pen, half = ImageDraw.Draw(image), thickness * _OVERSAMPLING / 2
        for line in lines:
            points = [(width / 2 + x * scale, width / 2 - y * scale) for x, y in line]
            pen.line(points, colour, thickness * _OVERSAMPLING, "curve")
            for x, y in (points[0], points[-1]):
                pen.ellipse((x - half, y - half, x + half, y + half), colour)

    cell = Image.new("RGB", (width, height), PAPER)
    draw(cell, lit, _GLOW[word.type], 6)
    cell = cell.filter(ImageFilter.GaussianBlur(6 * _OVERSAMPLING))
    draw(cell, base, BASE, 1)
    draw(cell, lit, LIT, 5)
    font = ImageFont.truetype(
        fonts.SourceSansProSemibold, min(20, 320 / len(word.name)) * _OVERSAMPLING
    )
    ImageDraw.Draw(cell).text((width / 2, width * 1.05), word.name, _GLOW[word.type], font, "mm")
    return cell.reduce(_OVERSAMPLING)
