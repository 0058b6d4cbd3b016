"""The passes of a frame, in order."""

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, get_args

import moderngl
import numpy as np

from rephrased_render.world.cinema.lighting import MAP_SIZE, Lighting
from rephrased_render.world.figures.devices import DeviceFigure
from rephrased_render.world.figures.ghosts import Ghosts
from rephrased_render.world.figures.light import Spheres
from rephrased_render.world.figures.palace import PlaquePlace
from rephrased_render.world.gpu.art_models import ArtModels, blank_models
from rephrased_render.world.gpu.buffers import SPRITES, Model, Stream, release_all
from rephrased_render.world.gpu.cards import Cards
from rephrased_render.world.gpu.draft_landscape import DraftLandscape
from rephrased_render.world.gpu.landscape import Landscape, Plot
from rephrased_render.world.gpu.plaque_textures import PlaqueTextures
from rephrased_render.world.gpu.programs import (
    GRADES,
    MOST_ORBS,
    TEXTURE_UNITS,
    Programs,
    set_uniforms,
)
from rephrased_render.world.gpu.relighting import Relighting
from rephrased_render.world.gpu.shadows import ShadowMap
from rephrased_render.world.gpu.sigil_atlas import SigilAtlas
from rephrased_render.world.gpu.targets import FrameTargets
from rephrased_render.world.gpu.theme_textures import ThemeTextures
from rephrased_render.world.gpu.weather import draw_weather
from rephrased_render.world.modelling.art_model import PlacedModel
from rephrased_render.world.modelling.batch import EMPTY, Geometry, merged
from rephrased_render.world.moment import Moment
from rephrased_render.world.options import Quality
from rephrased_render.world.palette import ORB, WHITE
from rephrased_render.world.terrain.survey import Survey
from rephrased_sim.content.schema.themes import Surround

_PREMULTIPLIED = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
_SURFACES = ("figure", "stone", "ground", "water")


def _variant_for(orbs: int) -> int:
    """Any number of mirror images share one shader, which is given some of them twice."""
    return orbs if orbs < 2 else MOST_ORBS


class Subjects(NamedTuple):
    """What a frame shows besides the terrain and the moment's sprites."""

    figures: list[Geometry]
    devices: Iterable[DeviceFigure]
    """Their meshes are among the figures."""
    sol: Geometry
    orb: Spheres
    plaques: list[tuple[PlaquePlace, moderngl.Texture]]
    lighting: Lighting | None


class Painter:
    """Holds all that is on the card for one quality."""

    def __init__(self, context: moderngl.Context, quality: Quality) -> None:
        self._context, self.quality, self._grade = context, quality, GRADES[quality]
        self._programs = Programs(context, self._grade)
        self._cards = Cards(context, self._programs)
        self._shadows = ShadowMap(context, self._grade.shadow_texels)
        self._atlas = SigilAtlas(context)
        self._frame = context.buffer(reserve=16 * (11 + MOST_ORBS), dynamic=True)
        self._figures, self._ghosts, self._sol = Model(context), Model(context), Model(context)
        self._sprites = [Stream(context, SPRITES, are_cards=True) for _ in range(3)]
        self._hidden = Ghosts()
        self._relighting = Relighting(context)
        self._textures = ThemeTextures(context)
        self._every_pattern = False
        self._art = ArtModels(context)
        self._models: list[PlacedModel] = []
        self._shown: list[Geometry] = []
        self._targets = FrameTargets(context, (1, 1), self._grade.samples)
        self._landscapes: list[Landscape] = []
        self._baked: set[Plot] = set()
        self._blank = Model(context)
        self._blank.faces.fill(np.zeros((3, EMPTY.faces.shape[1]), np.float32))
        self._rehearsals, self._is_rehearsing = self._rehearse(), True

    def _landscape(self, moment: Moment) -> Landscape:
        """The one before is kept too, so that coming back from the Mind Palace is instant."""
        stage, kept = moment.scene.stage, self._landscapes
        fitting = (
            known for known in kept if (known.level, known.scheme) == (stage.level, moment.scheme)
        )
        landscape = next(fitting, None)
        if landscape is None and moment.options.draft:
            before = kept[0] if kept else None
            landscape = DraftLandscape(self._context, stage, moment.scheme, self._grade, before)
            release_all(*kept)
            kept = []
        landscape = landscape or Landscape(self._context, stage, moment.scheme, self._grade)
        others = [known for known in kept if known is not landscape]
        release_all(*others[1:])
        self._landscapes = [landscape, *others[:1]]
        return landscape

    @property
    def is_complete(self) -> bool:
        return all(landscape.is_complete for landscape in self._landscapes[:1])

    def paint(
        self, target: moderngl.Framebuffer, moment: Moment, subjects: Subjects, is_paced: bool
    ) -> None:
        context, landscape, lens = self._context, self._landscape(moment), moment.lens
        if self._targets.size != lens.size:
            self._targets.release()
            self._targets = FrameTargets(context, lens.size, self._grade.samples)
        landscape.is_paced = is_paced
        plots = landscape.in_view(lens)
        self._textures.load(moment.scheme, moment.artwork)
        self._every_pattern = moment.scheme.needs_every_pattern
        is_stale = self._shadows.cover(lens, afresh=not self._baked.issuperset(landscape.near))
        self._write_frame(moment, subjects.orb, landscape.survey)
        context.enable_only(moderngl.DEPTH_TEST)
        context.depth_func, context.blend_func = "<", _PREMULTIPLIED
        has_changed = self._load_figures(subjects, landscape)
        if has_changed:
            self._art.keep_only(moment.artwork.held())
        self._cast_shadows(landscape, is_stale, has_changed)

        canvas = self._targets.target
        canvas.use()
        canvas.depth_mask = True
        canvas.clear()
        # Building terrain is enough work for one frame.
        if is_paced and not is_stale and self._is_rehearsing:
            for plot in plots[:1]:
                plot.ground_map.use(TEXTURE_UNITS["ground_map"])
            self._is_rehearsing = next(self._rehearsals, False)
        self._draw_solids(plots, _variant_for(len(subjects.orb.centres)))
        self._draw_the_rest(moment, plots, subjects)
        context.enable_only(moderngl.NOTHING)
        context.blend_func = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
        mist = 0.9 if landscape.survey.tiles.is_open_floor else 0
        sky_light = subjects.lighting.sky if subjects.lighting else WHITE
        self._targets.backdrop.paint(self._cards, moment.scheme, self._textures.sky)
        self._targets.compose(self._cards, target, mist, sky_light)

    def _rehearse(self) -> Iterator[bool]:
        """Draw a blank with one more shader at each step, since drivers compile at the first use.

        Otherwise the first orb, pool, mural, model, backdrop or texture would stall a frame.
        """
        blank, models = self._blank, blank_models()
        dark = Lighting(WHITE, np.zeros((*MAP_SIZE, 4), np.uint8))
        effects: tuple[Callable[[], None], ...] = (
            lambda: self._cards.draw("card", "orb", middle=(0, 0, 0), half_size=(0, 0)),
            lambda: self._cards.draw("weather", "weather", half_size=(0, 0)),
            lambda: self._relighting.draw(self._cards, dark),
        )
        for draw in effects:
            self._context.enable(moderngl.BLEND)
            self._targets.target.depth_mask, self._context.depth_func = False, "<="
            draw()
            self._targets.target.depth_mask, self._context.depth_func = True, "<"
            self._context.blend_func = _PREMULTIPLIED
            self._context.disable(moderngl.BLEND)
            yield True
        plaques = PlaqueTextures(self._context)
        plaques.set("blank", 1, np.zeros((3, 3, 3), np.uint8))
        yield True
        for place in range(2):  # Empty, and then with a picture.
            plaques.get("blank", place).use(TEXTURE_UNITS["picture"])
            self._context.enable(moderngl.BLEND)
            self._cards.draw("card", "plaque", middle=(0, 0, 0), half_size=(0, 0))
            self._context.disable(moderngl.BLEND)
            yield True
        plaques.release()
        for every_pattern in (self._every_pattern, not self._every_pattern):
            for orbs, name in itertools.product((0, 1, MOST_ORBS), _SURFACES):
                blank.faces.draw(self._patterned("surface", name, orbs, every_pattern))
                yield True
            if self._grade.has_plain_depths:
                blank.faces.draw(self._patterned("surface", "flat", 0, every_pattern))
                yield True
        for every_pattern, orbs in itertools.product((False, True), (0, 1)):
            self._art.draw(self._patterned("model", "model", orbs, every_pattern), models)
            yield True
        self._draw_ghosts(models)
        yield True
        self._shadows.add(self._programs.get("caster", "caster"), self._figures.casters)
        self._cast_model_shadows([*self._models, *models])
        self._targets.target.use()
        yield True
        for surround in get_args(Surround):
            self._context.disable(moderngl.DEPTH_TEST)
            self._targets.backdrop.rehearse(self._cards, surround)
            self._context.enable(moderngl.DEPTH_TEST)
            self._targets.target.use()
            yield True

    def _write_frame(self, moment: Moment, orb: Spheres, survey: Survey) -> None:
        """Fill the block that frame.glsl declares."""
        lens, palette, shadows = moment.lens, moment.palette, self._shadows
        depth = 60 + 3 * lens.half_height
        ink_width = min(max(0.019 / lens.pixel, 0.7), lens.size[1] / 400 + 0.5) * (
            1 + palette.is_plain
        )
        centres = itertools.islice(itertools.cycle(orb.centres), MOST_ORBS)
        rows = (
            (*lens.centre, moment.time),
            (1 / lens.half_width, 1 / lens.half_height, -1 / depth, lens.pixel),
            (*shadows.centre, shadows.reach),
            (*palette.shade, shadows.texel),
            (*palette.haze, survey.lowest),
            (*palette.ink, ink_width),
            (*palette.cover, not palette.is_plain),
            (*palette.accent, orb.radius),
            (*ORB, orb.strength),
            (*moment.scheme.light, survey.sea_level),
            (*moment.scheme.far_water, moment.scheme.skyline),
            *((*centre, 0) for centre in centres),
        )
        self._frame.write(np.array(rows, np.float32))
        self._frame.bind_to_uniform_block(0)

    def _load_figures(self, subjects: Subjects, landscape: Landscape) -> bool:
        """Put the figures on the card if they have changed, and return whether they had."""
        figures = subjects.figures
        if len(figures) == len(self._shown) and all(map(operator.is_, figures, self._shown)):
            return False
        self._shown = figures
        self._figures.fill(merged(figures))
        self._models = [model for device in subjects.devices for model in device.models]
        self._ghosts.fill(self._hidden.of(subjects.devices, landscape.survey))
        return True

    def _cast_shadows(self, landscape: Landscape, is_stale: bool, has_changed: bool) -> None:
        program = self._programs.get("caster", "caster")
        if is_stale:
            models = (
                model for plot in landscape.near for model in (plot.ground, plot.stone, plot.depths)
            )
            self._baked = set(landscape.near)
            self._shadows.bake(program, (model.casters for model in models))
        if is_stale or has_changed:
            self._shadows.add(program, self._figures.casters)
            self._cast_model_shadows(self._models)
        self._shadows.texture.use(TEXTURE_UNITS["shadow_map"])

    def _cast_model_shadows(self, models: list[PlacedModel]) -> None:
        if models:
            self._art.draw(self._programs.get("model_caster", "model_caster"), models, culls=False)

    def _draw_solids(self, plots: list[Plot], orbs: int) -> None:
        """Of the terrain, draw what covers most first, since a covered pixel costs little."""
        figure, stone, ground, water = (
            self._patterned("surface", name, orbs) for name in _SURFACES
        )
        depths = self._patterned("surface", "flat" if self._grade.has_plain_depths else "stone", 0)
        for plot in plots:
            plot.stone.faces.draw(stone)
        for plot in plots:
            plot.ground_map.use(TEXTURE_UNITS["ground_map"])
            for program, model in ((ground, plot.ground), (water, plot.water)):
                set_uniforms(program, ground_map_place=plot.ground_map_place)
                model.faces.draw(program)
        for plot in plots:
            plot.depths.faces.draw(depths)
        # Only the terrain is there yet, so a device does not show through itself.
        self._draw_ghosts(self._hidden.models)
        self._figures.faces.draw(figure)
        if self._models:
            program = self._patterned("model", "model", orbs)
            self._art.draw(program, self._models, blended=False)
            self._context.enable(moderngl.BLEND)
            self._art.draw(program, self._models, blended=True)
            self._context.disable(moderngl.BLEND)

    def _patterned(
        self, vertex: str, fragment: str, orbs: int, every_pattern: bool | None = None
    ) -> moderngl.Program:
        every_pattern = self._every_pattern if every_pattern is None else every_pattern
        program = self._programs.get(vertex, fragment, orbs=orbs, every_pattern=every_pattern)
        self._textures.lend(program)
        return program

    def _draw_ghosts(self, models: list[PlacedModel]) -> None:
        context, canvas = self._context, self._targets.target
        context.enable(moderngl.BLEND)
        canvas.depth_mask, context.depth_func = False, ">"
        self._ghosts.faces.draw(self._programs.get("surface", "ghost"))
        if models:
            self._art.draw(self._programs.get("model", "model_ghost"), models)
        self._ghosts.lines.draw(self._programs.get("line", "hidden_line"))
        canvas.depth_mask, context.depth_func = True, "<"
        context.disable(moderngl.BLEND)

    def _draw_the_rest(self, moment: Moment, plots: list[Plot], subjects: Subjects) -> None:
        context, programs, canvas = self._context, self._programs, self._targets.target
        line, sprite = programs.get("line", "line"), programs.get("sprite", "sprite")
        effects, signs, overlay = self._sprites
        for stream, rows in zip(
            self._sprites,
            self._atlas.rows(moment.effects, moment.signs, moment.overlay),
            strict=True,
        ):
            stream.fill(rows)
        self._atlas.texture.use(TEXTURE_UNITS["atlas"])
        self._sol.fill(subjects.sol)

        context.enable(moderngl.BLEND)
        canvas.depth_mask = False
        for model in (
            self._figures,
            *(part for plot in plots for part in (plot.stone, plot.depths)),
        ):
            model.lines.draw(line)
        canvas.depth_mask = True
        for plaque, texture in subjects.plaques:
            texture.use(TEXTURE_UNITS["picture"])
            self._cards.draw(
                "card",
                "plaque",
                middle=plaque.middle,
                half_size=(plaque.half_width, plaque.half_height),
            )

        # What is hidden shows through dimly. Sol comes after, so as not to count as hiding it.
        canvas.depth_mask, context.depth_func = False, ">"
        set_uniforms(sprite, opacity=0.6)
        signs.draw(sprite)
        self._sol.lines.draw(programs.get("line", "hidden_line"))
        self._sol.faces.draw(programs.get("surface", "hidden"))
        canvas.depth_mask, context.depth_func = True, "<="
        self._sol.faces.draw(programs.get("surface", "figure"))
        canvas.depth_mask = False
        self._sol.lines.draw(line)

        draw_weather(context, self._cards, moment)
        if subjects.lighting:  # Before the sprites, which shine by their own light.
            self._relighting.draw(self._cards, subjects.lighting)
            context.blend_func = _PREMULTIPLIED
        set_uniforms(sprite, opacity=1)
        effects.draw(sprite)
        for centre in subjects.orb.centres:
            self._cards.draw("card", "orb", middle=centre, half_size=(subjects.orb.radius,) * 2)
        signs.draw(sprite)
        context.disable(moderngl.DEPTH_TEST)
        overlay.draw(sprite)

    def release(self) -> None:
        release_all(*self._landscapes, self._targets, *self._sprites, self._blank)
        release_all(
            self._figures, self._ghosts, self._sol, self._textures, self._art, self._relighting
        )
        release_all(self._cards, self._shadows, self._atlas.texture, self._frame, self._programs)
