"""The plates, links and reactions near the view, kept from frame to frame."""

from collections.abc import Mapping

from rephrased_render.world.figures import inlays, plates, reactions
from rephrased_render.world.figures.devices import DeviceFigure
from rephrased_render.world.figures.links import Link, links_of
from rephrased_render.world.figures.medallions import Lettering
from rephrased_render.world.modelling.batch import Geometry
from rephrased_render.world.moment import Moment
from rephrased_render.world.projection import metres, mix
from rephrased_sim.content.schema.behaviours import Errand, Rise
from rephrased_sim.engine.reactions.acting import targets, ticks_left
from rephrased_sim.engine.reactions.binding import WorldReaction
from rephrased_sim.engine.records import Playing
from rephrased_sim.engine.space.geometry import Rect
from rephrased_sim.engine.space.grid import Grid
from rephrased_sim.engine.speech.answers import resolve
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.plate import WorldPlate

_SHORTEST_TIMER_TICKS = 30
_MARGIN = 3


class Mechanisms:
    def __init__(self) -> None:
        self._stage: Stage | None = None
        self._links: Grid[Link] = Grid()
        self._near: dict[Link, inlays.Inlay | None] = {}
        """A line is laid when it is first seen."""
        self._timed: list[WorldReaction] = []
        self._stones: dict[tuple[WorldPlate, float], Geometry] = {}
        self.plates: list[WorldPlate] = []

    def survey(self, stage: Stage, area: Rect) -> None:
        if stage is not self._stage:
            links = [(inlays.ground_of(link), link) for link in links_of(stage)]
            self._stage, self._links = stage, Grid[Link]().with_items(links)
        near = sorted(self._links.overlapping(area), key=_order)
        self._near = {link: self._near.get(link) for link in near}
        self.plates = stage.plate_grid.overlapping(area)
        self._timed = [
            reaction
            for reaction in stage.reaction_grid.overlapping(area)
            if reaction.delay >= _SHORTEST_TIMER_TICKS
        ]

    def draw_plates(self, moment: Moment) -> list[Geometry]:
        """Return their meshes."""
        stones = {}
        for plate in self.plates:
            west, south, east, north = plate.area
            margin = 1 + (east - west + north - south) / 2000
            if moment.lens.sees(metres(plate.home), margin, margin):
                key = plate, plates.plate_height(moment, plate)
                stones[key] = self._stones.get(key) or plates.plate_geometry(*key, moment.palette)
                plates.draw_plate(moment, *key)
        self._stones = stones
        return list(stones.values())

    def draw_signs(
        self, moment: Moment, lettering: Lettering, figures: Mapping[str, DeviceFigure]
    ) -> None:
        scene = moment.scene
        timers = {
            id: timer
            for id, playing in scene.activity.performances.items()
            if id in figures and (timer := _time_until_return(playing, scene.clock))
        }
        for reaction in self._timed:
            if left := ticks_left(scene, reaction):
                for target in targets(scene, reaction):
                    answer = target.id in figures and resolve(scene, target, *reaction.sentence)
                    # A door that is still opening will have done so by then.
                    if answer and (answer == "busy" or not isinstance(answer, str)):
                        timer = left, reaction.delay
                        timers[target.id] = min(timer, timers.get(target.id, timer))
        for id, timer in timers.items():
            reactions.draw_timer(moment, scene.stage.receivers[id], figures[id], *timer)
        for id in moment.cues.sayings:
            if id in figures:
                reactions.draw_saying(moment, lettering, id, figures[id])

    def draw_links(self, moment: Moment) -> None:
        live = []
        for link, inlay in self._near.items():
            start, end = map(metres, link.ends)
            margin = _MARGIN + sum(abs(a - b) for a, b in zip(start, end, strict=True)) / 2
            if moment.lens.sees(mix(start, end, 0.5), margin, margin):
                if inlay is None:
                    inlay = inlays.lay_inlay(moment.scene.stage, link, moment.palette)
                    self._near[link] = inlay
                if link.is_live(moment.state):
                    live.append(inlay)
                else:
                    moment.effects.extend(inlay.dark)
        for inlay in live:
            moment.effects.extend(inlay.live)
        for inlay in live:
            inlays.draw_arrows(moment, inlay)


def _time_until_return(playing: Playing, clock: int) -> tuple[int, int] | None:
    """For what has risen, sunk or gone on an errand: the ticks until it turns back, out of all."""
    behaviour, duration = playing.performance.behaviour, playing.plan.duration
    if not isinstance(behaviour, Rise | Errand):
        return None
    whole = duration - behaviour.ramp_within(duration)
    left = playing.start + whole - clock
    return (left, whole) if left > 0 and whole >= _SHORTEST_TIMER_TICKS else None


def _order(link: Link) -> tuple[str, str]:
    return link.source.order, link.target.order
