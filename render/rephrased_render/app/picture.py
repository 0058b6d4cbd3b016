"""The world on the screen: slid aside for a panel, and filmed while a clip is being recorded."""

import time

import attrs
import moderngl

from rephrased_render.clips.capture import FRAMES_PER_SECOND, Camera
from rephrased_render.clips.copying import Copier
from rephrased_render.clips.framing import Framing
from rephrased_render.glyphs import Point
from rephrased_render.world.artwork.store import Report
from rephrased_render.world.options import QUALITIES, Options, Quality
from rephrased_render.world.view import WorldView
from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.engine.state import State
from rephrased_sim.storage.store import Store

# What the world may take of a frame at 60 a second.
_WORLD_BUDGET_SECONDS = 0.011
_TRIAL_FRAMES = 4


class Picture:
    def __init__(self, context: moderngl.Context, options: Options, report: Report) -> None:
        self.view = WorldView(context, options, report, waits=False)
        self.view.is_paced = True
        self.camera = Camera(context)
        self._context = context
        self._copier = Copier(context)
        self._framing = Framing()
        self._texture, self._sheet = self._make_sheet((1, 1))
        self._shift = 0
        self._filmed = (0, 0)
        """The clip and the slot in it of the last frame taken."""
        # A first shot compiles the camera's shader, which would stall the first sentence.
        self._fit_sheet(context.screen.size)
        self.camera.shoot(self._texture)
        self.camera.finish()

    def draw(
        self,
        size: tuple[int, int],
        fraction: float,
        shift: int,
        filming: tuple[State, Store] | None,
    ) -> None:
        """Draw the world `shift` pixels to the right. A clip sees it in the middle all the same."""
        screen, self._shift = self._context.screen, shift
        screen.viewport = (0, 0, *size)
        due = self._frame_due(filming[0]) if filming else None
        if not shift and due is None:
            self.view.draw(screen, fraction)
            return
        self._fit_sheet(size)
        self.view.draw(self._sheet, fraction)
        if filming and due:
            area = self._framing.area(filming[0], self.view.project)
            jpeg = self.camera.shoot(self._texture, area)
            filming[1].add_frame(*due, jpeg, self.camera.size, FRAMES_PER_SECOND)
        left = -shift / size[0]
        self._copier.copy(self._texture, screen, (left, 0, left + 1, 1))

    def project(self, point: Vector) -> Point:
        x, y = self.view.project(point)
        return x + self._shift, y

    def above_glyph(self, rune: str) -> Point | None:
        circle = self.view.glyph_circle(rune)
        return (circle[0] + self._shift, circle[1] - 1.5 * circle[2]) if circle else None

    def pick(self, pixel: Point) -> Vector | None:
        return self.view.pick(pixel[0] - self._shift, pixel[1])

    def best_quality(self, size: tuple[int, int]) -> Quality:
        """Time each quality in turn, and return the last that this machine can hold."""
        self._fit_sheet(size)
        options, best = self.view.options, QUALITIES[0]
        is_paced, self.view.is_paced = self.view.is_paced, False
        for quality in QUALITIES:
            self.view.options = attrs.evolve(options, quality=quality)
            if min(self._time_frame() for _ in range(_TRIAL_FRAMES)) > _WORLD_BUDGET_SECONDS:
                break
            best = quality
        self.view.options, self.view.is_paced = options, is_paced
        return best

    def _time_frame(self) -> float:
        start = time.perf_counter()
        self.view.draw(self._sheet, 1)
        self._context.finish()
        return time.perf_counter() - start

    def _frame_due(self, state: State) -> tuple[int, float] | None:
        """Return the clip and the timestamp of a frame, if it is time for one."""
        if state.recording is None:
            return None
        clip, ticks = state.recording.clip, state.tick - state.recording.start
        slot = (clip, ticks * FRAMES_PER_SECOND // TICKS_PER_SECOND)
        if slot == self._filmed:
            return None
        self._filmed = slot
        return clip, ticks / TICKS_PER_SECOND

    def _fit_sheet(self, size: tuple[int, int]) -> None:
        if self._texture.size != size:
            self._sheet.release()
            self._texture.release()
            self._texture, self._sheet = self._make_sheet(size)

    def _make_sheet(self, size: tuple[int, int]) -> tuple[moderngl.Texture, moderngl.Framebuffer]:
        texture = self._context.texture(size, 4)
        return texture, self._context.framebuffer(texture)
