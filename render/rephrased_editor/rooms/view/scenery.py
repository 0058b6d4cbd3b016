"""The picture under the overlays: the game's own, or a plan of the tiles."""

import attrs
import moderngl
from imgui_bundle import imgui
from rephrased_render.preferences.files import Report
from rephrased_render.world.options import Options, Quality
from rephrased_render.world.theming import Scheme
from rephrased_render.world.view import WorldView

from rephrased_editor.documents.painting import Brush
from rephrased_editor.rooms.view.ground import Ground, tile_colour
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.window import style
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State

_SECONDS_FOR_ART = 6
"""An artist's files are read in the background. For so long, a still is drawn again each second."""


class Scenery:
    def __init__(self, context: moderngl.Context, report: Report) -> None:
        self._context = context
        options = Options("medium", reduced_motion=True, draft=True)
        self.view = WorldView(context, options, report, waits=False)
        self._texture = context.texture((1, 1), 4)
        self._target = context.framebuffer(self._texture)
        self._drawn: object = None
        self._staged: tuple[Stage | None, float] = None, 0
        self._plan = context.texture((1, 1), 4)
        self._planned: Ground | None = None
        self._ground: Ground | None = None

    def set_quality(self, quality: Quality) -> None:
        self.view.options = attrs.evolve(self.view.options, quality=quality)

    def ground_of(self, stage: Stage) -> Ground:
        old, content = self._ground, stage.content
        theme = content.theme_of(stage.level)
        if old and old.stage.content is content and content.theme_of(old.stage.level) == theme:
            scheme = old.scheme
        else:
            scheme = Scheme(content, theme, high_contrast=False)
        self._ground = old if old and old.fits(stage, scheme) else Ground(stage, scheme)
        return self._ground

    def draw_world(self, ink: Ink, state: State, fraction: float = 1) -> None:
        """A picture that would be the same is not drawn again."""
        viewpoint = ink.viewpoint
        if self._texture.size != viewpoint.size:
            self._release_target()
            self._texture = self._context.texture(viewpoint.size, 4)
            self._target = self._context.framebuffer(self._texture)
        stage, now = state.scene.stage, imgui.get_time()
        if self._staged[0] is not stage:
            self._staged = stage, now
        second = int(min(now - self._staged[1], _SECONDS_FOR_ART))
        wanted = (stage, state.tick, fraction, second, viewpoint.lens, self.view.options)
        if wanted != self._drawn or not self.view.is_complete:
            self._drawn, self.view.lens = wanted, viewpoint.lens
            self.view.observe(state)
            self.view.draw(self._target, fraction)
        (left, top), (wide, high) = viewpoint.corner, viewpoint.size
        picture = imgui.ImTextureRef(self._texture.glo)
        ink.list.add_image(picture, (left, top), (left + wide, top + high), (0, 1), (1, 0))

    def draw_plan(self, ink: Ink, ground: Ground) -> None:
        viewpoint, tiles = ink.viewpoint, ground.tiles
        (left, top), (wide, high) = viewpoint.corner, viewpoint.size
        backdrop = tile_colour(Brush(), ground.scheme) if tiles.is_open_floor else style.BACKDROP
        ink.list.add_rect_filled((left, top), (left + wide, top + high), style.packed(backdrop))
        if not tiles.width:
            return
        if self._planned is not ground:
            self._plan.release()
            self._plan = self._context.texture(
                (tiles.width, tiles.depth), 4, ground.colours.tobytes()
            )
            self._plan.filter = (moderngl.NEAREST, moderngl.NEAREST)
            self._planned = ground
        _, south_east, _, north_west = map(viewpoint.project, ground.area.corners(0))
        picture = imgui.ImTextureRef(self._plan.glo)
        ink.list.add_image(picture, north_west, south_east, (0, 1), (1, 0))

    def release(self) -> None:
        self.view.release()
        self._plan.release()
        self._release_target()

    def _release_target(self) -> None:
        self._target.release()
        self._texture.release()
