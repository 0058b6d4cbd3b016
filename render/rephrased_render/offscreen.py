"""Pictures of the world with no window."""

from typing import TYPE_CHECKING, Self

from PIL import Image

from rephrased_render.gl import offscreen_context
from rephrased_render.picture_files import PictureFile
from rephrased_render.world.cinema.shows import Lead
from rephrased_render.world.options import DEFAULTS, Options
from rephrased_render.world.view import WorldView
from rephrased_sim.engine.state import State

if TYPE_CHECKING:
    from rephrased_render.ui.canvas import Canvas

DEFAULT_SIZE = (1280, 720)


class Studio:
    """A world view on a context of its own."""

    def __init__(self, size: tuple[int, int] = DEFAULT_SIZE, options: Options = DEFAULTS) -> None:
        self.context = offscreen_context()
        self.view = WorldView(self.context, options)
        self._target = self.context.simple_framebuffer(size)
        self._canvas: Canvas | None = None

    def picture(self, fraction: float = 1.0) -> Image.Image:
        self.view.draw(self._target, fraction)
        if self.view.lead:
            self._draw_frame(self.view.lead)
        return Image.frombytes("RGB", self._target.size, self._target.read(), "raw", "RGB", 0, -1)

    def _draw_frame(self, lead: Lead) -> None:
        """Add what the window's interface would: a timeline's veil, bars and captions."""
        from rephrased_render.preferences.settings import Settings
        from rephrased_render.ui import cinema_frame
        from rephrased_render.ui.canvas import Canvas
        from rephrased_render.ui.pen import Pen

        options = self.view.options
        canvas = self._canvas = self._canvas or Canvas(self.context)
        settings = Settings(
            high_contrast=options.high_contrast,
            reduced_flash=options.reduced_flash,
            reduced_motion=options.reduced_motion,
        )
        pen = Pen(canvas, lead.show.scene.stage.content, settings)
        canvas.resize(self._target.size)
        cinema_frame.draw_veil_and_bars(pen, lead)
        cinema_frame.draw_captions(pen, lead, canvas.width / 2, canvas.height - 80)
        canvas.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.view.release()
        self.context.release()


def take_picture(
    state: State, size: tuple[int, int] = DEFAULT_SIZE, options: Options = DEFAULTS
) -> Image.Image:
    with Studio(size, options) as studio:
        studio.view.observe(state)
        return studio.picture()


def save_picture(
    state: State,
    file: PictureFile,
    size: tuple[int, int] = DEFAULT_SIZE,
    options: Options = DEFAULTS,
) -> None:
    file.write([take_picture(state, size, options)])
