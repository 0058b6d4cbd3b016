"""What can be shown over the room, each with a switch of its own."""

import functools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rephrased_render.ui.theme import Colour, faded
from rephrased_render.world.figures import debug
from rephrased_render.world.projection import Point, metres

from rephrased_editor.rooms.pieces import Area, Piece
from rephrased_editor.rooms.room import Version
from rephrased_editor.rooms.view.ground import Ground
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.rooms.view.marks import OBJECT, ZONE, place_now
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em
from rephrased_sim.basics.units import Vector, format_number, seconds
from rephrased_sim.engine import setup
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.light.rays import trace
from rephrased_sim.engine.records import Beam, Orb, Token
from rephrased_sim.engine.speech.orb import foresee
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.rune import WorldRune

COLLISION: Colour = (*debug.COLLISION, 1)
_RING = {
    "interaction": (*debug.INTERACTION, 1),
    "command": (*debug.COMMAND, 1),
    "deactivation": (*debug.DEACTIVATION, 1),
    "radius": style.NOTE,
    "mirror": style.TEXT,
}


class Switch(NamedTuple):
    label: str
    keys: str
    colour: Colour


SWITCHES = {
    "grid": Switch("Grid", "Shift+G", style.QUIET),
    "ids": Switch("Ids", "I", style.TEXT),
    "links": Switch("Links and paths", "Shift+L", style.WARNING),
    "interaction": Switch("Interaction ranges", "Shift+1", _RING["interaction"]),
    "command": Switch("Command ranges", "Shift+2", _RING["command"]),
    "deactivation": Switch("Deactivation ranges", "Shift+3", _RING["deactivation"]),
    "radius": Switch("Radii of receivers and exits", "Shift+4", _RING["radius"]),
    "mirror": Switch("Reach of mirrors", "Shift+5", _RING["mirror"]),
    "collision": Switch("Collision", "C", COLLISION),
    "beams": Switch("Beams, lit or not", "Shift+B", style.ACCENT),
    "zones": Switch("Camera zones", "Z", ZONE),
    "orb": Switch("Who would hear an orb", "H", style.NOTE),
}
ON_AT_FIRST = ("grid", "ids", "links", "zones")
ON_FOR_THE_SELECTED = ("interaction", "command", "radius", "mirror")


def ranges(piece: Piece, scene: Scene) -> Iterator[tuple[str, int]]:
    actor = piece.actor
    if isinstance(actor, WorldRune):
        yield "interaction", actor.interaction
        yield "deactivation", actor.deactivation
        if scene.stage.content.words[actor.thing.word].type == "noun":
            yield "command", actor.command
    elif actor and actor.reach:
        yield "radius", actor.reach
    if piece.receiver:
        yield "radius", piece.receiver.radius
        yield "mirror", piece.receiver.mirror_reach


def draw_ranges(ink: Ink, piece: Piece, scene: Scene, shown: Iterable[str]) -> None:
    for name, millimetres in ranges(piece, scene):
        if millimetres and name in shown:
            ink.ring(place_now(piece, scene), millimetres / 1000, faded(_RING[name], 0.85))


def draw_collision(ink: Ink, pieces: Iterable[Piece], scene: Scene, ground: Ground) -> None:
    ink.segments(ground.ledges, COLLISION, 2)
    for piece in pieces:
        receiver = scene.stage.receivers.get(piece.id)
        for box in body(scene, receiver).boxes if receiver else ():
            area = Area(*(side / 1000 for side in box[:4]))
            ink.box(area, box.bottom / 1000, box.top / 1000, COLLISION)


def draw_beams(ink: Ink, beams: Iterable[Beam], colour: Colour) -> None:
    for beam in beams:
        ink.line(map(metres, beam.points), colour, 2.5)
        ink.handle(metres(beam.points[-1]), colour)


@functools.lru_cache(1)
def unlit_beams(version: Version) -> list[Beam]:
    """Return the beam that each dark lamp would throw, if it alone were switched on."""
    beams = []
    for id, lamp in version.stage.lamps.items():
        device = lamp.shape.device
        assert device.beam is not None
        lit = [
            status for status in lamp.noun.statuses if device.is_active(device.beam.part, status)
        ]
        if lit and id not in version.state.scene.activity.beams:
            state = version.state.copy()
            setup.set_status(state, id, lit[0])
            beams.append(trace(state.scene, lamp))
    return list(filter(None, beams))


def orb_from(scene: Scene, point: Point, piece: Piece | None) -> Orb:
    """A noun's rune speaks from its own place. Anywhere else, it is a noun drawn there."""
    verb, actor = Token("", "drawn"), piece.actor if piece else None
    if isinstance(actor, WorldRune) and scene.stage.content.words[actor.thing.word].type == "noun":
        return foresee(
            scene, verb, Token(actor.thing.word, actor.thing.origin, actor.id), actor.home
        )
    return foresee(scene, verb, verb, Vector(*(round(axis * 1000) for axis in point)))


def draw_hearers(ink: Ink, scene: Scene, orb: Orb) -> None:
    for index, centre in enumerate(orb.centres):
        ink.ring(metres(centre), orb.range / 1000, faded(style.NOTE, 0.6 if index else 1), 2.5)
        ink.handle(metres(centre), faded(style.NOTE, 0.6 if index else 1))
    for arrival in orb.arrivals:
        receiver = scene.stage.receivers[arrival.target]
        place, answers = receiver.position(scene), orb.noun.word in ("", receiver.noun.name)
        origin = min(orb.centres, key=lambda centre: math.dist(centre, place))
        colour = style.GOOD if answers else OBJECT
        ink.ring(metres(place), receiver.radius / 1000, colour, 3 if answers else 1)
        x, y = ink.viewpoint.project(metres(place))
        if answers:
            ink.line((metres(origin), metres(place)), faded(colour, 0.7), 1)
            wait = format_number(round(seconds(arrival.clock - scene.clock), 2))
            ink.label((x, y - em(1.2)), f"{receiver.noun.name} in {wait} s", colour)


def hearers_in_words(scene: Scene, orb: Orb) -> str:
    receivers = (scene.stage.receivers[arrival.target] for arrival in orb.arrivals)
    ids = [found.id for found in receivers if orb.noun.word in ("", found.noun.name)]
    speaker = f"The orb of {orb.noun.rune}" if orb.noun.rune else "An orb drawn here"
    return f"{speaker} reaches {', '.join(ids) or 'nothing'}."
