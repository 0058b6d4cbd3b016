"""A plate: a square stone that stands proud of its frame, and sinks into it under a weight."""

import math

from rephrased_render.world import sigils
from rephrased_render.world.modelling.batch import Batch, Geometry, Paint, place
from rephrased_render.world.modelling.mesh import Mesh, tiers
from rephrased_render.world.moment import Moment, eased
from rephrased_render.world.palette import INK, Palette
from rephrased_render.world.projection import Point, metres, mix, raised
from rephrased_render.world.sprites import Brush
from rephrased_sim.engine.things.plate import WorldPlate

RAISED = 0.15
_SUNK = 0.022
_RIM = 0.09
_SINKING_SECONDS = 0.15
_STONE = Mesh(tiers(((0.5, 0), (0.5, 1))))


def plate_height(moment: Moment, plate: WorldPlate) -> float:
    progress = moment.progress("trodden", plate.id, _SINKING_SECONDS)
    start, end = (RAISED, _SUNK) if plate.id in moment.scene.activity.pressed else (_SUNK, RAISED)
    if progress is None or moment.options.reduced_motion:
        return end
    return start + (end - start) * eased(progress)


def plate_geometry(plate: WorldPlate, height: float, palette: Palette) -> Geometry:
    batch, (foot, long, wide) = Batch(is_rooted=False), _laid_out(plate)
    rim = min(_RIM, long / 6, wide / 6)
    stone = palette.accent if height == _SUNK else mix(palette.trim, palette.floor, 0.3)
    batch.add(_STONE, place(foot, (long, wide, 0.012)), Paint(mix(palette.accent, INK, 0.55)))
    batch.add(_STONE, place(foot, (long - 2 * rim, wide - 2 * rim, height)), Paint(stone, foot=0.2))
    return batch.build()


def draw_plate(moment: Moment, plate: WorldPlate, height: float) -> None:
    (foot, long, wide), palette = _laid_out(plate), moment.palette
    top, radius = raised(foot, height), min(long, wide, 2) * 0.42
    if plate.id not in moment.scene.activity.pressed:
        moment.effects.flat(sigils.INWARDS, top, radius, Brush(palette.accent, 1, 0.075))
        return
    # Whatever presses it hides its middle, so the sign is a line round it that spreads once.
    progress = moment.progress("trodden", plate.id, 0.35)
    spread = 0.14 * (1 if progress is None or moment.options.reduced_motion else eased(progress))
    x, y, z = foot
    for east, north in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        corner = (x + east * (long / 2 + spread - 0.2), y + north * (wide / 2 + spread - 0.2), z)
        turn = math.atan2(north, east)
        moment.effects.flat(sigils.CORNER, corner, 0.36, Brush(palette.accent, 1, 0.12), turn)


def _laid_out(plate: WorldPlate) -> tuple[Point, float, float]:
    west, south, east, north = plate.area
    return metres(plate.home), max(east - west, 1) / 1000, max(north - south, 1) / 1000
