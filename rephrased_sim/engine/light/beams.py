"""Keeps beams up to date. A beam is traced again only when something near it changes."""

from collections.abc import Iterable

from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body, stays_put
from rephrased_sim.engine.light.rays import section, trace
from rephrased_sim.engine.space.geometry import around, direction
from rephrased_sim.engine.state import Scene, State


def is_lit(scene: Scene, id: str) -> bool:
    return any(id in scene.activity.beams[lamp].lit for lamp in _lamps_on(scene, id))


def lamps_affected(scene: Scene, id: str) -> list[str]:
    """Return the lamps whose beam can change when this thing does."""
    receiver, lamps = scene.stage.receivers.get(id), _lamps_on(scene, id)
    return [id, *lamps] if receiver and receiver.beam_length else lamps


def _lamps_on(scene: Scene, id: str) -> list[str]:
    """Return the lamps whose beam passes near anywhere that this thing can be."""
    stage, beams = scene.stage, scene.activity.beams
    rune = stage.runes.get(id)
    if not beams or (rune and rune.thing.portable):
        return list(beams)
    home = stage.actors[id].home
    bounds = stage.receivers[id].bounds if id in stage.receivers else around(home.x, home.y, 0)
    area = bounds.grown(2 * stage.tuning.receiver_radius)
    near = stage.lamp_grid.overlapping(bounds)
    return [
        it.id for it in near if it.id in beams and any(map(area.overlaps, beams[it.id].stretches))
    ]


def lamps_affected_by_motion(scene: Scene, id: str) -> list[str]:
    """A receiver that neither travels nor turns affects only the beams that its solids can cut."""
    receiver, playing = scene.stage.receivers[id], scene.activity.performances[id]
    lamps = lamps_affected(scene, id)
    if not lamps or not stays_put(scene, receiver, playing):
        return lamps
    beams, sweep = scene.activity.beams, receiver.sweep
    # A lamp never stands in the way of its beam's first stretch.
    return [
        lamp
        for lamp in lamps
        if sweep and lamp in beams and any(map(sweep.overlaps, beams[lamp].stretches[lamp == id :]))
    ]


def beam_can_tell(scene: Scene, id: str) -> bool:
    """Return whether a receiver's last tick of motion changed anything that light responds to."""
    lamps = lamps_affected(scene, id)
    if not lamps:
        return False
    receiver, beams = scene.stage.receivers[id], scene.activity.beams
    before, now = body(scene, receiver, ticks_ago=1), body(scene, receiver)
    if before.angle != now.angle and direction(before.angle) != direction(now.angle):
        return True
    if before.position != now.position and (
        receiver.beam_length or before.position[:2] != now.position[:2]
    ):
        return True
    if before.position == now.position and before.boxes == now.boxes:
        return False
    heights = {beams[lamp].points[0].z for lamp in lamps if lamp in beams}
    return any(section(scene, before, it) != section(scene, now, it) for it in heights)


def follow_beams(state: State, changed: Iterable[str]) -> list[str]:
    """Trace again what these things can affect, and return the things whose light changed."""
    scene = state.scene
    beams = scene.activity.beams
    lamps = {lamp for id in changed for lamp in lamps_affected(scene, id)}
    traced = {lamp: trace(scene, scene.stage.receivers[lamp]) for lamp in lamps}
    doubtful: set[str] = set()
    for lamp, beam in traced.items():
        doubtful |= set(beam.lit if beam else ()) ^ set(beams[lamp].lit if lamp in beams else ())
    were_lit = {id: is_lit(scene, id) for id in sorted(doubtful)}
    for lamp, beam in traced.items():
        if beam:
            beams[lamp] = beam
        else:
            beams.pop(lamp, None)
    flipped = [id for id, was_lit in were_lit.items() if is_lit(scene, id) != was_lit]
    for id in flipped:
        state.emit(events.BeamLeft if were_lit[id] else events.BeamLit, id)
    return flipped
