"""A chart of the base that all glyphs share, with the name of every stroke and part."""

import font_source_sans_pro as fonts
from PIL import Image, ImageDraw, ImageFont

from rephrased_render.base_labels import LETTER_HEIGHT, part_labels, stroke_labels
from rephrased_render.glyph_sheet import BASE, LIT, PAPER
from rephrased_render.glyphs import Point, extent, part_line
from rephrased_sim.content.schema.board import Board

SIDE = 900
COLOURS = {"body": "#ffb13d", "small": "#ff8fb0", "frame": "#4fc3e8"}

_OVERSAMPLING = 2
_KEY = {"body": "turns by body_angle", "small": "turns by small_angle", "frame": "stays"}


def base_chart(board: Board) -> Image.Image:
    chart = Image.new("RGB", (2 * SIDE, SIDE), PAPER)
    of_strokes = {str(part) for stroke in board.strokes for part in stroke.parts}
    chart.paste(_panel(board, "The strokes of the board", stroke_labels(board), of_strokes))
    title = "The parts of the base: a glyph can light any one alone"
    chart.paste(_panel(board, title, part_labels(board), set(part_labels(board))), (SIDE, 0))
    return chart


def _panel(board: Board, title: str, labels: dict[str, Point], shown: set[str]) -> Image.Image:
    side = SIDE * _OVERSAMPLING
    image = Image.new("RGB", (side, side), PAPER)
    pen, scale = ImageDraw.Draw(image), 0.41 * side / extent(map(part_line, board.parts))

    def pixel(point: Point) -> Point:
        return side / 2 + point[0] * scale, side / 2 - point[1] * scale

    def write(place: Point, text: str, colour: str, size: float) -> None:
        pen.text(place, text, colour, ImageFont.truetype(fonts.SourceSansProSemibold, size), "mm")

    for part in board.parts:
        points = list(map(pixel, part_line(part)))
        pen.line(points, COLOURS[part.system] if part.id in shown else BASE, side // 400, "curve")
    ends = (pixel(part_line(part)[end]) for part in board.parts for end in (0, -1))
    for x, y in ends:
        pen.ellipse((x - side / 250, y - side / 250, x + side / 250, y + side / 250), LIT)
    systems = {str(part.id): str(part.system) for part in board.parts}
    for name, place in labels.items():
        system = systems[board.by_id[name].parts[0] if name in board.by_id else name]
        write(pixel(place), name, COLOURS[system], LETTER_HEIGHT * scale * 0.95)
    write((side / 2, side * 0.04), title, LIT, side / 36)
    for index, (system, meaning) in enumerate(_KEY.items()):
        place = (side * (0.2 + 0.3 * index), side * 0.96)
        write(place, f"{system}: {meaning}", COLOURS[system], side / 48)
    return image.reduce(_OVERSAMPLING)
