"""Paints the mountain, with a band for each chapter in its theme's colours. It needs no card."""

import itertools
import math
import random
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from PIL import Image

from rephrased_render.glyphs import Point
from rephrased_render.ui.mountain.landmarks import LANDMARKS, Sheet, ruin
from rephrased_render.ui.mountain.trail import FOOT, MIDDLE, PEAK, band, half_width
from rephrased_render.world.palette import GOLD, INK, RUNE, WHITE, Colour, Palette, rgb
from rephrased_render.world.projection import mix

_SUPERSAMPLING = 2
_NIGHT, _AFTERGLOW, _DAY = rgb(0x171433), rgb(0xD9808A), rgb(0x4F9AC8)
_DARK = rgb(0x27224A)
_COLUMNS, _ROWS = 10, 3
_USUAL_GROUND = attrgetter("rock", "cover")
_GROUNDS = {
    "waking": attrgetter("cover", "blossom"),
    "height_and_time": attrgetter("floor", "water"),
    "marsh": attrgetter("leaf", "water"),
    "hall_of_mirrors": attrgetter("wall", "rock"),
    "summit": attrgetter("cover", "water"),
}


class Place(NamedTuple):
    theme: str
    palette: Palette
    is_lit: bool


def paint_mountain(places: Sequence[Place], size: tuple[int, int], is_day: bool) -> Image.Image:
    """The sky brightens with each lit place, and the sun is whole once the game is won."""
    image = Image.new("RGB", (size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING))
    sheet, dice = Sheet(image), random.Random(7)
    if not places[0].palette.is_plain:
        _sky(sheet, dice, sum(place.is_lit for place in places) / len(places), is_day)
    _sun(sheet, is_day)
    rows = _ridges(dice, len(places))
    for index, place in reversed(list(enumerate(places))):
        _slope(sheet, dice, place, rows[index * _ROWS : (index + 1) * _ROWS + 1])
    _lake(sheet, places[0])
    for index, place in enumerate(places):
        bottom, top = band(index, len(places))
        y = bottom - (bottom - top) * 0.42
        side = 1 if index % 2 == 0 else -1
        x = MIDDLE + side * min(0.372, half_width(y) + 0.01)
        size_of = min(0.125, (bottom - top) * 0.8)
        LANDMARKS.get(place.theme, ruin)(sheet.at((x, y), size_of, _light(place)), place.palette)
    return image.reduce(_SUPERSAMPLING)


def _light(place: Place) -> tuple[Colour, float]:
    """Return what a place's colours are mixed with, and how much."""
    if place.is_lit:
        return _DARK, 0
    return ((0.16, 0.16, 0.16), 0.9) if place.palette.is_plain else (_DARK, 0.86)


def _sky(sheet: Sheet, dice: random.Random, lit: float, is_day: bool) -> None:
    zenith = _DAY if is_day else _NIGHT
    glow = mix(GOLD, WHITE, 0.4) if is_day else mix(_DARK, _AFTERGLOW, 0.55 + 0.45 * lit)
    for step in range(120):
        y = step / 120
        sheet.box(0, y + 0.01, 1, y, mix(zenith, glow, min(1, y * 1.3) ** 1.7))
    for _ in range(0 if is_day else 90):
        at, size = (dice.random(), dice.random() ** 1.6 * 0.5), dice.uniform(0.0006, 0.0018)
        sheet.disc(at, size, mix(RUNE, zenith, at[1] * 1.2))
    for height, share in ((0.6, 0.25), (0.7, 0.5)):
        crest = [(x / 12, height + dice.uniform(-0.03, 0.02) + x % 2 * 0.04) for x in range(13)]
        sheet.polygon([*crest, (1, 1), (0, 1)], mix(glow, _DAY if is_day else _DARK, share))


def _sun(sheet: Sheet, is_day: bool) -> None:
    """It lies in pieces on the summit, until it is said up."""
    sun = sheet.at((MIDDLE, PEAK - (0.054 if is_day else 0.028)), 0.05, (GOLD, 0))
    if is_day:
        for ray in range(16):
            turns = [(ray + lean) * math.pi / 8 for lean in (-0.25, 0, 0.25)]
            reaches = zip(turns, (1.1, 1.6, 1.1), strict=True)
            sun.polygon([(r * math.cos(turn), r * math.sin(turn)) for turn, r in reaches], GOLD)
        sun.disc((0, 0), 1, RUNE)
        return
    for first, last, share in ((-20, 50, 0.25), (56, 118, 0.05), (126, 200, 0.4)):
        turns = [math.radians(first + (last - first) * step / 8) for step in range(9)]
        x, y = 0.16 * math.cos(turns[4]), 0.16 * math.sin(turns[4])
        rim = [(x + math.cos(turn), y + math.sin(turn)) for turn in turns]
        sun.polygon([(x, y - 0.2), *rim], mix(GOLD, INK, share))


def _ridges(dice: random.Random, count: int) -> list[list[Point]]:
    """Return the corners of the facets, row by row from the foot."""
    rows, tall = [], (FOOT - PEAK) / (count * _ROWS)
    for row in range(count * _ROWS + 1):
        y = FOOT - row * tall + (0.05 if row == 0 else -0.022 if row == count * _ROWS else 0)
        wide = half_width(y) * dice.uniform(0.97, 1.08)
        across = ((column + dice.uniform(-0.3, 0.3)) / _COLUMNS for column in range(_COLUMNS + 1))
        rows.append(
            [(MIDDLE + wide * (2 * x - 1), y + tall * dice.uniform(-0.3, 0.3)) for x in across]
        )
    return rows


def _slope(sheet: Sheet, dice: random.Random, place: Place, rows: list[list[Point]]) -> None:
    palette, (dusk, dimming) = place.palette, _light(place)
    ground, patches = _GROUNDS.get(place.theme, _USUAL_GROUND)(palette)
    for lower, upper in itertools.pairwise(rows):
        for column in range(_COLUMNS):
            a, b, c, d = *lower[column : column + 2], *upper[column : column + 2]
            for facet in ((a, b, c), (b, c, d)) if dice.random() < 0.5 else ((a, b, d), (a, c, d)):
                colour = mix(ground, patches, dice.choice((0, 0.1, 0.25, 0.6)))
                shade = dice.uniform(0, 0.14) + 0.3 * (column >= _COLUMNS * 0.6) + column * 0.012
                if palette.is_plain:
                    colour = (0.42, 0.42, 0.42)
                sheet.polygon(facet, mix(mix(colour, INK, shade), dusk, dimming))
    if palette.is_plain:
        edge = [*rows[0], *(row[-1] for row in rows), *rows[-1][::-1], *(r[0] for r in rows[::-1])]
        sheet.line(edge, 0.002, WHITE if place.is_lit else (0.5, 0.5, 0.5))


def _lake(sheet: Sheet, place: Place) -> None:
    water = (0, 0, 0) if place.palette.is_plain else mix(place.palette.water, INK, 0.35)
    shore = [(x / 16, FOOT + 0.022 + 0.008 * math.sin(x * 1.3)) for x in range(17)]
    sheet.polygon([*shore, (1, 1), (0, 1)], water)
    for x, y in ((0.3, 0.975), (0.48, 0.985), (0.62, 0.972), (0.83, 0.982)):
        sheet.line(((x, y), (x + 0.07, y)), 0.002, mix(water, WHITE, 0.4))
