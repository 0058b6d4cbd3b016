"""The picture of the world. It is fed each tick, and draws any moment between the last two."""

from collections.abc import Iterable, Iterator

import attrs
import moderngl
import numpy as np
from numpy.typing import NDArray

from rephrased_render.world import picking
from rephrased_render.world.artwork.store import Artwork, Report
from rephrased_render.world.camera_rig import CameraRig, whole_level
from rephrased_render.world.cinema.effects import draw_effects
from rephrased_render.world.cinema.lighting import light_up
from rephrased_render.world.cinema.places import Places
from rephrased_render.world.cinema.shots import directed
from rephrased_render.world.cinema.shows import Lead, lead_of, shows
from rephrased_render.world.cues import Cues
from rephrased_render.world.figures import palace
from rephrased_render.world.figures.cast import Cast
from rephrased_render.world.figures.earshot import Voice
from rephrased_render.world.figures.light import orb_spheres
from rephrased_render.world.figures.medallions import Lettering
from rephrased_render.world.figures.sol import Sol, draw_sol_signs, sol_geometry
from rephrased_render.world.gpu.painter import Painter, Subjects
from rephrased_render.world.gpu.plaque_textures import PlaqueTextures
from rephrased_render.world.landmarks import Landmark, landmarks
from rephrased_render.world.modelling.batch import EMPTY
from rephrased_render.world.moment import Moment
from rephrased_render.world.murals.gallery import Gallery
from rephrased_render.world.options import DEFAULTS, Options
from rephrased_render.world.projection import Lens, metres
from rephrased_render.world.theming import Scheme
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.events import Event, Unsaid, WorldReset
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.storage.store import print_problem


@attrs.define
class _SinceCut:
    """What is remembered from tick to tick. A cut starts a new one."""

    state: State
    stage: Stage
    tick: int
    position: Vector
    camera: CameraRig
    sol: Sol
    cues: Cues = attrs.Factory(Cues)


class WorldView:
    def __init__(
        self,
        context: moderngl.Context,
        options: Options = DEFAULTS,
        report: Report = print_problem,
        *,
        waits: bool = True,
    ) -> None:
        """Unless it `waits` for an artist's file to be read, it draws a stand-in meanwhile."""
        self._report, self._waits = report, waits
        self._artwork: Artwork | None = None
        self.options = options
        self._context = context
        self._plaques = PlaqueTextures(context)
        self.gallery = Gallery(context)
        self._schemes: dict[tuple[str, bool], Scheme] = {}
        self._seen: _SinceCut | None = None
        self._painter: Painter | None = None
        self._lettering: Lettering | None = None
        self._land: object = None
        self._cast = Cast()
        self._lens = Lens((0, 0, 0), 1, (1, 1))
        self.lens: Lens | None = None
        """If set, it frames the picture in place of the game's camera."""
        self.advice: Voice | None = None
        """A hint's place to speak from. The orb's reach from there is shown."""
        self.is_paced = False
        """Whether terrain is built, and shaders are compiled ahead, a little in each frame."""
        self.lead: Lead | None = None
        """The timeline whose veil, bars and captions go over the last picture."""

    def observe(self, state: State, events: Iterable[Event] = ()) -> None:
        """Take in a tick. After a jump in time, a reset or another level, the picture cuts."""
        seen, events, stage = self._seen, list(events), state.scene.stage
        if seen and seen.stage.level is not stage.level and state.parked is None:
            self._plaques.clear()
        if (
            seen is None
            or seen.stage.level is not stage.level
            or state.tick - seen.tick not in (0, 1)
            or any(isinstance(event, WorldReset | Unsaid) for event in events)
        ):
            seen = self._seen = self._start(state)
        elif state.tick > seen.tick:
            seen.camera.follow(state, self.options)
            seen.sol.follow(state.scene)
        elif state.scene.player.position != seen.position:  # A scenario has moved Sol.
            seen = self._seen = attrs.evolve(self._start(state), cues=seen.cues)
        seen.state, seen.stage = state, stage
        seen.tick, seen.position = state.tick, state.scene.player.position
        seen.cues.follow(state, events)

    def cut(self) -> None:
        """Drop any blend of the camera, and the effects of past events."""
        if self._seen:
            self._seen = self._start(self._seen.state)

    def draw(self, target: moderngl.Framebuffer, fraction: float = 1.0) -> None:
        """Fill the target's viewport with the moment `fraction` of the way to the latest tick."""
        seen, options, size = self._seen, self.options, target.viewport[2:]
        if seen is None or min(size) <= 0:
            return
        stage, stance = seen.state.scene.stage, seen.sol.stance(fraction)
        self.lead = lead = lead_of(seen.state, fraction)
        shot = directed(seen.camera.shot(fraction), lead, options, stance.foot)
        self._lens = self.lens or (
            whole_level(stage, size) if options.whole_level else shot.lens(size)
        )
        artwork, scheme = self._art_for(stage, seen.state.scene.puzzle.solved)
        moment = Moment(seen.state, fraction, seen.cues, options, scheme, self._lens, artwork)
        painter, lettering = self._prepare(moment)

        figures = self._cast.draw(moment, lettering, stance.foot, self.advice, lead)
        draw_sol_signs(moment, lettering, stance.foot)
        # Zoomed in on a pedestal, we look through Sol's eyes.
        sol = EMPTY if seen.state.viewing else sol_geometry(moment, stance)
        plaques = [
            (plaque, self._plaques.get(rune.thing.word, index))
            for rune in (self._cast.runes if seen.state.parked else ())
            for index, plaque in enumerate(palace.plaques(metres(rune.home)))
        ]
        frames = {
            actor: place for actor, slab in self._cast.slabs.items() if (place := slab.plaque)
        }
        plaques += zip(frames.values(), self.gallery.hang(moment, [*frames]), strict=True)
        devices, orb = self._cast.devices, orb_spheres(moment)
        shown = [
            Places(show, options, stance.foot)
            for show in shows(moment.scene, fraction)
            if show.receiver.id in devices or (lead and show.receiver is lead.show.receiver)
        ]
        lighting = light_up(moment, lead, shown)
        for places in shown:
            draw_effects(moment, lettering, places)
        painter.paint(
            target,
            moment,
            Subjects(figures, devices.values(), sol, orb, plaques, lighting),
            self.is_paced,
        )

    @property
    def is_complete(self) -> bool:
        """Whether the last picture lacked nothing. Paced terrain can take several frames."""
        return self._painter is not None and self._painter.is_complete

    def project(self, point: Vector) -> tuple[float, float]:
        """Return a point's pixel in the last picture, counted from the top left."""
        return self._lens.project(metres(point))

    def glyph_circle(self, rune: str) -> tuple[float, float, float] | None:
        """Return the middle and the radius, in pixels, of a rune's glyph in the last picture."""
        if medallion := self._cast.medallions.get(rune):
            return *self._lens.project(medallion.middle), medallion.radius / self._lens.pixel
        return None

    def landmarks(self) -> Iterator[Landmark]:
        """Yield what matters in the last picture."""
        if self._seen:
            yield from landmarks(self._cast, self._lens, self._seen.sol.stance(1).foot)

    def pick(self, x: float, y: float) -> Vector | None:
        """Return the floor at a pixel of the last picture. A rune's glyph or stone is its foot."""
        if self._seen is None:
            return None
        return picking.pick(self._seen.state.scene, self._lens, self._cast, x, y)

    def set_plaque(self, word: str, plaque: int, image: NDArray[np.uint8] | None) -> None:
        """Show rows of RGB on a pedestal until the palace is left. Plaque 0 is the large one."""
        self._plaques.set(word, plaque, image)

    def release(self) -> None:
        self._plaques.release()
        self.gallery.release()
        if self._artwork:
            self._artwork.close()
        if self._painter:
            self._painter.release()

    def _start(self, state: State) -> _SinceCut:
        scene = state.scene
        camera = CameraRig(state, self.options)
        return _SinceCut(state, scene.stage, state.tick, scene.player.position, camera, Sol(scene))

    def _art_for(self, stage: Stage, is_solved: bool) -> tuple[Artwork, Scheme]:
        if self._artwork is None or self._artwork.content is not stage.content:
            if self._artwork:
                self._artwork.close()
            self._artwork = Artwork(stage.content, self._report, waits=self._waits)
            self._schemes.clear()
        name = stage.content.theme_of(stage.level, is_solved=is_solved)
        high_contrast = self.options.high_contrast
        key = name, high_contrast
        if key not in self._schemes:
            self._schemes[key] = Scheme(stage.content, name, high_contrast=high_contrast)
        return self._artwork, self._schemes[key]

    def _prepare(self, moment: Moment) -> tuple[Painter, Lettering]:
        """Make again whatever was made for another quality, level, palette or content."""
        stage = moment.scene.stage
        if self._painter is None or self._painter.quality != self.options.quality:
            if self._painter:
                self._painter.release()
            self._painter = Painter(self._context, self.options.quality)
        if self._land != (land := (stage.level, moment.palette, moment.artwork)):
            self._land, self._cast = land, Cast()
            moment.artwork.enter(stage)
        if self._lettering is None or self._lettering.content is not stage.content:
            self._lettering = Lettering(stage.content)
        return self._painter, self._lettering
