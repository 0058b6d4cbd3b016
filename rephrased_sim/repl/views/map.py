"""The level from above, with north at the top and two characters to a tile."""

import collections
import itertools
import string
from collections.abc import Iterable, Iterator, Sequence

from rephrased_sim.basics.units import TILE_MM, Vector, between
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import HEADINGS, Rect, around, bounding, distance_squared
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actor import Actor, Trigger
from rephrased_sim.engine.things.inscription import WorldInscription
from rephrased_sim.engine.things.plate import WorldPlate
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import WorldRune
from rephrased_sim.repl.screen import (
    FAINT,
    NOUN,
    ORB,
    PLAIN,
    STRONG,
    THING,
    VERB,
    Piece,
    Row,
    columns,
)
from rephrased_sim.repl.views.reactions import list_reactions
from rephrased_sim.repl.views.things import describe, style_of
from rephrased_sim.script.explain.wording import distance, metres, point

Place = tuple[int, int]

_MARGIN_COLUMNS = 9
_MARGIN_ROWS = 4
_MOST_IN_LEGEND = 30
_NUMBERS = string.digits[1:] + string.ascii_lowercase
_PLAYER = (f"{STRONG} reverse", "@ ")
_PLATE = (PLAIN, "--")
_WATER = "ansibrightblue"


def draw_map(scene: Scene, focus: Actor | None, columns_free: int, rows_free: int) -> list[Row]:
    centre = focus.position(scene) if focus else scene.player.position
    orb_source = focus if isinstance(focus, WorldRune) else _nearest_noun(scene, centre)
    size = max((columns_free - _MARGIN_COLUMNS) // 2, 5), max(rows_free - _MARGIN_ROWS, 15)
    chart = _Chart(scene, _window(scene, orb_source, centre, *size))
    shown = [
        actor
        for actor in scene.stage.actors.values()
        if isinstance(actor, Receiver | WorldRune | Trigger | WorldPlate)
        and _place(actor.position(scene)) in chart.cells
    ]
    shown.sort(key=lambda actor: (distance_squared(centre, actor.position(scene)), actor.order))

    for rune in (actor for actor in shown if isinstance(actor, WorldRune)):
        inside = chart.within(rune.position(scene), rune.interaction)
        chart.paint(inside, (PLAIN, ", "), "a rune's interaction range")
    if orb_source and _is_noun(scene, orb_source):
        edge = chart.edge(orb_source.position(scene), orb_source.command)
        chart.paint(
            edge, (NOUN, "::"), f"{orb_source.id}'s command range, {metres(orb_source.command)}"
        )
    for plate in (actor for actor in shown if isinstance(actor, WorldPlate)):
        is_pressed = plate.id in scene.activity.pressed
        piece, meaning = ((STRONG, "__"), "a pressed plate") if is_pressed else (_PLATE, "a plate")
        chart.paint(chart.overlap(_tiles(plate.area.grown(-1))), piece, meaning)
    for beam in scene.activity.beams.values():
        chart.paint(_along(beam.points), (VERB, "++"), "a beam")
    if orb := scene.activity.orb:
        radius = orb.radius(scene.clock)
        edges = [place for origin in orb.centres for place in chart.edge(origin, radius)]
        meaning = f"the orb of {orb.verb.word} {orb.noun.word}, {metres(radius)}"
        chart.paint(edges, (f"{ORB} {STRONG}", "**"), meaning, covers_walls=True)
    for actor in shown:
        if isinstance(actor, Receiver):
            _paint_solids(chart, actor)
    legend = _label(chart, shown)
    chart.paint([_place(scene.player.position)], _PLAYER, "", covers_walls=True)
    legend.insert(
        0, [(STRONG, "@"), (STRONG, "Sol"), (FAINT, point(scene.player.position)), (PLAIN, "")]
    )
    seen = set(chart.cells.values())
    key = [
        [piece, (PLAIN, f"  {meaning}")]
        for piece, meaning in chart.key.items()
        if meaning and piece in seen
    ]
    ground = Rect(*(tile * TILE_MM for tile in chart.window)).grown(TILE_MM // 2)
    reactions = list_reactions(scene, scene.stage.reaction_grid.overlapping(ground))
    return _side_by_side(chart.rows(), [*columns(legend), *reactions, *key], columns_free)


class _Chart:
    """The tiles in view, and what has been painted over them."""

    def __init__(self, scene: Scene, window: Rect) -> None:
        self.scene, self.window, self.tiles = scene, window, scene.stage.tiles
        self.cells = {place: self._ground(*place) for place in self.overlap(window)}
        self.key: dict[Piece, str] = {}

    def overlap(self, area: Rect) -> Iterator[Place]:
        west, south = max(area.west, self.window.west), max(area.south, self.window.south)
        east, north = min(area.east, self.window.east), min(area.north, self.window.north)
        return itertools.product(range(west, east + 1), range(south, north + 1))

    def within(self, centre: Vector, radius: int) -> list[Place]:
        near = self.overlap(_tiles(around(centre.x, centre.y, radius)))
        return [place for place in near if self._distance(place, centre) <= radius]

    def edge(self, centre: Vector, radius: int) -> list[Place]:
        """Return the outermost tiles that are within a range."""
        return [
            (x, y)
            for x, y in self.within(centre, radius)
            if any(
                self._distance((x + east, y + north), centre) > radius for east, north in HEADINGS
            )
        ]

    def paint(
        self, places: Iterable[Place], piece: Piece, meaning: str, *, covers_walls: bool = False
    ) -> None:
        for place in places:
            if place in self.cells and (covers_walls or self.tiles.tile(*place).kind != "wall"):
                self.cells[place] = piece
                self.key[piece] = meaning

    def rows(self) -> list[Row]:
        west, south, east, north = self.window
        margin = max(len(str(south)), len(str(north)))
        xs = range(west, east + 1)
        rows: list[Row] = [
            [(FAINT, f"{y:>{margin}} "), *(self.cells[x, y] for x in xs)]
            for y in range(north, south - 1, -1)
        ]
        first = west + -west % 5
        scale = "  " * (first - west) + "".join(f"{x:<10}" for x in range(first, east + 1, 5))
        return [*rows, [(FAINT, " " * (margin + 1) + scale.rstrip())]]

    def _distance(self, place: Place, centre: Vector) -> int:
        x, y = place[0] * TILE_MM, place[1] * TILE_MM
        floor = self.tiles.floor(x, y)
        return distance(Vector(x, y, centre.z if floor is None else floor), centre)

    def _ground(self, column: int, row: int) -> Piece:
        tile = self.tiles.tile(column, row)
        if tile.kind == "gap":
            return (_WATER, "~~") if tile.surface == "water" else (PLAIN, "  ")
        if tile.kind == "floor":
            return FAINT, f"{tile.symbol if tile.height else '.'} "
        return PLAIN, "##" if tile.kind == "wall" else tile.symbol * 2


def _window(
    scene: Scene, orb_source: WorldRune | None, centre: Vector, width: int, depth: int
) -> Rect:
    """Return the tiles to show: all that matter, or as many around the centre as fit."""
    tiles = scene.stage.tiles
    whole = Rect(0, 0, tiles.width - 1, tiles.depth - 1)
    if tiles.is_open_floor:
        spots = [
            scene.player.position,
            *(actor.position(scene) for actor in scene.stage.actors.values()),
        ]
        areas = [around(spot.x, spot.y, 3 * TILE_MM) for spot in spots]
        if orb_source:
            areas.append(around(*orb_source.position(scene)[:2], orb_source.command))
        if orb := scene.activity.orb:
            areas += (around(origin.x, origin.y, orb.range) for origin in orb.centres)
        whole = _tiles(bounding(areas))
    x, y = _place(centre)
    west = max(whole.west, min(x - width // 2, whole.east - width + 1))
    south = max(whole.south, min(y - depth // 2, whole.north - depth + 1))
    return Rect(west, south, min(whole.east, west + width - 1), min(whole.north, south + depth - 1))


def _is_noun(scene: Scene, rune: WorldRune) -> bool:
    return scene.stage.content.words[rune.thing.word].type == "noun"


def _nearest_noun(scene: Scene, centre: Vector) -> WorldRune | None:
    """Return the rune from which the next orb is likeliest to start."""
    nouns = [rune for rune in scene.stage.runes.values() if _is_noun(scene, rune)]
    pending = scene.activity.pending.rune if scene.activity.pending else None
    return min(
        nouns,
        key=lambda rune: (rune.id != pending, distance_squared(centre, rune.position(scene))),
        default=None,
    )


def _paint_solids(chart: _Chart, receiver: Receiver) -> None:
    for box in body(chart.scene, receiver).boxes:
        for x, y in chart.overlap(_tiles(Rect(*box[:4]).grown(-1))):
            ground = chart.tiles.floor(x * TILE_MM, y * TILE_MM)
            if box.walkable:
                chart.paint([(x, y)], (THING, "=="), "a device that can be stood on")
            elif ground is None or box.bottom < ground + chart.scene.stage.tuning.player_height:
                chart.paint([(x, y)], (THING, "[]"), "a device that blocks")


def _label(chart: _Chart, actors: Sequence[Actor]) -> list[Row]:
    """Mark each thing with its word's initial, small for a rune, and return the legend."""
    scene, counts = chart.scene, collections.Counter[str]()
    labels: dict[str, Piece] = {}
    for actor in sorted(actors, key=lambda actor: actor.order):
        if isinstance(actor, WorldInscription):
            initial = '"'
        elif isinstance(actor, Trigger):
            initial = "!" if isinstance(actor.thing, Exit) else "%"
        elif isinstance(actor, WorldPlate):
            initial = "_" if actor.id in scene.activity.pressed else "-"
        elif isinstance(actor, WorldRune):
            initial = actor.thing.word[0].lower()
        else:
            initial = scene.stage.receivers[actor.id].noun.name[0].upper()
        initial = initial if initial.isascii() else "?"
        number = _NUMBERS[counts[initial] : counts[initial] + 1] or "+"
        counts[initial] += 1
        labels[actor.id] = (f"{style_of(scene, actor)} {STRONG}", initial + number)
    for actor in reversed(actors):
        chart.paint([_place(actor.position(scene))], labels[actor.id], "", covers_walls=True)
    legend: list[Row] = [
        [
            labels[actor.id],
            (style_of(scene, actor), actor.id),
            (FAINT, point(actor.position(scene))),
            (PLAIN, describe(scene, actor)),
        ]
        for actor in actors[:_MOST_IN_LEGEND]
    ]
    if actors[_MOST_IN_LEGEND:]:
        more = f"{len(actors) - _MOST_IN_LEGEND} more"
        legend.append([(PLAIN, ""), (FAINT, more), (PLAIN, ""), (PLAIN, "")])
    return legend


def _side_by_side(left: list[Row], right: list[Row], width: int) -> list[Row]:
    """Put the legend beside the map if there is room, and else below it."""

    def length(row: Row) -> int:
        return sum(len(text) for _, text in row)

    indent = max(map(length, left)) + 2
    if indent + max(map(length, right)) >= width:
        return [*left, *right]
    pairs = itertools.zip_longest(left, right, fillvalue=())
    return [[*row, (PLAIN, " " * (indent - length(row))), *beside] for row, beside in pairs]


def _along(points: Iterable[Vector]) -> Iterator[Place]:
    for start, end in itertools.pairwise(points):
        steps = 2 * distance(start, end) // TILE_MM + 1
        for step in range(steps + 1):
            yield _place(
                Vector(*(between(*ends, step, steps) for ends in zip(start, end, strict=True)))
            )


def _place(at: Vector) -> Place:
    return tile_index(at.x), tile_index(at.y)


def _tiles(area: Rect) -> Rect:
    return Rect(*map(tile_index, area))
