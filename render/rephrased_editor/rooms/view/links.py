"""Arrows from each thing that a condition reads to the thing that it acts on."""

import functools
import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from imgui_bundle import imgui
from rephrased_render.ui.theme import faded

from rephrased_editor.rooms.pieces import Piece
from rephrased_editor.rooms.room import Version
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.rooms.view.viewpoint import Pixel, Viewpoint
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em


class Link(NamedTuple):
    owner: str
    """The id of the reaction, or of the thing whose `when` it is."""
    cause: Piece
    target: Piece
    label: str
    lane: int
    """Of the links between one pair of things, which this is."""

    def label_pixel(self, viewpoint: Viewpoint) -> Pixel:
        (left, top), (right, bottom) = (viewpoint.project(end.home) for end in self[1:3])
        return (left + right) / 2, (top + bottom) / 2 + em(1.1) * self.lane

    def is_at(self, viewpoint: Viewpoint, pixel: Pixel) -> bool:
        (x, y), (wide, high) = self.label_pixel(viewpoint), imgui.calc_text_size(self.label)
        return abs(pixel[0] - x) <= wide / 2 + 4 and abs(pixel[1] - y) <= high / 2


@functools.lru_cache(1)
def links_of(version: Version) -> list[Link]:
    lanes, links = Counter[frozenset[str]](), []
    for owner, cause, target, label in _links(version):
        if cause != target and cause in version.pieces and target in version.pieces:
            pair = frozenset((cause, target))
            links.append(
                Link(owner, version.pieces[cause], version.pieces[target], label, lanes[pair])
            )
            lanes[pair] += 1
    return links


def _links(version: Version) -> Iterator[tuple[str, str, str, str]]:
    stage = version.stage
    for watch in stage.dependencies.watches:
        aspect, id = watch.decides
        reaction = stage.reactions.get(id or "") if aspect == "due" else None
        for cause in sorted({subject for _, subject in watch.reads if subject}):
            if reaction and reaction.target and not reaction.owner:
                yield reaction.id, cause, reaction.target.id, reaction.verb
            elif aspect == "awake" and id:
                yield id, cause, id, "wakes"


def draw_links(ink: Ink, version: Version, selection: list[str]) -> None:
    links, viewpoint = links_of(version), ink.viewpoint
    for link in links:
        start, end = viewpoint.project(link.cause.home), viewpoint.project(link.target.home)
        share = 1 - min(0.4, em(0.9) / max(math.dist(start, end), 1))
        tip = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
        ink.arrow(start, tip, faded(style.WARNING, 0.8), 1.5)
    for link in links:
        colour = style.TEXT if link.owner in selection else style.WARNING
        ink.label(link.label_pixel(viewpoint), link.label, colour)
