"""World runes: the glyph over each, in its state."""

import math

from rephrased_render.world import sigils
from rephrased_render.world.cinema.shows import is_cinematic
from rephrased_render.world.figures import flourishes
from rephrased_render.world.figures.glyph_places import glyph_home
from rephrased_render.world.figures.medallions import (
    Lettering,
    Medallion,
    Mood,
    draw_medallion,
    draw_strokes,
)
from rephrased_render.world.moment import Moment, eased
from rephrased_render.world.palette import GOLD, INK, PENDING, WHITE
from rephrased_render.world.projection import Point, metres, mix, on_screen, raised, shifted
from rephrased_render.world.sprites import Brush, fill, glow
from rephrased_sim.engine.light.mirrors import panes_facing
from rephrased_sim.engine.speech.runes import refusal
from rephrased_sim.engine.things.rune import WorldRune

_REJECTION_SECONDS = 0.7
_MIRRORED = mix(PENDING, WHITE, 0.45)


def _mood(moment: Moment, rune: WorldRune) -> Mood:
    activity = moment.scene.activity
    if rune.id in activity.asleep:
        return "asleep"
    if moment.progress("refused", rune.id, _REJECTION_SECONDS) is not None:
        return "rejected"
    if rune.receiver and refusal(moment.scene, rune) == "broken":
        return "broken"
    if activity.pending and activity.pending.rune == rune.id:
        return "pending"
    if activity.orb and rune.id in (activity.orb.verb.rune, activity.orb.noun.rune):
        return "active"
    is_candidate = activity.candidate == rune.id and not is_cinematic(moment.state)
    return "candidate" if is_candidate else "idle"


def draw_rune(
    moment: Moment,
    lettering: Lettering,
    rune: WorldRune,
    foot: Point,
    medallion: Medallion | None,
    sol: Point,
) -> None:
    mood, glyph = _mood(moment, rune), lettering.word(rune.thing.word)
    is_alive = mood not in ("asleep", "broken")
    if rune.form == "shadow":
        carved, board = rune.thing.carved, lettering.content.board
        cast = glyph if carved is None else lettering.half(rune.thing.word, board.mask(carved))
        _draw_shadow(moment, cast, foot, is_cast=mood != "asleep")
    elif is_alive:
        _draw_footing(moment, foot, mood)
    if medallion is None:
        return

    bob = is_alive * 0.04 * math.sin(moment.time * 1.5 + foot[0] + foot[1])
    shake = moment.shake(moment.progress("refused", rune.id, _REJECTION_SECONDS))
    at, radius = shifted(medallion.middle, shake, bob), medallion.radius
    _draw_stem(moment, rune, foot, medallion)
    if rune.thing.carved is None:
        draw_medallion(moment, glyph, medallion._replace(middle=at), mood)
    else:
        _draw_half(moment, lettering, rune, medallion._replace(middle=at), mood)
    if mood == "pending":
        _draw_thread(moment, at, raised(sol, 0.9))
    if (progress := moment.progress("chosen", rune.id, 0.4)) is not None:
        moment.signs.upright(
            sigils.RING, at, radius * (1.4 + progress), Brush(PENDING, 1 - progress)
        )
    if not rune.receiver and (progress := moment.progress("woke", rune.id, 0.7)) is not None:
        flourishes.burst(moment, foot, at, 1.2, progress)


def _draw_stem(moment: Moment, rune: WorldRune, foot: Point, medallion: Medallion) -> None:
    """A glyph that has moved aside stays tied to its rune."""
    home = glyph_home(rune, foot)
    if opacity := eased((math.dist(on_screen(medallion.middle), on_screen(home)) - 0.2) / 0.2):
        # It is set back, so that it passes behind Sol.
        ends = (
            shifted(home, 0, -0.8, -2.8),
            shifted(medallion.middle, 0, -0.9 * medallion.radius, -3.5),
        )
        moment.signs.streak(*ends, 0.05, fill(INK, 0.8 * opacity))
        moment.signs.streak(*ends, 0.022, fill(GOLD, opacity))


def _draw_footing(moment: Moment, foot: Point, mood: Mood) -> None:
    moment.effects.flat(sigils.ROSETTE, foot, 1.05, Brush(moment.palette.accent, 0.6, 0.018))
    if mood != "idle":
        moment.effects.flat(
            sigils.DOT, foot, 1.5, glow(PENDING if mood == "pending" else GOLD, 0.45)
        )


def _draw_shadow(moment: Moment, glyph: sigils.Sigil, foot: Point, is_cast: bool) -> None:
    if is_cast:
        moment.effects.flat(sigils.DOT, foot, 1.5, Brush(GOLD, 0.4, 0.72, 0.22, 0.15))
        moment.effects.flat(glyph, foot, 1.2, Brush(INK, 0.8, 0.04, 0.03), math.pi / 4)
    else:
        moment.effects.flat(sigils.DASHES, foot, 1.3, Brush(INK, 0.7, 0.035))


def _draw_half(
    moment: Moment, lettering: Lettering, rune: WorldRune, medallion: Medallion, mood: Mood
) -> None:
    """Show the carved strokes; and, while a mirror faces them, what it adds."""
    board, word, scene = lettering.content.board, rune.thing.word, moment.scene
    carved = board.mask(rune.thing.carved or ())
    at, radius = medallion.middle, medallion.radius
    draw_medallion(moment, lettering.half(word, carved), medallion, mood)
    if mood in ("asleep", "broken"):
        return
    panes = panes_facing(scene, rune.position(scene))
    if not panes:
        for step in range(-3, 4):
            moment.signs.dot(shifted(at, 0, radius * step * 0.36), 0.028, fill(_MIRRORED, 0.9))
        return
    image = lettering.half(word, board.mirrored(carved))
    draw_strokes(moment, image, at, radius, _MIRRORED, PENDING)
    for pane in panes:
        glass = shifted(raised(metres(pane.centre), 1.15), 0, 0, 0.7)
        moment.effects.streak(at, glass, 0.16, Brush(PENDING, 0.6, 0.08, 0.8, 0.5))
        moment.effects.dot(glass, 0.42, fill(INK, 0.55))
        moment.effects.upright(image, glass, 0.4, Brush(_MIRRORED, 1, 0.05))


def _draw_thread(moment: Moment, start: Point, end: Point) -> None:
    """A pending word trails after Sol, so that they can tell where they left it."""
    count = max(2, round(math.dist(start, end) * 2.2))
    for index in range(count):
        share = (index + moment.time * 1.5 % 1) / count
        at = raised(mix(start, end, share), -0.5 * math.sin(share * math.pi))
        moment.effects.dot(at, 0.1, fill(INK, 0.7))
        moment.effects.dot(at, 0.072, fill(PENDING))
