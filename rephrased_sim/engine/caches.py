"""What has been worked out from a stage. It is kept beside the stage, and is no part of the state.

Each entry follows from its key alone, so snapshots and threads can share them, and any can be lost.
"""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from rephrased_sim.basics.tables import Memo
from rephrased_sim.engine.space.cells import Cell, Surveyor
from rephrased_sim.engine.space.plots import Plots

if TYPE_CHECKING:
    from rephrased_sim.engine.devices.shapes import Body, Track, TrackPlan
    from rephrased_sim.engine.records import ReceiverState
    from rephrased_sim.engine.stage import Stage
    from rephrased_sim.engine.things.receiver import Receiver


class Caches:
    def __init__(self, stage: Stage) -> None:
        surveyor = Surveyor(stage)
        self.cells: Memo[tuple[int, int], Cell] = Memo(surveyor.survey)
        self.plots = Plots(surveyor)
        self.bodies: Memo[tuple[Receiver, ReceiverState | None], Body] = Memo(_body_at_rest)
        self.tracks: Memo[tuple[Receiver, TrackPlan], Track] = Memo(_placed_track, 20_000)
        self.digest: str | None = None


_CACHES: weakref.WeakKeyDictionary[Stage, Caches] = weakref.WeakKeyDictionary()


def caches_of(stage: Stage) -> Caches:
    """They last as long as the stage does, so they must not refer to it."""
    caches = _CACHES.get(stage)
    if caches is None:
        caches = _CACHES[stage] = Caches(stage)
    return caches


def _body_at_rest(key: tuple[Receiver, ReceiverState | None]) -> Body:
    receiver, saved = key
    # An old save may hold a status that this id can no longer have.
    state = saved if saved and saved.status in receiver.noun.statuses else receiver.initial
    return receiver.shape.bodies[state].moved(receiver.home)


def _placed_track(key: tuple[Receiver, TrackPlan]) -> Track:
    receiver, plan = key
    return receiver.shape.tracks[plan].moved(receiver.home)
