"""The terrain's chunks on the card: built when first near the view, and dropped when far."""

import moderngl
import numpy as np

from rephrased_render.world.gpu.buffers import Model
from rephrased_render.world.modelling.batch import merged
from rephrased_render.world.palette import Palette
from rephrased_render.world.projection import AXES, Lens, on_screen
from rephrased_render.world.terrain.chunks import TILES, Corner, build_chunk, corners_around
from rephrased_render.world.terrain.survey import Survey

_MOST_KEPT = 400
_SHADOW_MARGIN = 5
_LOOK_AHEAD = 24


class Plot:
    def __init__(
        self, context: moderngl.Context, survey: Survey, palette: Palette, corner: Corner
    ) -> None:
        chunk = build_chunk(survey, palette, corner)
        self.ground, self.stone, self.water = (Model(context, it) for it in chunk[:3])
        self.ground_map = context.texture(chunk.ground_map.shape[:2], 4, chunk.ground_map.tobytes())
        self.ground_map_place = (corner[0] - 1.5, corner[1] - 1.5, 1 / (TILES + 2))
        points = merged(chunk[:3]).faces[:, :3] @ AXES[:2].T
        self.bounds = (
            np.r_[points.min(axis=0), points.max(axis=0)].tolist() if len(points) else None
        )
        """Left, bottom, right and top, as the camera sees it."""

    def is_near(self, left: float, bottom: float, right: float, top: float) -> bool:
        it = self.bounds
        return bool(it and it[0] < right and left < it[2] and it[1] < top and bottom < it[3])

    def release(self) -> None:
        for it in (self.ground, self.stone, self.water, self.ground_map):
            it.release()


class Landscape:
    def __init__(self, context: moderngl.Context, survey: Survey, palette: Palette) -> None:
        self._context, self.survey, self._palette = context, survey, palette
        self._plots: dict[Corner, Plot] = {}
        self._surveyed: object = None
        self.near: list[Plot] = []
        """All that can be in view or throw a shadow into it, and some more."""

    def in_view(self, lens: Lens) -> list[Plot]:
        surveyed = [round(it / 4) for it in (*lens.centre, lens.ground_reach)]
        if surveyed != self._surveyed:
            # A level of ordinary size is built whole at its start, so that walking never stalls.
            is_start = self._surveyed is None and not self.survey.tiles.is_open_floor
            self._surveyed = surveyed
            self._build(
                corners_around(self.survey, lens, _LOOK_AHEAD if is_start else _SHADOW_MARGIN)
            )
        (x, y), wide, high = on_screen(lens.centre), lens.half_width, lens.half_height
        return [it for it in self.near if it.is_near(x - wide, y - high, x + wide, y + high)]

    def _build(self, corners: list[Corner]) -> None:
        if len(self._plots) > _MOST_KEPT:
            for corner in self._plots.keys() - set(corners):
                self._plots.pop(corner).release()
        for corner in corners:
            if corner not in self._plots:
                self._plots[corner] = Plot(self._context, self.survey, self._palette, corner)
        self.near = [self._plots[corner] for corner in corners]

    def release(self) -> None:
        for plot in self._plots.values():
            plot.release()
