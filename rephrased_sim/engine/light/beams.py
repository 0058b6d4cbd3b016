"""Keeps beams up to date. A beam is traced again only when something near it changes."""

import itertools
from collections.abc import Iterable, Iterator

from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.shapes import Body
from rephrased_sim.engine.light.rays import is_passed, optics, trace
from rephrased_sim.engine.records import Beam, Stretch
from rephrased_sim.engine.space.geometry import Rect, around, direction
from rephrased_sim.engine.state import NEVER, Activity, Scene, State

_BLOCK_SHIFT = 12  # Blocks of about four metres.
_FEW_BEAMS = 8


def is_lit(scene: Scene, id: str) -> bool:
    return id in scene.activity.lit


def follow_beams(state: State, changed: Iterable[str]) -> bool:
    """Trace again what these things can affect, and return whether any beam has changed."""
    scene, activity = state.scene, state.scene.activity
    lamps = {lamp for id in changed for lamp in lamps_affected(scene, id)}
    was_lit: dict[str, bool] = {}
    has_changed = False
    for lamp in lamps:
        old, new = activity.beams.get(lamp), trace(scene, scene.stage.lamps[lamp])
        if (old and (old.stretches, old.lit)) != (new and (new.stretches, new.lit)):
            has_changed = True
            for id in (*(old.lit if old else ()), *(new.lit if new else ())):
                was_lit.setdefault(id, id in activity.lit)
            _replace(activity, lamp, old, new)
    for id in sorted(was_lit):
        if was_lit[id] != (id in activity.lit):
            state.note("light", id)
            state.emit(events.BeamLeft if was_lit[id] else events.BeamLit, id)
    return has_changed


def can_light_tell(scene: Scene, id: str, before: Body | None) -> bool:
    """Return whether light can tell a thing from how it stood before, if that is known."""
    if before is None:
        return True
    receiver = scene.stage.receivers[id]
    return optics(receiver, before) != optics(receiver, body(scene, receiver))


def lamps_affected(scene: Scene, id: str) -> list[str]:
    """Return the lamps whose beam can change when this thing does."""
    lamps = [lamp for lamp, _ in _stretches_near(scene, id)]
    return [id, *lamps] if id in scene.stage.lamps else lamps


def next_effect_on_light(scene: Scene, id: str) -> int:
    """Return the clock at which a receiver's performance next changes what light makes of it."""
    receiver, playing = scene.stage.receivers[id], scene.activity.performances[id]
    travels, tuning = playing.track.travels, scene.stage.tuning
    rays = [
        (ray.seen_from(receiver.home), steps)
        for _, (ray, steps, source, _) in _stretches_near(scene, id)
        if source != id
        if travels or (receiver.sweep and receiver.sweep.overlaps(ray.ground(steps)))
    ]
    # A lamp or a mirror also sends a beam on, from its centre and the way that it faces.
    directs = bool(travels and (receiver.beam_length or (receiver.mirror_reach and rays)))
    if not (rays or directs):
        return NEVER
    spans = [ray.span(steps) for ray, steps in rays]

    def effects(now: Body) -> object:
        found: list[object] = [(now.position, direction(now.angle))] if directs else []
        for (ray, steps), span in zip(rays, spans, strict=True):
            found.append(ray.strikes(now.boxes_near(span), steps))
            found.append(travels and is_passed(tuning, ray, steps, now.position))
        return found

    name = (*rays, directs, tuning.receiver_radius, tuning.player_height)
    clock = playing.start + playing.track.next_change(name, effects, scene.clock - playing.start)
    return clock if clock < playing.end else NEVER  # Its end is followed in any case.


def _stretches_near(scene: Scene, id: str) -> list[tuple[str, Stretch]]:
    """Return the stretches that pass near anywhere that this thing can be, with their lamps."""
    stage, beams = scene.stage, scene.activity.beams
    if not beams:
        return []
    lamps: Iterable[str] = beams
    if id in stage.runes and stage.runes[id].thing.portable:
        return [(lamp, beams[lamp].stretches[0]) for lamp in lamps]
    home = stage.actors[id].home
    area = stage.receivers[id].bounds if id in stage.receivers else around(home.x, home.y, 0)
    if len(beams) > _FEW_BEAMS and len(beams) > _count_blocks(area):
        over = scene.activity.lamps_over
        lamps = sorted({lamp for block in _blocks(area) for lamp in over.get(block, ())})
    return [
        (lamp, stretch)
        for lamp in lamps
        for stretch in beams[lamp].stretches
        if area.overlaps(stretch.area)
    ]


def _replace(activity: Activity, lamp: str, old: Beam | None, new: Beam | None) -> None:
    lit, over = activity.lit, activity.lamps_over
    for beam, change in ((old, -1), (new, 1)):
        for id in beam.lit if beam else ():
            lit[id] = lit.get(id, 0) + change
            if not lit[id]:
                del lit[id]
    before, after = (
        {block for stretch in beam.stretches for block in _blocks(stretch.area)} if beam else set()
        for beam in (old, new)
    )
    for block in before ^ after:
        over[block] = over.get(block, frozenset()) ^ {lamp}
    if new:
        activity.beams[lamp] = new
    else:
        del activity.beams[lamp]


def _block_ranges(area: Rect) -> tuple[range, range]:
    west, south, east, north = (edge >> _BLOCK_SHIFT for edge in area)
    return range(west, east + 1), range(south, north + 1)


def _blocks(area: Rect) -> Iterator[tuple[int, int]]:
    return itertools.product(*_block_ranges(area))


def _count_blocks(area: Rect) -> int:
    columns, rows = _block_ranges(area)
    return len(columns) * len(rows)
