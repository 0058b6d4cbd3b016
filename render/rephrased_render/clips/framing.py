"""Which part of the picture a clip keeps. In a whole room, what a word does is too small to see."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np

from rephrased_render.glyphs import Point
from rephrased_render.world.cinema.shows import is_cinematic
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.state import State

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

_GLYPH_TOP_MM = 3200
_MARGIN_MM = 700


class Framing:
    """It holds the speaker and all that is spoken to. During one clip it only ever widens."""

    def __init__(self) -> None:
        self._clip: object = None
        self._corners: dict[object, list[Vector]] = {}

    def area(self, state: State, project: Callable[[Vector], Point]) -> Area | None:
        """Return none for the whole picture, which a cinematic has framed already."""
        assert state.recording is not None
        clip, start = state.recording.clip, state.recording.start
        if (clip, start) != self._clip:
            self._clip, self._corners = (clip, start), {}
        for name, corners in _subjects(state, clip):
            self._corners.setdefault(name, corners)
        if is_cinematic(state) or not self._corners:
            return None
        pixels = np.array([*map(project, itertools.chain(*self._corners.values()))])
        (left, top), (right, bottom) = pixels.min(axis=0), pixels.max(axis=0)
        return float(left), float(top), float(right), float(bottom)


def _subjects(state: State, clip: int) -> Iterator[tuple[object, list[Vector]]]:
    scene = state.scene
    activity, receivers = scene.activity, scene.stage.receivers
    ids = [id for id, playing in activity.performances.items() if playing.clip == clip]
    if orb := activity.orb:
        reached = (arrival.target for arrival in orb.arrivals)
        ids += (id for id in reached if receivers[id].noun.name == orb.noun.word)
        for index, (x, y, z) in enumerate((scene.player.position, orb.centres[0])):
            yield (orb.start, index), _box((x, y, x, y), z, _GLYPH_TOP_MM)
    for id in ids:
        receiver = receivers[id]
        floor, height = receiver.position(scene).z, receiver.shape.device.height
        yield (id, floor), _box(receiver.bounds, floor, height)


def _box(ground: tuple[int, int, int, int], floor: int, height: int) -> list[Vector]:
    west, south, east, north = ground
    corners = itertools.product(
        (west - _MARGIN_MM, east + _MARGIN_MM),
        (south - _MARGIN_MM, north + _MARGIN_MM),
        (floor, floor + height),
    )
    return [*itertools.starmap(Vector, corners)]
