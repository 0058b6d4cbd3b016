"""Helps tests to look at the world. Importing it skips a test module that cannot draw."""

import attrs
import numpy as np
from graphics import require_opengl
from rephrased_render.world.options import Options
from support import simulate, write

from rephrased_sim import Input
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.loading.folders import load_content

require_opengl()

WIDTH, HEIGHT = SIZE = (480, 270)
CONTENT = load_content(())
CLOSE = "place zone close 0 0 size=8 zoom=2\n"


class World:
    """A simulation in front of the camera."""

    def __init__(self, studio, text, content=None, **options):
        self.studio, self.view = studio, studio.view
        self.view.options = attrs.evolve(Options("low"), **options)
        self.simulation = simulate(text, content=content)
        self.view.observe(self.state)
        self.view.cut()

    @property
    def state(self):
        return self.simulation.session.state

    def step(self, ticks=1, input=None):
        for _ in range(ticks):
            events = self.simulation.step(input or Input())
            self.view.observe(self.state, events)
        return self

    def step_to(self, kind):
        for _ in range(300):
            events = self.simulation.step()
            self.view.observe(self.state, events)
            if any(event.kind == kind for event in events):
                return self
        raise AssertionError(f"no {kind} event")

    def pixels(self, fraction=1.0):
        return np.array(self.studio.picture(fraction)).astype(int)

    def pixel_of(self, x, y, z=0):
        return self.view.project(Vector(*(round(metres * 1000) for metres in (x, y, z))))

    def around(self, x, y, z=0, reach=4):
        pixels = self.pixels()
        return patch(pixels, *self.pixel_of(x, y, z), reach)

    def glyph(self, rune, radii=1.0):
        pixels = self.pixels()
        x, y, radius = self.view.glyph_circle(rune)
        return patch(pixels, x, y, radius * radii)


def patch(pixels, x, y, reach):
    x, y, reach = int(x), int(y), round(reach)
    return pixels[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]


def like(pixels, colour, within=40):
    return np.abs(pixels - np.array(colour) * 255).max(axis=-1) < within


def cloak(pixels):
    red, green, blue = np.moveaxis(pixels, -1, 0)
    return (red > 110) & (red > 2.7 * green) & (red > 2.4 * blue)


def changed(one, other, by=24):
    return int((np.abs(one - other).max(axis=-1) > by).sum())


def level(tmp_path, picture, rest=""):
    path = write(tmp_path / "yard.toml", f'{rest}\nmap = """\n{picture}\n"""\n')
    return f'level "{path.as_posix()}"\n'
