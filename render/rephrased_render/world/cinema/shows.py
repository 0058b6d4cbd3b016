"""Which timelines are playing, and which of them leads."""

from typing import NamedTuple

from rephrased_render.world.cinema.timing import ramp
from rephrased_render.world.moment import eased
from rephrased_sim.content.schema.timelines import Timeline
from rephrased_sim.engine.records import Playing
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.receiver import Receiver


class Show(NamedTuple):
    """A timeline on one receiver, at one instant."""

    scene: Scene
    receiver: Receiver
    playing: Playing
    timeline: Timeline
    fraction: float

    @property
    def now(self) -> float:
        """In ticks from its start. A frame lies between the last two ticks."""
        return max(0, self.scene.clock - self.playing.start - 1 + self.fraction)

    @property
    def part_names(self) -> tuple[str, ...]:
        return self.receiver.shape.device.part_names


class Lead(NamedTuple):
    """The show that has what there is only one of: the camera, the light and the captions."""

    show: Show
    hold: float
    """From 0 to 1, how far it has them. It lets go as it ends."""
    has_camera: bool


def is_cinematic(state: State) -> bool:
    """Return whether a performance has the camera, with a timeline or without."""
    return state.camera.owner in state.scene.activity.performances


def timeline_of(scene: Scene, id: str) -> Timeline | None:
    playing = scene.activity.performances.get(id)
    name = playing.performance.timeline if playing else None
    return scene.stage.content.timelines.get(name) if name else None


def show_of(scene: Scene, id: str, fraction: float) -> Show | None:
    if (timeline := timeline_of(scene, id)) is None:
        return None
    playing = scene.activity.performances[id]
    return Show(scene, scene.stage.receivers[id], playing, timeline, fraction)


def shows(scene: Scene, fraction: float) -> list[Show]:
    """Return them in the order in which they began."""
    playing = scene.activity.performances.items()
    found = (show_of(scene, id, fraction) for id, one in playing if one.performance.timeline)
    return sorted(filter(None, found), key=lambda show: (show.playing.start, show.receiver.order))


def lead_of(state: State, fraction: float) -> Lead | None:
    """The owner of the camera leads. Failing that, the first that has anything to lead with."""
    camera, scene = state.camera, state.scene
    if show := show_of(scene, camera.owner or "", fraction):
        # One that had to wait for the camera is already under way, so it blends in.
        waited = state.tick - camera.since < scene.clock - show.playing.start
        taken = ramp(state.tick - camera.since + fraction, camera.blend) if waited else 1
        return Lead(show, eased(taken) * _hold(show), bool(show.timeline.shots))
    for show in shows(scene, fraction):
        timeline = show.timeline
        if timeline.lights or timeline.veils or timeline.shakes or timeline.captions:
            return Lead(show, _hold(show), False)
    return None


def _hold(show: Show) -> float:
    last = show.playing.plan.duration - 1
    return eased(ramp(last - show.now, min(show.timeline.release, last / 2)))
