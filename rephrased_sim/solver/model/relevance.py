"""What can bear on winning a level. The search leaves the rest out."""

from collections.abc import Iterator

from rephrased_sim.basics.tables import Memo
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.dependencies import SOLVED, Aspect, Fact, Watch
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.reactions.binding import WorldReaction, reactions_on
from rephrased_sim.engine.space.geometry import Rect
from rephrased_sim.engine.space.movement import longest_step
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.solver.bounds.courses import Course, course_of

# What follows from how the receivers stand, whoever stands where and whatever came before.
_PLAIN_ASPECTS: tuple[Aspect, ...] = (
    "status",
    "busy",
    "place",
    "light",
    "awake",
    "solved",
    "level",
    "palace",
)


class Relevance:
    def __init__(self, state: State) -> None:
        self._state, self._stage = state, state.scene.stage
        stage, graph = self._stage, self._stage.dependencies
        learned = {word for word in stage.content.words if recall(state, word).learned}
        self.words = {rune.thing.word for rune in stage.runes.values()} | (
            learned.union(stage.level.offered) if has_board(state.scene) else set()
        )
        """All that could ever be said here."""
        self.courses = {receiver: self._course(receiver) for receiver in stage.receivers.values()}
        changing = [
            receiver
            for receiver, course in self.courses.items()
            if course.plans or course.rests[1:]
        ]

        self._behind: Memo[str, set[Fact]] = Memo(lambda id: graph.behind([("awake", id)]))
        self._verbs_ahead = Memo(self._find_verbs_ahead)
        needed: list[Fact] = [SOLVED]
        needed += (("awake", id) for id in (*(one.id for one in stage.trigger_grid), *stage.runes))
        self.facts: set[Fact] = set()
        self.receivers: list[Receiver] = []
        self.reactions: dict[str, WorldReaction] = {}
        while self.facts != (facts := graph.behind(needed)):
            self.facts, self.aspects = facts, {aspect for aspect, _ in facts}
            self.plates = [
                plate for plate in stage.plates.values() if ("pressed", plate.id) in facts
            ]
            self.receivers = [receiver for receiver in changing if self._matters(receiver, learned)]
            for receiver in self.receivers:
                self.reactions |= {one.key: one for one in reactions_on(stage, receiver)}
            needed += (("awake", receiver.id) for receiver in self.receivers)
            for reaction in self.reactions.values():
                needed.append(reaction.fact)
                if (
                    reaction.owner and not reaction.target
                ):  # Who is in range depends on where it is.
                    needed.append(("place", reaction.owner.id))
        self.bystanders = [receiver for receiver in changing if receiver not in self.receivers]
        self.watches: list[Watch] = [
            watch for watch in graph.watches if watch.decides in self.facts
        ]
        self.comparisons = [part for watch in self.watches for part in watch.condition.comparisons]
        self.read_runes = [
            rune
            for rune in stage.runes.values()
            if rune.thing.portable and self.is_read(rune.id, "place", "light")
        ]
        self.is_delicate = bool(
            self.aspects.difference(_PLAIN_ASPECTS) or self.read_runes or self._has_ring()
        )
        """Whether conditions read more than receivers. Then only play tells what a move does."""

    def is_read(self, subject: str, *aspects: Aspect) -> bool:
        return any((aspect, subject) in self.facts for aspect in aspects)

    def is_noticed(self, receiver: Receiver) -> bool:
        """Return whether a condition can tell how it stands, directly or by a beam or a plate."""
        return (
            self.is_read(receiver.id, "status", "busy", "place", "light")
            or self.casts_light(receiver)
            or any(receiver.sweep and receiver.sweep.overlaps(plate.area) for plate in self.plates)
        )

    def can_wake(self, one: Receiver, other: Receiver) -> bool:
        """Return whether what one does can change whether another is awake."""
        facts = self._behind[other.id]
        return bool(self.reactions) or any(
            subject == one.id or aspect in ("light", "pressed") for aspect, subject in facts
        )

    def casts_light(self, receiver: Receiver) -> bool:
        """Return whether it can give, turn or cut a beam that a condition may read."""
        return "light" in self.aspects and any(
            lamp.bounds.grown(lamp.beam_length).overlaps(receiver.bounds)
            for lamp in self._stage.lamps.values()
        )

    def can_move(self, receiver: Receiver) -> bool:
        return self.courses[receiver].moves

    def can_yet_act(self, reaction: WorldReaction, target: Receiver, status: str) -> bool:
        """Return whether a target with this status can ever again accept a reaction."""
        return reaction.verb in self._verbs_ahead[target, status]

    def _find_verbs_ahead(self, start: tuple[Receiver, str]) -> set[str]:
        rules, statuses = self._rules(start[0]), [start[1]]
        for status in statuses:
            statuses += {rule.to for rule in rules if rule.from_ == status} - {*statuses}
        return {rule.verb for rule in rules if rule.from_ in statuses}

    def _rules(self, receiver: Receiver) -> list[AnyRule]:
        thing, noun = receiver.thing, receiver.noun
        can_hear = thing.enabled and thing.collision and noun.name in self.words
        verbs = {reaction.verb for reaction in reactions_on(self._stage, receiver) if thing.enabled}
        verbs |= self.words if can_hear else set()
        return [rule for rule in noun.all_rules if rule.verb in verbs]

    def _course(self, receiver: Receiver) -> Course:
        first = receiver_state(self._state.scene, receiver)
        return course_of(self._stage.content, receiver, first, self._rules(receiver))

    def _matters(self, receiver: Receiver, learned: set[str]) -> bool:
        words = {receiver.noun.name, *(rule.verb for rule in receiver.noun.all_rules)} & self.words
        can_teach = has_board(self._state.scene) and not words <= learned
        return (
            can_teach
            or "clips" in self.aspects
            or any(self.is_read(word, "learned") for word in words)
            or self.is_noticed(receiver)
            or bool(receiver.mirror_reach)
            or receiver.id in self._stage.runes
            or (self.can_move(receiver) and not self._stands_apart(receiver))
        )

    def _stands_apart(self, solid: Receiver) -> bool:
        """Return whether level floor leads all round it, and nothing is on or over it."""
        stage, tuning = self._stage, self._stage.tuning
        if solid.sweep is None or "player.z" in self.aspects:
            return solid.sweep is None
        area = solid.sweep.grown(tuning.player_radius + 1)
        plots = self._state.scene.caches.plots.overlapping(area.grown(tuning.player_radius))
        floors = {plot.floor for plot in plots}
        covered = sum(_size(plot.area.shared_with(area)) for plot in plots)
        if len(floors) > 1 or None in floors or covered < _size(area):
            return False
        if any(wall.overlaps(area) for plot in plots for wall, _ in plot.walls):
            return False
        others = stage.receiver_grid.overlapping(
            area.grown(tuning.player_radius + longest_step(tuning))
        )
        if any(
            other is not solid
            and other.sweep
            and other.sweep.grown(tuning.player_radius).overlaps(area)
            for other in others
        ):
            return False
        return not any(self._needs(area, floors.pop() or 0))

    def _needs(self, area: Rect, floor: int) -> Iterator[bool]:
        for actor in (actor for actor in self._stage.actors.values() if not actor.only_tells):
            yield actor.home.z > floor or (actor.reach is not None and area.holds(*actor.home[:2]))
        yield from (area.overlaps(plate.area) for plate in self.plates)

    def _has_ring(self) -> bool:
        readers = self._stage.dependencies.readers
        return any(
            reader.rank <= watch.rank
            for watch in self.watches
            for reader in readers.get(watch.decides, ())
        )


def _size(area: Rect | None) -> int:
    return (area.east - area.west + 1) * (area.north - area.south + 1) if area else 0
