"""Checkpoints and exits."""

import math

from rephrased_render.world import sigils
from rephrased_render.world.figures import flourishes
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, INK, RUNE
from rephrased_render.world.projection import Point, metres, raised, shifted
from rephrased_render.world.sprites import Brush, fill, glow
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.things.actor import Trigger

STAR_HEIGHT = 1.7


def draw_trigger(moment: Moment, trigger: Trigger, sol: Point) -> None:
    foot, radius = metres(trigger.home), max(0.4, min(trigger.radius / 1000, 1.5))
    is_awake = trigger.id not in moment.scene.activity.asleep
    if isinstance(trigger.thing, Exit):
        _draw_exit(moment, foot, radius, is_awake, sol)
    else:
        _draw_checkpoint(
            moment, foot, radius, is_awake, moment.scene.puzzle.checkpoint == trigger.id
        )
    if (progress := moment.progress("woke", trigger.id, 0.9)) is not None:
        flourishes.burst(moment, foot, raised(foot, 0.5), radius + 0.3, progress)


def _draw_checkpoint(
    moment: Moment, foot: Point, radius: float, is_awake: bool, is_current: bool
) -> None:
    effects, accent = moment.effects, moment.palette.accent
    effects.flat(
        sigils.DOT,
        foot,
        radius * 0.8,
        fill(accent if is_awake else INK, 0.85 if is_current else 0.3),
    )
    effects.flat(
        sigils.LOTUS, foot, radius * 0.84, Brush(RUNE if is_current else accent, 0.9, 0.028)
    )
    if is_current:
        _draw_rising(moment, foot, radius * 0.6, 4, 1)


def _draw_exit(moment: Moment, foot: Point, radius: float, is_awake: bool, sol: Point) -> None:
    effects = moment.effects
    effects.flat(sigils.DOT, foot, radius * 1.08, fill(INK, 0.85 if is_awake else 0.5))
    if not is_awake:
        effects.flat(sigils.ROSETTE, foot, radius * 1.14, Brush(moment.palette.floor, 0.7, 0.02))
        flourishes.badge(moment, raised(foot, 1), sigils.CLOSED_EYE, moment.palette.trim)
        return
    effects.flat(sigils.ROSETTE, foot, radius * 1.14, Brush(GOLD, 1, 0.024), moment.time * 0.25)
    effects.flat(sigils.DOT, foot, radius * 2, glow(GOLD, 0.25))
    _draw_rising(moment, foot, radius * 0.7, 7, 3)
    # What stands above the floor would hide Sol, so it fades as he steps in.
    shown = min(1, 2 * (math.dist(sol, foot) - radius))
    if shown <= 0:
        return
    # The lower half of this glow is under the floor, which leaves a shaft that fades upwards.
    effects.card(sigils.DOT, foot, (radius, radius, 0), (0, 0, 6), glow(GOLD, 0.4 * shown))
    for index in range(3):
        life = (moment.time * 0.3 + index / 3) % 1
        brush = Brush(RUNE, shown * math.sin(life * math.pi) * (1 - life / 2), 0.022)
        effects.flat(sigils.RING, raised(foot, 2.8 * life), radius * (1.1 - 0.4 * life), brush)
    star = shifted(raised(foot, STAR_HEIGHT), 0, 0.08 * math.sin(moment.time * 1.3), 0.6)
    for brush in (
        Brush(INK, 0.9 * shown, 0.09),
        Brush(GOLD, shown, 0.04),
        Brush(RUNE, shown, -0.04),
    ):
        moment.signs.upright(sigils.SPARK, star, 0.6, brush)


def _draw_rising(moment: Moment, foot: Point, radius: float, count: int, height: float) -> None:
    for index in range(count):
        life, turn = (moment.time * 0.35 + index / count) % 1, index * 2.4
        at = (
            foot[0] + radius * math.cos(turn),
            foot[1] + radius * math.sin(turn),
            foot[2] + 0.1 + height * life,
        )
        moment.effects.upright(
            sigils.SPARK, at, 0.14 * math.sin(life * math.pi) + 0.01, Brush(RUNE, 1, 0)
        )
