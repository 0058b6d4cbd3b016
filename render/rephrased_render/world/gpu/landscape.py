"""The terrain's chunks on the card: built when first near the view, and dropped when far."""

import math
import time

import moderngl
import numpy as np

from rephrased_render.world.gpu.buffers import Model, release_all
from rephrased_render.world.gpu.programs import Grade
from rephrased_render.world.modelling.batch import EMPTY, merged
from rephrased_render.world.projection import AXES, Lens, on_screen
from rephrased_render.world.terrain.chunks import TILES, Corner, build_chunk, corners_around
from rephrased_render.world.terrain.survey import Survey
from rephrased_render.world.theming import Scheme
from rephrased_sim.engine.stage import Stage

MOST_KEPT = 400
_BUILT_WHOLE = 56
_STRIDE = 2
SHADOW_MARGIN = 6
_LOOK_AHEAD = 12
_BUILDING_SECONDS = 0.02
"""Of one frame, if the building is paced."""


class Plot:
    def __init__(
        self,
        context: moderngl.Context,
        survey: Survey,
        scheme: Scheme,
        corner: Corner,
        grade: Grade,
    ) -> None:
        chunk = build_chunk(survey, scheme, corner)
        geometries = [geometry.without_lines_under(grade.faintest_line) for geometry in chunk[:4]]
        if grade.has_plain_depths:
            geometries[-1] = chunk.depths._replace(lines=EMPTY.lines, casters=EMPTY.casters)
        self.ground, self.stone, self.water, self.depths = (
            Model(context, geometry) for geometry in geometries
        )
        self.ground_map = context.texture(chunk.ground_map.shape[:2], 4, chunk.ground_map.tobytes())
        self.ground_map_place = (corner[0] - 1.5, corner[1] - 1.5, 1 / (TILES + 2))
        points = merged(geometries).faces[:, :3] @ AXES[:2].T
        self.bounds = (
            np.r_[points.min(axis=0), points.max(axis=0)].tolist() if len(points) else None
        )
        """Left, bottom, right and top, as the camera sees it."""

    def is_near(self, left: float, bottom: float, right: float, top: float) -> bool:
        bounds = self.bounds
        return bool(
            bounds
            and bounds[0] < right
            and left < bounds[2]
            and bounds[1] < top
            and bottom < bounds[3]
        )

    def release(self) -> None:
        release_all(self.ground, self.stone, self.water, self.depths, self.ground_map)


class Landscape:
    def __init__(
        self, context: moderngl.Context, stage: Stage, scheme: Scheme, grade: Grade
    ) -> None:
        self._context, self._grade = context, grade
        self.level, self.scheme, self.survey = stage.level, scheme, Survey(stage)
        self.stage = stage
        self.plots: dict[Corner, Plot] = {}
        self.near: list[Plot] = []
        """All that can be in view or throw a shadow into it."""
        self._surveyed: object = None
        self._ahead: list[Corner] = []
        self.is_complete = True
        self.is_paced = False

    def in_view(self, lens: Lens) -> list[Plot]:
        surveyed = [
            round(length / _STRIDE) for length in (*lens.centre, lens.half_width, lens.half_height)
        ]
        if surveyed != self._surveyed or not self.is_complete:
            self._surveyed = surveyed
            self._move_to(lens)
        elif self._ahead:
            # One a frame, before it is needed, so that a long walk has no long stall.
            self._plot(self._ahead.pop())
        return self._seen_by(lens)

    def _seen_by(self, lens: Lens) -> list[Plot]:
        (x, y), wide, high = on_screen(lens.centre), lens.half_width, lens.half_height
        return [plot for plot in self.near if plot.is_near(x - wide, y - high, x + wide, y + high)]

    def _move_to(self, lens: Lens) -> None:
        tiles, middle = self.survey.tiles, lens.centre[:2]
        if not tiles.is_open_floor and max(tiles.width, tiles.depth) <= _BUILT_WHOLE:
            # It is small enough to build whole at its start, and then walking never stalls.
            lens = Lens((tiles.width / 2, tiles.depth / 2, lens.centre[2]), _BUILT_WHOLE, (1, 1))
        soon = corners_around(self.survey, lens, _LOOK_AHEAD)
        if len(self.plots) > MOST_KEPT:
            for corner in self.plots.keys() - set(soon):
                self.plots.pop(corner).release()
        near = corners_around(self.survey, lens, SHADOW_MARGIN)
        missing = [corner for corner in near if corner not in self.plots]
        deadline = time.perf_counter() + _BUILDING_SECONDS
        for corner in sorted(missing, key=lambda corner: math.dist(corner, middle)):
            self._plot(corner)
            if self.is_paced and time.perf_counter() > deadline:
                break
        self.near = [self.plots[corner] for corner in near if corner in self.plots]
        self.is_complete = len(self.near) == len(near)
        self._ahead = [corner for corner in soon if corner not in self.plots]

    def _plot(self, corner: Corner) -> Plot:
        if corner not in self.plots:
            self.plots[corner] = Plot(self._context, self.survey, self.scheme, corner, self._grade)
        return self.plots[corner]

    def release(self) -> None:
        release_all(*self.plots.values())
