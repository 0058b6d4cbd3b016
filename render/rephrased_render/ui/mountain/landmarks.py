"""What stands on each chapter's part of the map, by the name of its theme."""

from collections.abc import Callable, Iterable

from PIL import Image, ImageDraw

from rephrased_render.glyphs import Point
from rephrased_render.world.palette import GOLD, INK, RUNE, WHITE, Colour, Palette
from rephrased_render.world.projection import mix


class Sheet:
    """Draws in shares of the picture, or, from `at`, upward from a landmark's foot."""

    def __init__(self, image: Image.Image) -> None:
        self._image, self._draw = image, ImageDraw.Draw(image)
        self._origin: Point = (0, 0)
        self._unit: Point = image.size
        self._light: tuple[Colour, float] = (INK, 0)

    def at(self, foot: Point, size: float, light: tuple[Colour, float]) -> "Sheet":
        sheet, unit = Sheet(self._image), size * min(self._image.size)
        sheet._origin, sheet._unit, sheet._light = self._pixel(foot), (unit, -unit), light
        return sheet

    def polygon(self, corners: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon([*map(self._pixel, corners)], self._paint(colour))

    def box(self, left: float, bottom: float, right: float, top: float, colour: Colour) -> None:
        self.polygon(((left, bottom), (right, bottom), (right, top), (left, top)), colour)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.circle(self._pixel(centre), radius * abs(self._unit[1]), self._paint(colour))

    def line(self, points: Iterable[Point], width: float, colour: Colour) -> None:
        pixels = max(1, round(width * abs(self._unit[1])))
        self._draw.line([*map(self._pixel, points)], self._paint(colour), pixels)

    def _pixel(self, point: Point) -> Point:
        (x, y), (across, down) = self._origin, self._unit
        return x + point[0] * across, y + point[1] * down

    def _paint(self, colour: Colour) -> tuple[int, ...]:
        return tuple(round(255 * share) for share in mix(colour, *self._light))


def _ledge(sheet: Sheet, palette: Palette, top: Colour) -> None:
    sheet.polygon(((-0.56, 0), (0.56, 0), (0.3, -0.3), (0, -0.5), (-0.34, -0.26)), palette.rock)
    sheet.polygon(((0.05, 0), (0.56, 0), (0.3, -0.3), (0, -0.5)), mix(palette.rock, INK, 0.35))
    sheet.polygon(((-0.58, 0), (-0.4, 0.07), (0.4, 0.07), (0.58, 0), (0, -0.08)), top)


def _arch(sheet: Sheet, x: float, half: float, top: float, colour: Colour) -> None:
    sheet.box(x - half, 0, x + half, top, colour)
    sheet.disc((x, top), half, colour)


def ruin(sheet: Sheet, palette: Palette) -> None:
    _ledge(sheet, palette, palette.cover)
    for x, top in ((-0.3, 0.55), (-0.05, 0.55), (0.26, 0.3)):
        sheet.box(x - 0.06, 0, x + 0.06, top, palette.trim)
    sheet.box(-0.42, 0.55, 0.07, 0.66, palette.wall)


def _gate(sheet: Sheet, palette: Palette) -> None:
    _ledge(sheet, palette, palette.cover)
    sheet.box(-0.46, 0, 0.46, 0.3, mix(palette.wall, INK, 0.15))
    _arch(sheet, 0, 0.27, 0.48, palette.trim)
    _arch(sheet, 0, 0.15, 0.42, palette.accent)
    sheet.disc((0, 0.82), 0.1, GOLD)
    for x in (-0.42, 0.44):
        sheet.disc((x, 0.34), 0.13, palette.blossom)


def _lighthouse(sheet: Sheet, palette: Palette) -> None:
    _ledge(sheet, palette, palette.water)
    sheet.polygon(((0, 0.8), (-0.85, 0.95), (-0.85, 0.68)), mix(RUNE, palette.haze, 0.35))
    sheet.polygon(((-0.16, 0), (0.16, 0), (0.09, 0.72), (-0.09, 0.72)), WHITE)
    sheet.polygon(((-0.135, 0.26), (0.135, 0.26), (0.118, 0.44), (-0.118, 0.44)), palette.zenith)
    sheet.box(-0.08, 0.72, 0.08, 0.87, GOLD)
    sheet.polygon(((-0.14, 0.87), (0.14, 0.87), (0, 1.02)), palette.accent)
    sheet.polygon(((0.26, 0.06), (0.46, 0.06), (0.3, 0.34)), palette.trim)


def _great_tree(sheet: Sheet, palette: Palette) -> None:
    _ledge(sheet, palette, palette.water)
    bark = mix(palette.accent, INK, 0.5)
    sheet.polygon(
        ((-0.22, 0), (0.22, 0), (0.07, 0.18), (0.06, 0.6), (-0.08, 0.6), (-0.08, 0.18)), bark
    )
    for x, y, radius in ((-0.27, 0.58, 0.22), (0.28, 0.6, 0.23), (0, 0.76, 0.28)):
        sheet.disc((x, y), radius, mix(palette.leaf, palette.cover, y - 0.4))
    for at in ((-0.3, 0.6), (-0.08, 0.86), (0.12, 0.7), (0.34, 0.58), (-0.1, 0.62)):
        sheet.disc(at, 0.035, palette.blossom)


def _cave(sheet: Sheet, palette: Palette) -> None:
    _ledge(sheet, palette, palette.floor)
    sheet.polygon(((-0.42, 0), (-0.3, 0.5), (0, 0.74), (0.36, 0.56), (0.56, 0)), palette.wall)
    _arch(sheet, 0.04, 0.2, 0.26, palette.zenith)
    sheet.disc((0.04, 0.27), 0.08, GOLD)
    for x, top in ((-0.46, 0.42), (-0.3, 0.28), (0.38, 0.34)):
        crystal = (
            (x - 0.06, 0),
            (x + 0.06, 0),
            (x + 0.07, top * 0.7),
            (x, top),
            (x - 0.07, top * 0.7),
        )
        sheet.polygon(crystal, mix(palette.blossom, WHITE, top))


def _tower(sheet: Sheet, palette: Palette) -> None:
    _ledge(sheet, palette, palette.cover)
    for half, top in ((0.1, 0.95), (0.17, 0.62), (0.26, 0.3)):
        sheet.box(-half, 0, half, top, palette.trim)
        sheet.box(half * 0.3, 0, half, top, palette.wall)
        sheet.box(-0.05, top - 0.2, 0.01, top - 0.08, GOLD)
    sheet.polygon(((-0.15, 0.95), (0.15, 0.95), (0, 1.2)), palette.accent)


LANDMARKS: dict[str, Callable[[Sheet, Palette], None]] = {
    "waking": _gate,
    "height_and_time": _lighthouse,
    "marsh": _great_tree,
    "hall_of_mirrors": _cave,
    "summit": _tower,
}
