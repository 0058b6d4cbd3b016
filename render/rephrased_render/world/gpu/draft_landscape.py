"""The terrain of a level that is being edited. It keeps the chunks that an edit left alone.

Chunks whose own tiles changed are built again at once. What an edit does further off, such as
lowering a ruin that would hide it, follows once the edits pause.
"""

import itertools
import math
from collections.abc import Iterable, Iterator

import moderngl

from rephrased_render.world.gpu.landscape import MOST_KEPT, SHADOW_MARGIN, Landscape, Plot
from rephrased_render.world.gpu.programs import Grade
from rephrased_render.world.projection import Lens
from rephrased_render.world.terrain.chunks import TILES, Corner, corners_around
from rephrased_render.world.terrain.cliffs import OUTSKIRTS
from rephrased_render.world.theming import Scheme
from rephrased_sim.content.schema.tile_map import TileMap, tile_index
from rephrased_sim.engine.space.geometry import Rect, around
from rephrased_sim.engine.stage import Stage

_BUILT_IN_A_FRAME = 4
_FRAMES_OF_A_PAUSE = 12
_FARTHEST_EFFECT = OUTSKIRTS + 1


class DraftLandscape(Landscape):
    def __init__(
        self,
        context: moderngl.Context,
        stage: Stage,
        scheme: Scheme,
        grade: Grade,
        before: Landscape | None,
    ) -> None:
        super().__init__(context, stage, scheme, grade)
        self._wrong: set[Corner] = set()
        self._dated: set[Corner] = set()
        self._frames = 0
        self._corners: tuple[Lens | None, list[Corner]] = (None, [])
        if isinstance(before, DraftLandscape) and before.survey.seed == self.survey.seed:
            self._take_over(before)

    def in_view(self, lens: Lens) -> list[Plot]:
        if self._corners[0] != lens:
            self._corners = lens, corners_around(self.survey, lens, SHADOW_MARGIN)
        corners = self._corners[1]
        if len(self.plots) > MOST_KEPT:
            for corner in self.plots.keys() - set(corners):
                self.plots.pop(corner).release()
        self._frames += 1
        urgent = [corner for corner in corners if corner in self._wrong or corner not in self.plots]
        urgent.sort(key=lambda corner: math.dist(corner, lens.centre[:2]))
        dated = [corner for corner in corners if corner in self._dated]
        is_pause = self._frames > _FRAMES_OF_A_PAUSE
        due = urgent[:_BUILT_IN_A_FRAME] or dated[: int(is_pause)]
        for corner in due:
            self._build_again(corner)
        self.is_complete = {*urgent, *dated} <= set(due)
        self.near = [self.plots[corner] for corner in corners if corner in self.plots]
        return self._seen_by(lens)

    def _build_again(self, corner: Corner) -> None:
        if old := self.plots.pop(corner, None):
            old.release()
        self._plot(corner)
        self._wrong.discard(corner)
        self._dated.discard(corner)

    def _take_over(self, before: "DraftLandscape") -> None:
        self.plots, before.plots = before.plots, {}
        self._wrong, self._dated = before._wrong, before._dated
        old, new = before.survey, self.survey
        if before.scheme is not self.scheme or old.tiles.is_open_floor != new.tiles.is_open_floor:
            self._wrong |= self.plots.keys()
            return
        painted = set(_changed_tiles(old.tiles, new.tiles))
        self._wrong |= _chunks_near(painted, 0)
        self._dated |= _chunks_near(painted, _FARTHEST_EFFECT)
        if old.lowest != new.lowest:
            self._dated |= self.plots.keys()
        # A whole pool sinks or rises with its lowest shore.
        beside = itertools.product(painted, itertools.product((-1, 0, 1), repeat=2))
        if any(old.is_water(x + east, y + north) for (x, y), (east, north) in beside):
            everywhere = itertools.product(range(old.tiles.width), range(old.tiles.depth))
            pools = (cell for cell in everywhere if old.is_water(*cell))
            self._dated |= _chunks_near((at for at in pools if old.top(*at) != new.top(*at)), 2)
        for area, _ in _footprints(before.stage) ^ _footprints(self.stage):
            west, south, east, north = map(tile_index, area)
            cells = itertools.product(range(west, east + 1), range(south, north + 1))
            self._dated |= _chunks_near(cells, _FARTHEST_EFFECT)


def _changed_tiles(old: TileMap, new: TileMap) -> Iterator[Corner]:
    same_legend = all(
        old.legend.get(symbol) == new.legend.get(symbol) for symbol in set("".join(old.rows))
    )
    for row, (was, now) in enumerate(itertools.zip_longest(old.rows, new.rows, fillvalue="")):
        if was != now or not same_legend:
            columns = range(max(len(was), len(now)))
            yield from ((x, row) for x in columns if old.tile(x, row) != new.tile(x, row))
    yield from (cell for cell, _ in old.stairs.items() ^ new.stairs.items())


def _chunks_near(cells: Iterable[Corner], reach: int) -> set[Corner]:
    spans = {
        tuple((axis + side) // TILES for axis in cell for side in (-reach, reach)) for cell in cells
    }
    return {
        (x * TILES, y * TILES)
        for west, east, south, north in spans
        for x, y in itertools.product(range(west, east + 1), range(south, north + 1))
    }


def _footprints(stage: Stage) -> set[tuple[Rect, int]]:
    """Ruins keep out of the way of each thing, and plants keep off it."""
    return {
        (
            stage.receivers[id].bounds if id in stage.receivers else around(*actor.home[:2], 0),
            actor.home.z,
        )
        for id, actor in stage.actors.items()
    }
