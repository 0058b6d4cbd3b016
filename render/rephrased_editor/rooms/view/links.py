"""Arrows from each thing that a condition reads to the thing that it acts on."""

import math
from collections.abc import Iterable

from rephrased_render.ui.theme import faded

from rephrased_editor.rooms.room import Link
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em


def draw_links(ink: Ink, links: Iterable[Link], selection: list[str]) -> None:
    viewpoint, labels = ink.viewpoint, []
    for link in links:
        (x, y), end = viewpoint.project(link.cause.home), viewpoint.project(link.target.home)
        share = 1 - min(0.4, em(0.9) / max(math.dist((x, y), end), 1))
        tip = x + (end[0] - x) * share, y + (end[1] - y) * share
        ink.arrow((x, y), tip, faded(style.WARNING, 0.8), 1.5)
        labels.append((((x + end[0]) / 2, (y + end[1]) / 2), link))
    for pixel, link in labels:
        colour = style.TEXT if link.owner in selection else style.WARNING
        ink.tag(pixel, link.label, colour, link.owner)
