"""What a timeline lays over the picture: its veil, its bars and its captions."""

from rephrased_render.ui.pen import Pen, Style
from rephrased_render.ui.theme import Colour, blended
from rephrased_render.world.cinema.shows import Lead
from rephrased_render.world.cinema.timing import lights_begun, presence, ramp
from rephrased_render.world.moment import eased
from rephrased_render.world.palette import rgb
from rephrased_sim.content.schema.timelines import Caption

_STYLES = {"line": Style(22), "title": Style(40, "light", 0.18)}
_BAR_HEIGHT, _BAR_TICKS = 64, 30
_WIDEST = 1000
_BLACK = (0.02, 0.02, 0.04, 1)


def bar_presence(lead: Lead | None, pen: Pen) -> float:
    """With reduced motion the shots are left out, and so is their frame."""
    if not (lead and lead.has_camera and lead.show.timeline.bars) or pen.settings.reduced_motion:
        return 0
    return lead.hold * eased(ramp(lead.show.now, _BAR_TICKS))


def draw_veil_and_bars(pen: Pen, lead: Lead) -> None:
    canvas = pen.canvas
    canvas.box(-1, -1, canvas.width + 2, canvas.height + 2, _veil(pen, lead))
    if height := _BAR_HEIGHT * bar_presence(lead, pen):
        for top in (-1, canvas.height - height):
            canvas.box(-1, top, canvas.width + 2, height + 1, _BLACK)


def draw_captions(pen: Pen, lead: Lead, middle: float, floor: float) -> float:
    """Lines stack upward from `floor`, and titles down from near the top. Return the new floor."""
    width, top = min(_WIDEST, 2 * middle - 80), pen.canvas.height * 0.17
    for cue in sorted(lead.show.timeline.captions, key=lambda cue: cue.start):
        if opacity := presence(cue, lead.show.now - cue.start):
            style = _STYLES[cue.style]
            text = pen.veiled(cue.text) if cue.style == "title" else cue.text
            lines, leading = pen.wrapped(text, style, width), 1.3 * style.size * pen.text_scale
            height = len(lines) * leading + 16
            with pen.opacity(opacity):
                if cue.style == "title":
                    _draw_card(pen, cue, lines, middle, top, leading)
                    top += height + 8
                else:
                    _draw_card(pen, cue, lines, middle, floor - height, leading)
                    floor -= height + 8
    return floor


def _draw_card(
    pen: Pen, cue: Caption, lines: list[str], middle: float, top: float, leading: float
) -> None:
    if not lines:
        return
    style = _STYLES[cue.style]
    width = max(pen.width(line, style) for line in lines) + 1.6 * style.size
    pen.canvas.box(middle - width / 2, top, width, len(lines) * leading + 16, pen.theme.card, 10)
    colour = pen.theme.lit if cue.style == "title" else pen.theme.text
    for index, line in enumerate(lines):
        pen.text(line, (middle, top + 8 + (index + 0.5) * leading), style, colour)


def _veil(pen: Pen, lead: Lead) -> Colour:
    # Blended with the colour already scaled by the opacity, so that a clear veil has no colour.
    veil: Colour = (0, 0, 0, 0)
    show, options = lead.show, pen.settings.world_options()
    for cue, share in lights_begun(show.timeline.veils, show.now, options):
        goal = blended((0, 0, 0, 0), (*rgb(cue.colour), 1), cue.opacity / 1000)
        veil = blended(veil, goal, min(1, share))
    red, green, blue = (channel / (veil[3] or 1) for channel in veil[:3])
    return red, green, blue, veil[3] * lead.hold
