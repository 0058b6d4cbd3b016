"""A timeline's tint and glows, as what each part of the picture is multiplied by."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.cinema.places import Places
from rephrased_render.world.cinema.shows import Lead
from rephrased_render.world.cinema.timing import lights_begun, presence
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import WHITE, Colour, rgb
from rephrased_render.world.projection import mix, shifted
from rephrased_render.world.sprites import glow

MAP_SIZE = (96, 54)
_MOST_GLOWS = 64

_ACROSS, _UP = ((np.arange(count, dtype=np.float32) + 0.5) / count for count in MAP_SIZE)


class Lighting(NamedTuple):
    sky: Colour
    map: NDArray[np.uint8]
    """Half of the light, in rows of RGBA over the whole picture, from the bottom."""


def light_up(moment: Moment, lead: Lead | None, shown: Iterable[Places]) -> Lighting | None:
    """Add each glow's bright heart to the moment. Return none if the light is the game's own."""
    under_way = (
        (cue, at, age)
        for places in shown
        for cue in places.show.timeline.glows
        for _, at, age in places.under_way(cue)
    )
    lens, ambient = moment.lens, _ambient(moment, lead)
    glows = list(itertools.islice(under_way, _MOST_GLOWS))
    if ambient == WHITE and not glows:
        return None
    light = np.full((*MAP_SIZE[::-1], 3), ambient, np.float32)
    for cue, at, age in glows:
        colour, radius = rgb(cue.colour), cue.radius / 1000
        strength = presence(cue, age) * cue.brightness / 1000 * moment.flash
        moment.effects.dot(shifted(at, 0, 0, radius / 2), radius / 2, glow(colour, strength / 2))
        (x, y), (width, height) = lens.project(at), lens.size
        across, up = _ACROSS * width - x, (1 - _UP) * height - y
        far = (across[None, :] ** 2 + up[:, None] ** 2) * (lens.pixel / radius) ** 2
        light += np.maximum(0, 1 - far)[..., None] ** 2 * np.multiply(colour, strength)
    texels = np.zeros((*light.shape[:2], 4), np.uint8)
    texels[..., :3] = np.rint(np.clip(light / 2, 0, 1) * 255)
    return Lighting(ambient, texels)


def _ambient(moment: Moment, lead: Lead | None) -> Colour:
    if lead is None or moment.options.high_contrast:
        return WHITE
    light = WHITE
    for cue, share in lights_begun(lead.show.timeline.lights, lead.show.now, moment.options):
        brightness = cue.brightness / 1000
        brightness -= max(0, brightness - 1) * (1 - moment.flash)
        goal = mix((0, 0, 0), rgb(cue.tint), brightness)
        light = mix(light, goal, share)
    return mix(WHITE, light, lead.hold)
