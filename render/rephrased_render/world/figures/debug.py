"""An overlay for level designers: the three ranges, collision and camera zones."""

import itertools
import math
from collections.abc import Iterable, Sequence

from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import Colour, rgb
from rephrased_render.world.projection import Point, metres
from rephrased_render.world.sprites import Brush
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.cells import tile_area
from rephrased_sim.engine.space.geometry import Box, Rect, around
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import WorldRune

INTERACTION = rgb(0x00FF40)
COMMAND = rgb(0xFFE000)
DEACTIVATION = rgb(0xFF00FF)
COLLISION = rgb(0xFF0000)
ZONE = rgb(0x0060FF)

_TILES_AROUND = 14


def draw_debug(
    moment: Moment, view: Rect, runes: Iterable[WorldRune], receivers: Iterable[Receiver]
) -> None:
    scene, activity = moment.scene, moment.scene.activity
    for rune in runes:
        foot = metres(rune.position(scene))
        _circle(moment, foot, rune.interaction, INTERACTION)
        if scene.stage.content.words[rune.thing.word].type == "noun":
            _circle(moment, foot, rune.command, COMMAND)
    # The widest range is shown only where it matters, or its circles would fill the view.
    for id in {activity.candidate, activity.pending and activity.pending.rune}:
        if id:
            rune = scene.stage.runes[id]
            _circle(moment, metres(rune.position(scene)), rune.deactivation, DEACTIVATION)
    for receiver in receivers:
        now = body(scene, receiver)
        _circle(moment, metres(now.position), receiver.radius, COMMAND)
        for box in now.boxes:
            if receiver.shape.swings and box.walkable:
                # Its pieces are so many that whole boxes would hide it.
                _outline(moment, _corners(box, box.top), COLLISION)
            else:
                _box(moment, box)
    player = scene.player
    _outline(
        moment,
        _corners(around(player.x, player.y, scene.stage.tuning.player_radius), player.z),
        COLLISION,
    )
    _ledges(moment)
    for zone in scene.stage.zone_grid.overlapping(view):
        _outline(moment, _corners(zone.area, zone.home.z), ZONE)


def _ledges(moment: Moment) -> None:
    """Mark each edge of floor near the player that cannot be walked over."""
    stage, player = moment.scene.stage, moment.scene.player
    spans = (
        range(tile_index(coordinate) - _TILES_AROUND, tile_index(coordinate) + _TILES_AROUND)
        for coordinate in (player.x, player.y)
    )
    for column, row in itertools.product(*spans):
        if (floor := stage.tiles.floor(column * 1000, row * 1000)) is None:
            continue
        for side, (east, north) in enumerate(((-1, 0), (0, -1), (1, 0), (0, 1))):
            top = stage.tiles.top(column + east, row + north)
            if top is None or abs(top - floor) > stage.tuning.step_height:
                corners = _corners(tile_area(column, row), floor)
                _line(moment, corners[side - 1], corners[side], COLLISION)


def _corners(area: Rect | Box, height: int) -> list[Point]:
    west, south, east, north, z = (millimetres / 1000 for millimetres in (*area[:4], height))
    return [(west, south, z), (east, south, z), (east, north, z), (west, north, z)]


def _box(moment: Moment, box: Box) -> None:
    bottom, top = _corners(box, box.bottom), _corners(box, box.top)
    for corners in (bottom, top, *zip(bottom, top, strict=True)):
        _outline(moment, corners, COLLISION)


def _circle(moment: Moment, centre: Point, millimetres: int, colour: Colour) -> None:
    (x, y, z), radius = centre, millimetres / 1000
    turns = (math.tau * step / 40 for step in range(40))
    _outline(
        moment,
        [(x + radius * math.cos(turn), y + radius * math.sin(turn), z) for turn in turns],
        colour,
    )


def _outline(moment: Moment, corners: Sequence[Point], colour: Colour) -> None:
    for index, corner in enumerate(corners):
        _line(moment, corners[index - 1], corner, colour)


def _line(moment: Moment, start: Point, end: Point, colour: Colour) -> None:
    moment.overlay.streak(start, end, 2 * moment.lens.pixel, Brush(colour, 1, 0.6))
