"""Which receivers an orb would touch, from a rune or from each spot of a region."""

import itertools
from collections.abc import Sequence

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.devices.bodies import body, rune_position
from rephrased_sim.engine.light.mirrors import Pane, pane
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Receiver, WorldRune
from rephrased_sim.solver.model.spots import Area, Ball, Spots, split

Part = tuple[Area, list[Receiver]]
"""Spots, and the receivers that an orb from any of them touches."""


class Reach:
    def __init__(self, spots: Spots, region: Area) -> None:
        self._spots = spots
        self._region = region

    def parts(self, scene: Scene, area: Area, receivers: list[Receiver], reach: int) -> list[Part]:
        """Divide an area by what an orb from each spot touches, and in which order."""
        spots, parts = self._spots, []
        origins = [self._origins(scene, it, reach) for it in receivers]
        for part in split(area, origins):
            touched = [it for it, cut in zip(receivers, origins, strict=True) if cut & part]
            pairs = (it for it in itertools.combinations(touched, 2) if are_chained(it))
            sides = [spots.nearer(*(body(scene, it).position for it in pair)) for pair in pairs]
            for piece in split(part, sides) if touched else ():
                parts.append((piece, _in_order(scene, touched, spots.first(piece))))
        return parts

    def is_extended(
        self, scene: Scene, glass: Pane, receiver: Receiver, runes: list[WorldRune]
    ) -> bool:
        """Return whether a mirror alone can bring an orb to a receiver, anywhere on its path."""
        reaches = [it.command for it in runes if it.thing.portable]
        reaches += [scene.stage.tuning.drawn_range] if has_board(scene) else []
        for along in receiver.shape.path:
            at = Vector(*map(sum, zip(receiver.home, along, strict=True)))
            for rune in runes:
                centre, ball = rune_position(scene, rune), Ball(at, rune.command + receiver.radius)
                is_reflected = glass.faces(centre) and ball.holds(glass.image(centre))
                if is_reflected and not ball.holds(centre):
                    return True
            if any(self._by_mirror(glass, Ball(at, it + receiver.radius)) for it in reaches):
                return True
        return False

    def _origins(self, scene: Scene, receiver: Receiver, reach: int) -> Area:
        """Return the spots from which an orb, or its mirror image, touches a receiver."""
        ball = Ball(body(scene, receiver).position, reach + receiver.radius)
        area = self._spots.within(ball)
        for glass in working_panes(scene):
            area |= self._by_mirror(glass, ball)
        return area

    def _by_mirror(self, glass: Pane, ball: Ball) -> Area:
        """An image of an orb reaches a receiver where the orb would reach an image of that."""
        near = self._spots.within(Ball(glass.image(ball.centre), ball.radius))
        among = near & self._region & ~self._spots.within(ball)
        return self._spots.where(glass, among, glass.faces)


def touched_from(scene: Scene, at: Vector, receivers: list[Receiver], reach: int) -> list[Receiver]:
    centres = (at, *(it.image(at) for it in working_panes(scene) if it.faces(at)))
    balls = ((it, Ball(body(scene, it).position, reach + it.radius)) for it in receivers)
    return _in_order(scene, [it for it, ball in balls if any(map(ball.holds, centres))], at)


def working_panes(scene: Scene) -> list[Pane]:
    mirrors = (it for it in scene.stage.receivers.values() if it.mirror_reach)
    return [glass for it in mirrors if (glass := pane(scene, it))]


def are_chained(receivers: Sequence[Receiver]) -> bool:
    """Return whether the first that an orb reaches might wake another, or put it to sleep."""
    return len(receivers) > 1 and any(it.thing.when for it in receivers)


def _in_order(scene: Scene, touched: list[Receiver], centre: Vector) -> list[Receiver]:
    if not are_chained(touched):
        return touched
    return sorted(touched, key=lambda it: distance_squared(body(scene, it).position, centre))
