"""Sol: a cloak, a hood and a scarf, and the words that they carry."""

import math
from typing import NamedTuple

from rephrased_render.world import sigils
from rephrased_render.world.cues import SOL
from rephrased_render.world.figures import flourishes
from rephrased_render.world.figures.medallions import Lettering, Medallion, Mood, draw_medallion
from rephrased_render.world.modelling.batch import Batch, Geometry, Paint, Pattern, place
from rephrased_render.world.modelling.mesh import Mesh, ball, block, circle, lathe, loft, moved
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, INK, RUNE, rgb
from rephrased_render.world.projection import SHADOW_REACH, Point, metres, mix, raised, shifted
from rephrased_render.world.sprites import Brush
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.rune import carried_rune

CLOAK = rgb(0xE0402F)

_PAINTS = (Paint(CLOAK), Paint(GOLD), Paint(rgb(0xB52A35)))
_HOOD = (
    (0.12, 0.98, 0),
    (0.22, 1.1, 0.01),
    (0.235, 1.25, 0),
    (0.16, 1.42, -0.05),
    (0, 1.62, -0.24),
)
_BODY = Mesh(
    lathe(((0.37, 0.2), (0.27, 0.6), (0.18, 0.95))),
    lathe(((0.39, 0.15), (0.375, 0.21)), slot=1),
    lathe(((0.33, 0.72), (0.24, 0.95), (0.12, 1.04)), slot=2),
    loft([[(x + ahead, y, z) for x, y in circle(radius, 12)] for radius, z, ahead in _HOOD]),
)
_FACE = Mesh(
    moved(ball(14), (0.11, 0, 1.06), (0.29, 0.35, 0.35)),
    *(moved(ball(6, 1), (0.24, y, 1.22), (0.05, 0.06, 0.09)) for y in (-0.065, 0.065)),
    moved(ball(6, 2), (0.23, 0, 0.9), (0.07, 0.1, 0.1)),
    ink=0,
)
_LIMB = Mesh(block(), ink=0.8)
_SCARF = Mesh(block()[1:-1], ink=0.5)
_SIZE = 1.06
_STRIDE = 1.5
_TELEPORT = 1.5
_CLEARNESS = 0.6


class SolPose(NamedTuple):
    foot: Point
    heading: float = -math.pi / 4
    stride: float = 0
    """How far round the walk is, in radians."""
    pace: float = 0
    """From 0 when standing to 1 when walking."""


class Sol:
    def __init__(self, scene: Scene) -> None:
        self._before = self._now = SolPose(metres(scene.player.position))
        self._mount = scene.player.mount

    def follow(self, scene: Scene) -> None:
        last, (x, y, z), mount = self._now, metres(scene.player.position), scene.player.mount
        if math.dist(last.foot, (x, y, z)) > _TELEPORT:
            last = last._replace(foot=(x, y, z))
        east, north = x - last.foot[0], y - last.foot[1]
        if (
            mount
            and self._mount
            and (mount[0], mount[1].part) == (self._mount[0], self._mount[1].part)
        ):
            # Being carried is not walking.
            east -= (mount[1].west - self._mount[1].west) / 1000
            north -= (mount[1].south - self._mount[1].south) / 1000
        else:
            z += (last.foot[2] - z) * 0.65  # A stair is a sudden step to the simulation.
        step, heading = math.hypot(east, north), last.heading
        if is_walking := step > 0.003:
            heading += 0.3 * ((math.atan2(north, east) - heading + math.pi) % math.tau - math.pi)
        stride = last.stride + step * math.tau / _STRIDE
        self._before, self._mount = last, mount
        self._now = SolPose((x, y, z), heading, stride, last.pace + (is_walking - last.pace) * 0.2)

    def stance(self, fraction: float) -> SolPose:
        before, now = self._before, self._now
        return SolPose(mix(before.foot, now.foot, fraction), *mix(before[1:], now[1:], fraction))


def sol_geometry(moment: Moment, stance: SolPose) -> Geometry:
    batch, (foot, heading, stride, pace) = Batch(is_rooted=False), stance
    sine, cosine, degrees = math.sin(heading), math.cos(heading), math.degrees(heading)

    def at(ahead: float, left: float, up: float) -> Point:
        return (
            foot[0] + ahead * cosine - left * sine,
            foot[1] + ahead * sine + left * cosine,
            foot[2] + up,
        )

    bounce = pace * 0.06 * abs(math.sin(stride))
    breath = 1 + 0.012 * math.sin(moment.time * 2.2)
    body = list(place(at(-0.1 * pace, 0, bounce), (_SIZE, _SIZE, _SIZE * breath), degrees))
    lean, roll = 0.17 * pace, 0.04 * pace * math.sin(stride)
    body[2], body[6] = lean * cosine - roll * sine, lean * sine + roll * cosine
    batch.add(_BODY, body, *_PAINTS)
    batch.add(_FACE, body, Paint(INK), Paint(RUNE, Pattern.GLOW), Paint(GOLD))
    for side in (-1, 1):
        swing, lift = (side * pace * wave(stride) for wave in (math.sin, math.cos))
        boot = at(0.05 + 0.26 * swing, 0.12 * side, 0.01 + 0.09 * max(0, lift))
        batch.add(_LIMB, place(boot, (0.17, 0.1, 0.2), degrees), Paint(INK))
    start = at(-0.14, 0, 0.96 + bounce)
    for link in range(1, 5):
        flutter = (
            math.sin(moment.time * 2 + stride * 1.5 - link * 1.2) * (0.012 + 0.02 * pace) * link
        )
        droop = (0.15 - 0.13 * pace) * link
        end = at(-0.2 - link * (0.075 + 0.12 * pace), flutter, 0.98 + flutter * pace - droop)
        wide, along = 0.15 - 0.012 * link, [b - a for a, b in zip(start, end, strict=True)]
        columns = (
            (-0.03 * cosine, -0.03 * sine, 0.09),
            (-wide * sine, wide * cosine, 0),
            along,
            start,
        )
        batch.add(_SCARF, [column[row] for row in range(3) for column in columns], Paint(GOLD))
        start = end
    return batch.build()


def draw_sol_signs(moment: Moment, lettering: Lettering, foot: Point) -> None:
    east, north = SHADOW_REACH
    middle = (foot[0] + east * 0.62, foot[1] + north * 0.62, foot[2] + 0.02)
    axes = (north * 0.95, -east * 0.95, 0), (east * 1.25, north * 1.25, 0)
    # A flame has just the outline of a cloak and a hood.
    moment.effects.card(sigils.FLAME, middle, *axes, Brush(moment.palette.ink, 0.3, 0, 0.06))

    words = _drawn_words(moment)
    shake = moment.shake(moment.progress("refused", SOL, 0.7))
    for index, (word, mood) in enumerate(words):
        at = shifted(raised(foot, 2.65), shake + 1.3 * (index - (len(words) - 1) / 2), 0, 0.9)
        draw_medallion(moment, lettering.word(word), Medallion(at, 0.52, _CLEARNESS), mood)
    # It may wait there for long, and over Sol's head it would hide whatever Sol has walked up to.
    if (pending := moment.scene.activity.pending) and not pending.rune:
        at = shifted(raised(foot, 0.8), shake - 0.78, 0, 0.9)
        held = Medallion(at, 0.31, _CLEARNESS / 2)
        draw_medallion(moment, lettering.word(pending.word), held, "pending")
    if rune := carried_rune(moment.scene):
        at = shifted(raised(foot, 1.25), 0.8, 0.05 * math.sin(moment.time * 2.4), 0.9)
        carved = rune.thing.carved
        glyph = (
            lettering.word(rune.thing.word)
            if carved is None
            else lettering.half(rune.thing.word, lettering.content.board.mask(carved))
        )
        draw_medallion(moment, glyph, Medallion(at, 0.38), "idle")
    if (progress := moment.progress("solved", SOL, 1.4)) is not None:
        flourishes.burst(moment, foot, raised(foot, 1), 2.6, progress)


def _drawn_words(moment: Moment) -> list[tuple[str, Mood]]:
    activity, words = moment.scene.activity, list[tuple[str, Mood]]()
    if activity.orb:
        words += (
            (token.word, "active")
            for token in (activity.orb.verb, activity.orb.noun)
            if not token.rune
        )
    if moment.cues.refused_drawing and moment.progress("refused", SOL, 0.7) is not None:
        words.append((moment.cues.refused_drawing, "rejected"))
    return words
