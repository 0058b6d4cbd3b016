"""Who frames the view. No rule of play reads this."""

from rephrased_sim.engine import events
from rephrased_sim.engine.records import Camera
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.zone import CameraZone


def follow_camera(state: State) -> None:
    owner, blend = _owner(state)
    if owner != state.camera.owner:
        state.camera = Camera(owner, state.tick, blend)
        state.emit(events.CameraChanged, owner)


def _owner(state: State) -> tuple[str | None, int]:
    scene = state.scene
    blend = scene.stage.tuning.camera_blend
    if state.viewing:
        return state.viewing.pedestal, blend
    # The first cinematic to start keeps the focus until it ends.
    first = None
    for id, playing in scene.activity.performances.items():
        if playing.performance.cinematic:
            rank = (playing.start, scene.stage.receivers[id].order, id)
            first = min(first or rank, rank)
    if first:
        return first[-1], blend
    zone = zone_of(scene)
    return (zone.id, zone.blend) if zone else (None, blend)


def zone_of(scene: Scene) -> CameraZone | None:
    """Return the zone that frames the view while nothing else does."""
    player = scene.player
    for zone in player.cell.zones:
        if zone.area.holds(player.x, player.y):
            return zone
    return None
