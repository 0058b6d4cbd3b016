"""The ground of a generated level: terraces, pits, walls with doorways, and stairs."""

import attrs

from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.generation.lanes import Lane

Place = tuple[int, int]

# Either side of the height of a step, the top of a stone, and a sunken floor.
_LEGEND = {"a": 300, "b": 400, "c": 450, "d": 1400, "e": -1000}
FLOOR_HEIGHTS = {".": 0, "1": 1000, "2": 2000, **_LEGEND}
_PATCHES = "1122abcde~~~##"
_STAIRS = {"^": (0, 1), "v": (0, -1), "<": (-1, 0), ">": (1, 0)}


@attrs.frozen
class Terrain:
    rows: tuple[str, ...]
    """South first."""
    start: Place
    goal: str | None = None

    def places(self, symbols: str) -> list[Place]:
        return [
            (x, y)
            for y, row in enumerate(self.rows)
            for x, symbol in enumerate(row)
            if symbol in symbols
        ]

    @property
    def floors(self) -> list[Place]:
        return self.places("".join(FLOOR_HEIGHTS))

    @property
    def features(self) -> list[Place]:
        """The tiles that are not plain floor."""
        return self.places(_PATCHES + "".join(_STAIRS))

    def with_only(self, features: list[Place]) -> "Terrain":
        rows = (
            "".join(symbol if (x, y) in features else "." for x, symbol in enumerate(row))
            for y, row in enumerate(self.rows)
        )
        return attrs.evolve(self, rows=tuple(rows))

    def height(self, place: Place) -> int:
        return FLOOR_HEIGHTS[self.rows[place[1]][place[0]]]

    def level_text(self) -> str:
        lines = [f"start = [{self.start[0]}, {self.start[1]}]"]
        if self.goal:
            lines.append(f'goal = "{self.goal}"')
        lines += ('map = """', *reversed(self.rows), '"""')
        if legend := [
            f'    {{ symbol = "{symbol}", height = {format_thousandths(height)} }},'
            for symbol, height in _LEGEND.items()
            if self.places(symbol)
        ]:
            lines += ("legend = [", *legend, "]")
        return "".join(f"{line}\n" for line in lines)


def generate_terrain(dice: Dice, step_height: int, lane: Lane | None) -> Terrain:
    width, depth = dice.between(9, 17), dice.between(8, 13)
    lane_tiles = lane.tiles() if lane else {}
    for x, y in lane_tiles:
        width, depth = max(width, x + 1), max(depth, y + 1)
    tiles = {(x, y): "." for x in range(width) for y in range(depth)}

    def paint(symbol: str, west: int, south: int, across: int, along: int) -> None:
        area = ((west + x, south + y) for x in range(across) for y in range(along))
        tiles.update({place: symbol for place in area if place in tiles})

    for _ in range(dice.between(2, 8)):
        corner = dice.between(-1, width - 1), dice.between(-1, depth - 1)
        paint(dice.pick(_PATCHES), *corner, dice.between(1, 5), dice.between(1, 5))
    for _ in range(dice.between(0, 2)):
        symbol, x, y = dice.pick("##~"), dice.between(2, width - 3), dice.between(2, depth - 3)
        if dice.one_in(2):
            paint(symbol, x, 0, 1, depth)
            paint(".", x, y, 1, dice.between(1, 2))
        else:
            paint(symbol, 0, y, width, 1)
            paint(".", x, y, dice.between(1, 2), 1)
    start = dice.between(1, width - 2), dice.between(1, depth - 2)
    paint(".", *start, 2, 2)
    if lane:
        tiles |= lane_tiles
        start = lane.place(-1)
    _add_stairs(dice, tiles, step_height, {start, *lane_tiles})
    rows = ("".join(tiles[x, y] for x in range(width)) for y in range(depth))
    goal = f"player.x > {dice.between(1, width - 2)}" if dice.one_in(4) else None
    return Terrain(tuple(rows), start, goal)


def _add_stairs(dice: Dice, tiles: dict[Place, str], step_height: int, taken: set[Place]) -> None:
    places = list(tiles)
    for _ in range(60):
        (x, y), symbol, length = dice.pick(places), dice.pick(list(_STAIRS)), dice.between(1, 4)
        east, north = _STAIRS[symbol]
        span = [(x + east * step, y + north * step) for step in range(length + 2)]
        foot, head = (FLOOR_HEIGHTS.get(tiles.get(end, "")) for end in (span[0], span[-1]))
        if foot is None or head is None or not taken.isdisjoint(span):
            continue
        if step_height < head - foot <= step_height * (length + 1):
            tiles.update(dict.fromkeys(span[1:-1], symbol))
            taken.update(span)
