"""The things in view, and their meshes, which are kept from frame to frame while they are still."""

from collections.abc import Iterator

from rephrased_render.world.cinema.shows import Lead
from rephrased_render.world.figures import light, palace
from rephrased_render.world.figures.debug import draw_debug
from rephrased_render.world.figures.devices import DeviceFigure, device_figure, draw_device_signs
from rephrased_render.world.figures.earshot import Earshots, Voice
from rephrased_render.world.figures.glyph_places import place_medallions
from rephrased_render.world.figures.inscriptions import Slab
from rephrased_render.world.figures.markers import draw_trigger
from rephrased_render.world.figures.mechanisms import Mechanisms
from rephrased_render.world.figures.medallions import Lettering, Medallion
from rephrased_render.world.figures.mounts import mount_geometry
from rephrased_render.world.figures.refusals import draw_refusal, draw_ward
from rephrased_render.world.figures.runes import draw_rune
from rephrased_render.world.modelling.batch import Geometry
from rephrased_render.world.moment import Moment
from rephrased_render.world.projection import Point, metres, raised
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.space.geometry import Rect, around
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.engine.things.inscription import WorldInscription, being_read
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import WorldRune, carried_rune, dropped_runes

_MARGIN = 4.0
"""How far out of view a thing's glyph, glow or shadow can still be seen."""
_SLACK = 8


class Cast:
    def __init__(self) -> None:
        self._surveyed: object = None
        self._receivers: list[Receiver] = []
        self._runes: list[WorldRune] = []
        self._triggers: list[Trigger] = []
        self._inscriptions: list[WorldInscription] = []
        self._figures: dict[str, DeviceFigure] = {}
        self._mounts: dict[tuple[WorldRune, Point], Geometry] = {}
        self.mechanisms = Mechanisms()
        self._earshots = Earshots()
        self.slabs: dict[WorldInscription, Slab] = {}
        self.devices: dict[str, DeviceFigure] = {}
        self.runes: list[WorldRune] = []
        self.medallions: dict[str, Medallion] = {}
        """All four are as the last frame drew them, the last two from back to front."""

    def draw(
        self,
        moment: Moment,
        lettering: Lettering,
        sol: Point,
        advice: Voice | None,
        lead: Lead | None,
    ) -> list[Geometry]:
        """Add the sprites of all that is in view to the moment, and return its meshes."""
        scene, lens, area = moment.scene, moment.lens, self._survey(moment)
        # Wards and links would clutter a cinematic's shots, which reduced motion leaves out.
        is_in_shot = lead and lead.has_camera and not moment.options.reduced_motion
        if not is_in_shot:
            self.mechanisms.draw_links(moment)
        plates = self.mechanisms.draw_plates(moment)
        for trigger in self._triggers:
            if lens.sees(metres(trigger.home), _MARGIN, _MARGIN):
                draw_trigger(moment, trigger, sol)

        self._draw_slabs(moment, lettering)

        receivers, figures = [], {}
        for receiver in self._receivers:
            margin = _MARGIN + max(receiver.shape.size) / 1400
            half = receiver.shape.device.height / 2000
            middle = raised(metres(receiver.position(scene)), half)
            # A timeline can take its parts, and the camera with them, anywhere.
            is_followed = receiver.id == moment.state.camera.owner
            if is_followed or lens.sees(middle, margin, margin + half):
                figure = device_figure(moment, receiver, self._figures.get(receiver.id))
                draw_device_signs(moment, receiver, figure)
                if receiver.thing.drawn != "on" and not is_in_shot:
                    draw_ward(moment, receiver, figure, sol)
                draw_refusal(moment, lettering, receiver, figure)
                figures[receiver.id] = figure
                receivers.append(receiver)
        self._figures = figures
        self.mechanisms.draw_signs(moment, lettering, figures)
        light.draw_beams(moment)
        self._earshots.draw(moment, figures, advice)
        self._draw_runes(moment, lettering, sol)
        light.draw_motes(moment)
        if moment.options.debug:
            draw_debug(moment, area, self.runes, receivers)
        bodiless = {rune.id for rune in self.runes if rune.form == "shadow"}
        self.devices = {id: figure for id, figure in figures.items() if id not in bodiless}
        devices = (figure.geometry for figure in self.devices.values())
        slabs = (slab.geometry for slab in self.slabs.values())
        return [*devices, *self._mounts.values(), *plates, *slabs]

    def stones(self) -> Iterator[tuple[str, Geometry]]:
        """Yield each rune of the last frame with what bore it: its mount, and its device if any."""
        for (rune, _), mount in self._mounts.items():
            yield rune.id, mount
            if device := self.devices.get(rune.id):
                yield rune.id, device.geometry

    def exits(self) -> Iterator[Trigger]:
        return (trigger for trigger in self._triggers if isinstance(trigger.thing, Exit))

    def _draw_slabs(self, moment: Moment, lettering: Lettering) -> None:
        self.slabs = {
            actor: self.slabs.get(actor) or Slab(actor, moment.palette)
            for actor in self._inscriptions
            if moment.lens.sees(metres(actor.home), _MARGIN, _MARGIN)
        }
        near = being_read(moment.scene)
        for actor, slab in self.slabs.items():
            slab.draw(moment, lettering, actor is near)

    def _draw_runes(self, moment: Moment, lettering: Lettering, sol: Point) -> None:
        scene, is_palace, carried = (
            moment.scene,
            moment.state.parked is not None,
            carried_rune(moment.scene),
        )
        feet = {}
        for rune in (*self._runes, *dropped_runes(scene)):
            figure = self._figures.get(rune.id)
            foot = figure.foot if figure else metres(rune.position(scene))
            if rune is not carried and moment.lens.sees(foot, _MARGIN, _MARGIN):
                feet[rune] = foot
        # From back to front, except that nothing covers the one within reach.
        self.runes = sorted(
            feet,
            key=lambda rune: (rune.id == scene.activity.candidate, feet[rune][0] - feet[rune][1]),
        )
        feet = {rune: feet[rune] for rune in self.runes}
        if is_palace:
            self.medallions = {
                rune.id: palace.draw_pedestal(moment, lettering, rune, feet[rune]) for rune in feet
            }
        else:
            self.medallions = place_medallions(moment, feet, sol)
            for rune, foot in feet.items():
                draw_rune(moment, lettering, rune, foot, self.medallions.get(rune.id), sol)

        def build(rune: WorldRune, foot: Point) -> Geometry:
            if is_palace:
                return palace.pedestal_geometry(foot, moment.palette)
            return mount_geometry(rune, foot, moment.palette)

        # In the order of their ids, so that the list changes only when a mesh does.
        keys = sorted(feet.items(), key=lambda placed: placed[0].order)
        self._mounts = {key: self._mounts.get(key) or build(*key) for key in keys}

    def _survey(self, moment: Moment) -> Rect:
        """Ask the stage what is near only when the view has moved on, or a thing was placed."""
        stage, lens = moment.scene.stage, moment.lens
        x, y, reach = (
            round(length / _SLACK) * _SLACK * 1000
            for length in (*lens.centre[:2], lens.ground_reach)
        )
        area = around(x, y, reach + 2 * _SLACK * 1000)
        if self._surveyed != (surveyed := (stage, len(stage.actors), area)):
            self._surveyed = surveyed
            self._receivers = list(stage.receiver_grid.overlapping(area))
            self._runes = list(stage.rune_grid.overlapping(area))
            self._triggers = list(stage.trigger_grid.overlapping(area))
            self._inscriptions = list(stage.inscription_grid.overlapping(area))
            self.mechanisms.survey(stage, area)
        return area
