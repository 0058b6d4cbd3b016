"""Wards, and how a receiver says no: with a cross, or with the word that failed struck out."""

import math

from rephrased_render.world import sigils
from rephrased_render.world.figures import flourishes
from rephrased_render.world.figures.devices import DeviceFigure, can_wake
from rephrased_render.world.figures.glyph_places import GLYPH_RADIUS
from rephrased_render.world.figures.medallions import Lettering
from rephrased_render.world.moment import Moment, eased
from rephrased_render.world.palette import INK, REFUSED, WARD, WHITE
from rephrased_render.world.projection import Point, raised, shifted
from rephrased_render.world.sprites import Brush, fill
from rephrased_sim.engine.things.receiver import Receiver

_MARKS = {
    "nouns": (sigils.VERB_MARK,),
    "verbs": (sigils.NOUN_MARK,),
    "off": (sigils.VERB_MARK, sigils.NOUN_MARK),
}
"""By what a ward accepts, the marks of what it refuses."""
_FAILED_WORD_SECONDS = 2.6
_OVER_SOL = 1.7
_APART = 0.78


def draw_ward(moment: Moment, receiver: Receiver, figure: DeviceFigure, sol: Point) -> None:
    """Each shape is white within ink, so that it stands out from a floor of any colour."""
    progress = moment.progress("warded", receiver.id, 0.9)
    flare = 0 if progress is None else 1 - progress
    if flare:  # Only as it refuses, since the rings of several wards would hide the room.
        radius = figure.reach * 1.15 + 0.4
        for colour, width in ((INK, 0.11), (WARD, 0.075), (WHITE, 0.025)):
            brush = Brush(colour, min(1, 2 * flare), width * sigils.FILL / radius)
            moment.effects.flat(sigils.RING, figure.foot, radius / sigils.FILL, brush)

    marks, size = _MARKS[receiver.thing.drawn], 0.5 + 0.18 * flare
    # The shields make way for Sol as he steps on top.
    top = raised(figure.foot, figure.height)
    above = raised(top, 0.85 + _OVER_SOL * eased(figure.reach + 0.6 - math.dist(sol, top)))
    # Over a thing that is also a rune hangs its glyph, which would hide them.
    is_rune = receiver.id in moment.scene.stage.runes
    first = GLYPH_RADIUS + 0.5 if is_rune else -_APART * (len(marks) - 1) / 2
    for index, mark in enumerate(marks):
        right = moment.shake(progress) + first + _APART * index
        at = shifted(above, right, 0.7 * can_wake(moment, receiver), 0.6)
        for brush in (Brush(INK, 1, 0.16), Brush(WARD, 1, 0.09), Brush(WHITE, 1, -0.05)):
            moment.signs.upright(sigils.SHIELD, at, size, brush)
        moment.signs.upright(mark, shifted(at, 0, 0.04), size * 0.48, Brush(INK, 1, 0.12))


def draw_refusal(
    moment: Moment, lettering: Lettering, receiver: Receiver, figure: DeviceFigure
) -> None:
    id, radius = receiver.id, min(figure.reach, 2) + 0.5
    middle, words = raised(figure.foot, figure.height / 2), moment.cues.failed_words.get(id)
    if words is None:  # A rune that is also a device shows its own refusal.
        return
    if not words:
        if (progress := moment.progress("refused", id, 0.9)) is not None:
            flourishes.shrug(moment, middle, radius, progress, REFUSED)
        return
    shares = (moment.progress(cue, id, _FAILED_WORD_SECONDS) for cue in ("refused", "warded"))
    if (progress := min((share for share in shares if share is not None), default=None)) is None:
        return
    signs, fade = moment.overlay, min(1, 5 * (1 - progress))
    shake = moment.shake(min(1, 3 * progress))
    for index, word in enumerate(words):
        at = shifted(middle, shake + 1.45 * (index - (len(words) - 1) / 2))
        signs.dot(at, 0.7, fill(INK, fade))
        signs.upright(sigils.THORNS, at, 0.9, Brush(REFUSED, fade, 0.04))
        signs.upright(lettering.word(word), at, 0.58, Brush(WHITE, fade, 0.045))
        corner = shifted(at, 0.48, -0.48)
        signs.upright(sigils.CROSS, corner, 0.34, Brush(INK, fade, 0.2))
        signs.upright(sigils.CROSS, corner, 0.34, Brush(REFUSED, fade, 0.12))
