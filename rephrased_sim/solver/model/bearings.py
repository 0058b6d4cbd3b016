"""What can bear on what in a level. The less a result depends on, the more situations share it."""

from collections import Counter
from collections.abc import Hashable, Iterable

from rephrased_sim.basics.problems import fold
from rephrased_sim.content.schema.things import ConditionalThing
from rephrased_sim.engine.devices.bodies import body_at
from rephrased_sim.engine.light.beams import lamps_affected
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Receiver
from rephrased_sim.solver.model.stances import Stance


class Bearings:
    def __init__(self, scene: Scene) -> None:
        stage, level = scene.stage, scene.stage.level
        things = (*level.things, *stage.placed)
        conditions = [it.when for it in things if isinstance(it, ConditionalThing)]
        conditions += (level.goal, *(it.when for it in level.flags))
        self.queries = {fold(part.query) for it in conditions if it for part in it.comparisons}
        """All that the level's conditions read."""
        subjects = {it.partition(".")[0] for it in self.queries}
        self.read = {id for id in stage.actors if fold(id) in subjects}
        self.reads_beams = any(it.endswith(".lit") for it in self.queries)
        self.reads_position = bool(self.queries & {"player.x", "player.y", "player.z"})
        self.reads_luggage = "player.carrying" in self.queries or any(
            it.thing.portable for it in stage.runes.values() if it.id in self.read
        )
        self.reads_words = has_board(scene) or any(it.endswith(".learned") for it in self.queries)

        receivers = list(stage.receivers.values())
        self._watched = [
            number for number, it in enumerate(receivers) if it.mirror_reach or it.id in self.read
        ]
        sleepy = {it.noun.name for it in receivers if it.thing.when}
        counts = Counter(it.noun.name for it in receivers)
        self._chained = {
            it.id for it in receivers if it.noun.name in sleepy and counts[it.noun.name] > 1
        }
        self._stirring = self._chained | {it.id for it in receivers if _can_shift(it)}

    def surroundings(
        self, scene: Scene, stances: tuple[Stance, ...], changing: Iterable[Receiver]
    ) -> Hashable:
        """Return all that conditions can read, if they can notice these receivers in passing."""
        is_noticed = any(
            it.id in self.read
            or it.id in self._chained
            or (self.reads_beams and lamps_affected(scene, it.id))
            for it in changing
            if it.id in self._stirring
        )
        return self.all_read(scene, stances) if is_noticed else None

    def all_read(self, scene: Scene, stances: tuple[Stance, ...]) -> Hashable:
        beams = frozenset(it.points for it in scene.activity.beams.values())
        return beams, *(stances[number] for number in self._watched)


def _can_shift(receiver: Receiver) -> bool:
    bodies = (body_at(receiver, ReceiverState(it), None, 0) for it in receiver.noun.statuses)
    return (
        bool(receiver.noun.temporary_rules) or len({(it.position, it.boxes) for it in bodies}) > 1
    )
