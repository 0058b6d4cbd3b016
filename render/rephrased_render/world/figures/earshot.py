"""Before a sentence: how far its orb would reach, and who would hear. After one: that none did."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from rephrased_render.world import sigils
from rephrased_render.world.cinema.shows import is_cinematic
from rephrased_render.world.cues import SOL
from rephrased_render.world.figures.devices import DeviceFigure
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, INK, PENDING, WHITE, Colour, rgb
from rephrased_render.world.projection import Point, metres, raised, shifted
from rephrased_render.world.sprites import Brush, Sprites, fill
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.tile_map import TileMap
from rephrased_sim.engine.records import Orb, Token
from rephrased_sim.engine.speech.orb import foresee
from rephrased_sim.engine.speech.runes import refusal, token_of
from rephrased_sim.engine.state import Scene

_NO_WORD = Token("", "drawn")
_DUST = rgb(0xC9C2D6)
_MARKS_ROUND = 56
_UNHEARD_SECONDS = 2.2
_RINGS_KEPT = 16


class Voice(NamedTuple):
    noun: Token
    centre: Vector


class Earshot(NamedTuple):
    orb: Orb
    hearers: list[str]


def voice_of(scene: Scene) -> Voice | None:
    """Return the noun that the player is about to say. On a blank board it is no word yet."""
    activity, words = scene.activity, scene.stage.content.words
    noun = activity.pending
    if noun is None or words[noun.word].type != "noun":
        rune = scene.stage.runes.get(activity.candidate or "")
        is_noun = rune and words[rune.thing.word].type == "noun" and not refusal(scene, rune)
        noun = _NO_WORD if activity.board.open else token_of(rune) if rune and is_noun else None
    if noun is None:
        return None
    rune = scene.stage.runes.get(noun.rune or "")
    return Voice(noun, rune.position(scene) if rune else scene.player.position)


def earshot(scene: Scene, voice: Voice) -> Earshot:
    orb, receivers = foresee(scene, _NO_WORD, *voice), scene.stage.receivers
    reached = (arrival.target for arrival in orb.arrivals)
    return Earshot(orb, [id for id in reached if receivers[id].noun.name == voice.noun.word])


class Earshots:
    def __init__(self) -> None:
        self._rings: dict[tuple[Vector, int, Colour, float, bool], Sprites] = {}

    def draw(
        self, moment: Moment, figures: Mapping[str, DeviceFigure], advice: Voice | None
    ) -> None:
        scene, state = moment.scene, moment.state
        if state.parked or scene.activity.orb or is_cinematic(state):
            return
        progress, orb = moment.progress("unheard", SOL, _UNHEARD_SECONDS), moment.cues.last_orb
        if orb and progress is not None and not scene.activity.pending:
            self._draw_unheard(moment, orb, min(1, 3 * (1 - progress)))
            return
        for voice, colour in ((advice, GOLD), (voice_of(scene), PENDING)):
            if voice:
                orb, hearers = earshot(scene, voice)
                self._draw_reach(moment, orb, colour, 1)
                for id in filter(figures.__contains__, hearers):
                    _draw_hearer(moment, figures[id], colour)

    def _draw_unheard(self, moment: Moment, orb: Orb, fade: float) -> None:
        """The orb has fallen as dust, which shows how far it got."""
        self._draw_reach(moment, orb, _DUST, fade)
        at, signs = raised(metres(orb.centres[0]), 0.6 if orb.noun.rune else 2.7), moment.overlay
        signs.dot(at, 0.52, fill(INK, 0.9 * fade))
        signs.upright(sigils.WAVES, at, 0.4, Brush(_DUST, fade, 0.09))
        signs.upright(sigils.SLASH, at, 0.5, Brush(INK, fade, 0.16))
        signs.upright(sigils.SLASH, at, 0.5, Brush(WHITE, fade, 0.07))

    def _draw_reach(self, moment: Moment, orb: Orb, colour: Colour, opacity: float) -> None:
        for index, centre in enumerate(orb.centres):
            key = (centre, orb.range, colour, opacity, index > 0)
            ring = self._rings.pop(key, None) or _ring(moment.scene.stage.tiles, *key)
            self._rings[key] = ring
            moment.signs.extend(ring)
        for key in list(self._rings)[:-_RINGS_KEPT]:
            del self._rings[key]


def _ring(
    tiles: TileMap, centre: Vector, reach: int, colour: Colour, opacity: float, is_image: bool
) -> Sprites:
    """Dashes for the orb, and beads for an image of it. Off the floor, dashes are faint."""
    sprites = Sprites()
    if is_image:
        for brush in (Brush(INK, 0.8 * opacity, 0.13), Brush(colour, opacity, 0.07)):
            sprites.flat(sigils.LOTUS, metres(centre), 0.5, brush)
    for index in range(_MARKS_ROUND):
        turn = math.tau * index / _MARKS_ROUND
        east, north = math.cos(turn), math.sin(turn)
        at, is_on_floor = edge_of_orb(tiles, centre, reach, east, north)
        is_bold = is_on_floor or is_image
        at, size = raised(at, 0.06), 0.095 if is_image else 0.075 if is_on_floor else 0.04
        paints = [(fill(colour, opacity * (1 if is_bold else 0.6)), size)]
        if is_bold:
            paints.insert(0, (fill(INK, 0.8 * opacity), size + 0.05))
        for paint, width in paints:
            if is_image:
                sprites.dot(at, width, paint)
                continue
            long = 0.3 * math.tau * reach / 1000 / _MARKS_ROUND + width / 2
            across, along = (east * width, north * width, 0), (-north * long, east * long, 0)
            sprites.card(sigils.STRIPE, at, across, along, paint)
    return sprites


def edge_of_orb(
    tiles: TileMap, centre: Vector, reach: int, east: float, north: float
) -> tuple[Point, bool]:
    """Return where a full orb's edge is in a direction, and whether that is on a floor.

    An orb is a sphere, so it reaches less far over a floor that is higher or lower.
    """
    x, y, z = centre
    out, height = float(reach), z
    for _ in range(3):
        at = (x + east * out, y + north * out)
        floor = tiles.floor(round(at[0]), round(at[1]))
        if floor is None or floor == height or abs(floor - z) >= reach:
            break
        out, height = math.sqrt(reach**2 - (floor - z) ** 2), floor
    return ((x + east * out) / 1000, (y + north * out) / 1000, height / 1000), floor == height


def _draw_hearer(moment: Moment, figure: DeviceFigure, colour: Colour) -> None:
    """The badge is pinned to its edge, so as to hide little of even a small thing."""
    aside = min(figure.reach, 1.2) * 0.6 + 0.4
    at = shifted(raised(figure.foot, figure.height * 0.8), -aside, 0, figure.reach + 0.6)
    size = 0.38 + 0.02 * math.sin(moment.time * 4)
    moment.signs.dot(at, size + 0.06, fill(INK))
    moment.signs.dot(at, size, fill(colour))
    moment.signs.upright(sigils.WAVES, at, size * 0.82, Brush(INK, 1, 0.11))
