"""Pictures of the world with no window."""

from typing import Self

from PIL import Image

from rephrased_render.gl import offscreen_context
from rephrased_render.picture_files import PictureFile
from rephrased_render.world.options import DEFAULTS, Options
from rephrased_render.world.view import WorldView
from rephrased_sim.engine.state import State

DEFAULT_SIZE = (1280, 720)


class Studio:
    """A world view on a context of its own."""

    def __init__(self, size: tuple[int, int] = DEFAULT_SIZE, options: Options = DEFAULTS) -> None:
        self.context = offscreen_context()
        self.view = WorldView(self.context, options)
        self._target = self.context.simple_framebuffer(size)

    def picture(self, fraction: float = 1.0) -> Image.Image:
        self.view.draw(self._target, fraction)
        return Image.frombytes("RGB", self._target.size, self._target.read(), "raw", "RGB", 0, -1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.view.release()
        self.context.release()


def save_picture(
    state: State,
    file: PictureFile,
    size: tuple[int, int] = DEFAULT_SIZE,
    options: Options = DEFAULTS,
) -> None:
    with Studio(size, options) as studio:
        studio.view.observe(state)
        file.write([studio.picture()])
