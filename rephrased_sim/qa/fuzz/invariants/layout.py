"""The tiles and solid boxes of one moment, and where the rules let the player stand among them."""

import bisect
import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

import attrs

from rephrased_sim.basics.units import TICKS_PER_SECOND, TILE_MM, Vector
from rephrased_sim.content.schema.tile_map import TileMap, tile_index
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import Box
from rephrased_sim.engine.space.riding import level_start
from rephrased_sim.engine.state import Scene

# Each axis keeps its own remainder, so one tick can gain a millimetre on both.
_ROUNDING_MM = 3
# A way round is looked for this far from its ends, which is all of a generated level.
_DETOUR_MM = 20_000


@attrs.frozen
class Layout:
    tiles: TileMap
    tuning: Tuning
    boxes: Mapping[str, Sequence[Box]]
    """By the id of their receiver."""
    start: Vector | None = None

    @classmethod
    def of(cls, scene: Scene) -> Self:
        stage = scene.stage
        boxes = {id: body(scene, receiver).boxes for id, receiver in stage.receivers.items()}
        return cls(stage.tiles, stage.tuning, boxes, level_start(stage))

    @property
    def stride(self) -> int:
        """The furthest that the player walks in one tick."""
        return self.tuning.walk_speed // TICKS_PER_SECOND + _ROUNDING_MM

    def shuts_in(self, place: Vector) -> bool:
        """A player stays inside a solid only if there is no room at the level's start either."""
        spots = (place, self.start)
        return all(spot is not None and self.obstacle(*spot) in self.boxes for spot in spots)

    def obstacle(self, x: int, y: int, z: int) -> str | None:
        """Name what a player who stood there would be inside."""
        radius = self.tuning.player_radius
        knee, head = z + self.tuning.step_height, z + self.tuning.player_height
        for column in range(tile_index(x - radius), tile_index(x + radius - 1) + 1):
            for row in range(tile_index(y - radius), tile_index(y + radius - 1) + 1):
                tile = self.tiles.tile(column, row)
                if tile.kind == "wall" or (tile.kind != "gap" and tile.height > knee):
                    return f"the tile at {column} {row}"
        for id, boxes in self.boxes.items():
            for box in boxes:
                if (
                    box.west - radius < x < box.east + radius
                    and box.south - radius < y < box.north + radius
                    and box.bottom < head
                    and box.top > (knee if box.walkable else z)
                ):
                    return id
        return None

    def tops(self, x: int, y: int, overhang: int = 0) -> Iterator[tuple[str, Box]]:
        """Yield the walkable boxes above and below a point, each with its receiver."""
        for id, boxes in self.boxes.items():
            for box in boxes:
                if (
                    box.walkable
                    and box.west - overhang <= x <= box.east + overhang
                    and box.south - overhang <= y <= box.north + overhang
                ):
                    yield id, box

    def heights(self, x: int, y: int, z: int, overhang: int = 0) -> list[int]:
        """Return the heights of the floor and the tops at a point, within a step of `z`."""
        heights = (self.tiles.floor(x, y), *(box.top for _, box in self.tops(x, y, overhang)))
        step = self.tuning.step_height
        return [height for height in heights if height is not None and abs(height - z) <= step]

    def stand(self, x: int, y: int, z: int) -> int | None:
        """Return the height at which a player who comes from `z` would stand, if they can."""
        height = max(self.heights(x, y, z), default=None)
        return None if height is None or self.obstacle(x, y, height) else height


def edges(layouts: Sequence[Layout], axis: int, low: int, high: int) -> list[int]:
    """Return places along x or y, such that footing is the same from each up to the next."""
    radius, stride = layouts[0].tuning.player_radius, layouts[0].stride
    places = {low}
    if not layouts[0].tiles.is_open_floor:
        for tile in range(tile_index(low), tile_index(high) + 2):
            edge = tile * TILE_MM - TILE_MM // 2
            places |= {edge - radius + 1, edge, edge + radius}
    for box in {box for layout in layouts for boxes in layout.boxes.values() for box in boxes}:
        first, last = (box.south, box.north) if axis else (box.west, box.east)
        places |= {first - radius + 1, first - stride, first}
        places |= {last + 1, last + stride + 1, last + radius}
    return sorted(place for place in places if low <= place <= high)


def can_walk(layouts: Sequence[Layout], starts: Iterable[Vector], end: Vector) -> bool:
    """Return whether there is a way to within a stride of `end`, however narrow or long.

    It gives the benefit of every doubt: each step may use any of the layouts, and may cross a
    crack that is narrower than a stride.
    """
    starts, stride, step = list(starts), layouts[0].stride, layouts[0].tuning.step_height
    xs, ys = (
        edges(layouts, axis, min(places) - _DETOUR_MM, max(places) + _DETOUR_MM)
        for axis, places in enumerate(list(zip(end, *starts, strict=True))[:2])
    )
    last_columns = range(_index(xs, end.x - stride), _index(xs, end.x + stride) + 1)
    last_rows = range(_index(ys, end.y - stride), _index(ys, end.y + stride) + 1)
    seen = {(_index(xs, x), _index(ys, y), z) for x, y, z in starts}
    nearest_first = sorted((0, patch) for patch in seen)
    while nearest_first:
        _, (column, row, z) = heapq.heappop(nearest_first)
        if column in last_columns and row in last_rows and abs(z - end.z) <= 2 * step:
            return True
        along_x = ((other, row) for other in _within_a_stride(xs, column, stride))
        along_y = ((column, other) for other in _within_a_stride(ys, row, stride) if other != row)
        for to_column, to_row in (*along_x, *along_y):
            x, y = xs[to_column], ys[to_row]
            for layout in layouts:
                for height in layout.heights(x, y, z, overhang=stride):
                    patch = (to_column, to_row, height)
                    if patch not in seen and not layout.obstacle(x, y, height):
                        seen.add(patch)
                        heapq.heappush(nearest_first, (abs(end.x - x) + abs(end.y - y), patch))
    return False


def _within_a_stride(places: list[int], index: int, stride: int) -> range:
    """Only the end of a step is tested, so it can pass over a strip where nobody could stand."""
    last = places[min(index + 1, len(places) - 1)] - 1
    return range(max(_index(places, places[index] - stride), 0), _index(places, last + stride) + 1)


def _index(places: list[int], place: int) -> int:
    return bisect.bisect_right(places, place) - 1
