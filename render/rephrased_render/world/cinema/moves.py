"""Where a timeline shows a part, which need not be where the part blocks."""

import math
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from rephrased_render.world.cinema.shows import Show
from rephrased_render.world.cinema.timing import EASINGS, ramp
from rephrased_render.world.options import Options
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.poses import PartStyle, PartTransform
from rephrased_sim.content.schema.timelines import Move, moves_by_part
from rephrased_sim.engine.devices.bodies import body_at_rest

_STEPS = 100_000
_LEAST_SCALE = 1
"""In thousandths. A mesh with no size has no faces to light, and one below it is inside out."""


class StagedPart(NamedTuple):
    transform: PartTransform
    first_style: PartStyle
    style: PartStyle
    fade: float
    """How far its paint has gone from the first style's."""
    orbit: float = 0
    spin: float = 0
    """Both in whole turns."""
    lift: float = 0
    tremor: float = 0

    def in_flight(self, placement: NDArray[np.float64]) -> NDArray[np.float64]:
        """Add to a placement, from the device's foot, what a move does only on its way."""
        middle = placement @ (0, 0, 0.5, 1)
        axes = _about_vertical(self.orbit + self.spin) @ placement[:, :3]
        middle = _about_vertical(self.orbit) @ middle + (self.tremor, self.tremor, self.lift)
        return np.column_stack((axes, middle - axes[:, 2] / 2))


def staged_parts(show: Show, options: Options) -> dict[int, StagedPart]:
    """Return by index the parts that any move names. The others stand as the simulation says."""
    moves = moves_by_part(show.timeline, show.part_names)
    return {index: _staged(show, index, own, options) for index, own in moves.items()}


def _staged(show: Show, index: int, moves: list[tuple[int, Move]], options: Options) -> StagedPart:
    old = show.receiver.shape.first_pose(show.playing.plan)
    new = body_at_rest(show.scene, show.receiver).pose
    transform, arrived, now = old.transforms[index], 0.0, show.now
    orbit = spin = lift = tremor = 0.0
    for start, move in moves:
        if now < start:
            break
        gone = ramp(now - start, move.length)
        share, is_new = EASINGS[move.ease](gone), move.look == "new"
        if options.reduced_motion and move.ease in ("back", "bounce"):
            share = EASINGS["smooth"](gone)
        transform = _towards(transform, (new if is_new else old).transforms[index], move, share)
        arrived += (is_new - arrived) * gone
        if gone < 1 and not options.reduced_motion:
            orbit += move.orbits * share
            spin += move.spins * share
            lift += move.arc / 1000 * math.sin(math.pi * gone)
            tremor += (
                move.tremble / 1000 * math.sin(1.3 * now + 2 * index) * math.sin(math.pi * gone)
            )
    first, last = old.styles[index], new.styles[index]
    style = first if arrived == 0 else last
    if 0 < arrived < 1:
        # A part that comes or goes is there for the whole of its move.
        mesh = first.mesh if arrived < 0.5 else last.mesh
        style = attrs.evolve(last, mesh=mesh, hidden=first.hidden and last.hidden)
    return StagedPart(transform, first, style, arrived, orbit, spin, lift, tremor)


def _towards(here: PartTransform, look: PartTransform, move: Move, share: float) -> PartTransform:
    offset, rotation = (
        Vector(*(own + more for own, more in zip(*pair, strict=True)))
        for pair in ((look.offset, move.offset), (look.rotation, move.rotation))
    )
    scale = Vector(*(own * more // 1000 for own, more in zip(look.scale, move.scale, strict=True)))
    steps = round(share * _STEPS)
    return PartTransform(
        look.part,
        here.offset.towards(offset, steps, _STEPS),
        here.rotation.towards(rotation, steps, _STEPS),
        Vector(*(max(_LEAST_SCALE, axis) for axis in here.scale.towards(scale, steps, _STEPS))),
    )


def _about_vertical(turns: float) -> NDArray[np.float64]:
    sine, cosine = math.sin(math.tau * turns), math.cos(math.tau * turns)
    return np.array(((cosine, -sine, 0), (sine, cosine, 0), (0, 0, 1)))
