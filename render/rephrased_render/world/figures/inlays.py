"""The line in the floor that shows a link: thin and beaded, or broad with arrows that flow."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from rephrased_render.world import sigils
from rephrased_render.world.figures.links import Link
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import INK, WHITE, Palette
from rephrased_render.world.projection import Point, metres, mix, raised
from rephrased_render.world.sprites import Brush, Sprites, fill
from rephrased_sim.basics.units import TILE_MM
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.space.geometry import Rect, around, bounding
from rephrased_sim.engine.stage import Stage

_LANE = 0.3
_MOST_LANES = 2
_DETOUR = 2
_MOST_BENDS_TRIED = 8
_MOST_MARKS = 24
_MARK_SPACING = 0.8
_ABOVE_FLOOR = 0.02

Place = tuple[float, float]


class Run(NamedTuple):
    """A straight stretch, which is level or goes up or down a ledge."""

    start: Point
    end: Point


class Inlay(NamedTuple):
    runs: list[Run]
    dark: Sprites
    live: Sprites


def ground_of(link: Link) -> Rect:
    """Return where its line can lie."""
    return bounding(around(x, y, (_DETOUR + 1) * 1000) for x, y, _ in link.ends)


def lay_inlay(stage: Stage, link: Link, palette: Palette) -> Inlay:
    runs = list(_runs(stage, link, _best_way(stage, link)))
    dark, live, groove = Sprites(), Sprites(), mix(palette.accent, INK, 0.6)
    for run in runs:
        _strip(dark, run, 0.07, palette.trim)
        _strip(live, run, 0.13, groove)
    for run in runs:
        _strip(dark, run, 0.035, groove)
        _strip(live, run, 0.095, mix(palette.accent, WHITE, 0.35))
    for at, _ in _marks(runs, 0.5):
        dark.flat(sigils.DOT, at, 0.11, fill(groove))
    return Inlay(runs, dark, live)


def draw_arrows(moment: Moment, inlay: Inlay) -> None:
    brush = Brush(mix(moment.palette.accent, INK, 0.75), 1, 0.17)
    for at, turn in _marks(inlay.runs, (moment.time * 1.2 + 0.5) % 1):
        moment.effects.flat(sigils.CHEVRON, at, 0.17, brush, turn)


def _marks(runs: list[Run], phase: float) -> Iterator[tuple[Point, float]]:
    """Yield evenly spaced places, each with the way that the line leads there."""
    lengths = [math.dist(start[:2], end[:2]) for start, end in runs]
    spacing = max(_MARK_SPACING, sum(lengths) / _MOST_MARKS)
    along = phase * spacing
    for (start, end), length in zip(runs, lengths, strict=True):
        turn = math.atan2(end[1] - start[1], end[0] - start[0])
        while along < length:
            yield mix(start, end, along / length), turn
            along += spacing
        along -= length


def _strip(sprites: Sprites, run: Run, half_width: float, colour: Point) -> None:
    start, end = (raised(point, _ABOVE_FLOOR) for point in run)
    brush, (east, north) = Brush(colour, 1, 0.5), (end[0] - start[0], end[1] - start[1])
    if length := math.hypot(east, north):
        # It runs on by its own half width, which squares the corners.
        east, north, reach = east / length, north / length, length / 2 + half_width
        across = (-north * 2 * half_width, east * 2 * half_width, 0)
        along = (east * reach, north * reach, 0)
        sprites.card(sigils.STRIPE, mix(start, end, 0.5), across, along, brush)
    else:
        # On the face of a ledge it would be half inside the stone.
        ends = ((x + 0.06, y - 0.06, z) for x, y, z in (start, end))
        sprites.streak(next(ends), next(ends), 1.5 * half_width, brush)


def _best_way(stage: Stage, link: Link) -> list[Place]:
    """A line is best short and straight, on floor in plain view, and under no other thing."""
    ways = [(len(way) / 2 + sum(map(math.dist, way, way[1:])), way) for way in _ways(link)]
    least, best = math.inf, ways[0][1]
    for length, way in sorted(ways, key=lambda row: round(row[0], 3)):
        if length < least and (cost := length + _hindrance(stage, link, way)) < least:
            least, best = cost - 0.01, way  # Of two that are as good, the plainer stays.
    return best


def _ways(link: Link) -> list[list[Place]]:
    """Return lines along the axes with at most two bends, the plainest first."""
    (x, y, _), (to_x, to_y, _) = map(metres, link.ends)
    aside = _LANE * link.lane * min(1, _MOST_LANES / max(abs(link.lane), 1))

    def crossings(start: float, end: float) -> list[float]:
        low, high = round(min(start, end)) - _DETOUR, round(max(start, end)) + _DETOUR
        lines = range(low, high + 1, 1 + (high - low) // _MOST_BENDS_TRIED)
        return [start, *sorted(lines, key=lambda line: abs(2 * line - start - end))]

    # Each arrives in its own lane, beside the other links to that target.
    along_x = [
        [(x, y), (bend, y), (bend, to_y + aside), (to_x, to_y + aside)]
        for bend in crossings(x, to_x)
    ]
    along_y = [
        [(x, y), (x, bend), (to_x + aside, bend), (to_x + aside, to_y)]
        for bend in crossings(y, to_y)
    ]
    return [[place for place, _ in itertools.groupby(way)] for way in (*along_x, *along_y)]


def _hindrance(stage: Stage, link: Link, way: list[Place]) -> float:
    cost, ends = 0.0, (link.source, link.target)
    for start, end in itertools.pairwise(way):
        area = bounding(around(round(x * 1000), round(y * 1000), 300) for x, y in (start, end))
        grids = (stage.plate_grid, stage.receiver_grid, stage.rune_grid)
        things = (thing for grid in grids for thing in grid.overlapping(area))
        cost += 5 * sum(area.holds(*thing.home[:2]) and thing not in ends for thing in things)
        cost += sum(_cost_of_tile(stage, *tile) for _, tile in _tiles(stage, start, end))
    return cost


def _cost_of_tile(stage: Stage, column: int, row: int) -> float:
    floor = stage.tiles.floor(column * TILE_MM, row * TILE_MM)
    if floor is None:
        return 6
    nearer = stage.tiles.top(column + 1, row), stage.tiles.top(column, row - 1)
    return any(top is not None and top > floor for top in nearer) / 2


def _tiles(stage: Stage, start: Place, end: Place) -> Iterator[tuple[Place, tuple[int, int]]]:
    """Yield where a line along an axis enters each tile of the map, with that tile."""
    if stage.tiles.is_open_floor:
        return
    column, row, *lasts = (tile_index(round(length * 1000)) for length in (*start, *end))
    yield start, (column, row)
    axis = int(start[0] == end[0])
    size = (stage.tiles.width, stage.tiles.depth)[axis]
    # A thing can stand far off the map, where all is gap.
    first, last = (min(max(tile, -1), size) for tile in ((column, row)[axis], lasts[axis]))
    step = 1 if last > first else -1
    for tile in range(first + step, last + step, step):
        edge = tile - step / 2
        yield ((start[0], edge), (column, tile)) if axis else ((edge, start[1]), (tile, row))


def _runs(stage: Stage, link: Link, way: list[Place]) -> Iterator[Run]:
    """Follow the floor up and down. Over a gap or through a wall, the line keeps its height."""
    home = link.ends[0]
    floor = stage.tiles.floor(home.x, home.y)
    at = (*way[0], (home.z if floor is None else floor) / 1000)
    for start, end in itertools.pairwise(way):
        for (x, y), (column, row) in _tiles(stage, start, end):
            floor = stage.tiles.floor(column * TILE_MM, row * TILE_MM)
            if floor is not None and floor / 1000 != at[2]:
                brink, beyond = (x, y, at[2]), (x, y, floor / 1000)
                yield from (Run(at, brink), Run(brink, beyond))
                at = beyond
        yield Run(at, (*end, at[2]))
        at = (*end, at[2])
