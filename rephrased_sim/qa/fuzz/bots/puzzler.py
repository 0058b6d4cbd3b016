"""A bot with a purpose. It reads the matrix, and goes where a sentence will matter most."""

from collections.abc import Callable

from rephrased_sim.basics.units import TICKS_PER_SECOND, Vector
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.qa.fuzz.bots.masher import mash
from rephrased_sim.qa.fuzz.bots.walker import Walker
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.trial import Trial


class Puzzler:
    def __init__(self, dice: Dice, trial: Trial, cheats: bool) -> None:
        """One that cheats uses set-up commands, to get to what honest play seldom does."""
        self.dice, self.trial, self.cheats = dice, trial, cheats
        self.attempt, self.walker = trial.attempt, Walker(dice, trial, cheats)
        errands: list[tuple[Callable[[], None], int]] = [
            (self._command, 4),
            (self._ride, 3),
            (self._stand_in_the_way, 3),
            (self._babble, 1),
            (self._carry, 3),
            (self._visit, 3),
            (self._step_on_a_plate, 4),
            (self._go_back, 1),
            (self._visit_palace, 1),
        ]
        # Each run has its own tastes: a bug can need one thing often, or another not at all.
        self._errands = [(errand, weight * dice.pick((0, 1, 1, 3))) for errand, weight in errands]
        self._errands.append((self._command, 1))

    @property
    def scene(self) -> Scene:
        return self.trial.session.scene

    def run_errand(self) -> None:
        if self.trial.session.state.parked:
            self.attempt("palace leave")
        self.dice.weighted(self._errands)()

    def _command(self) -> None:
        if target := self._receiver(lambda _: True):
            self._speak_to(target)

    def _ride(self) -> None:
        target = self._receiver(
            lambda receiver: any(box.walkable for box in body(self.scene, receiver).boxes)
        )
        if target:
            box = self.dice.pick([box for box in body(self.scene, target).boxes if box.walkable])
            self.walker.go(self._within(box.west, box.east), self._within(box.south, box.north))
            self._speak_to(target, stays=True)

    def _stand_in_the_way(self) -> None:
        """Under a door or on a stone's path, where the next motion closes on the player."""
        if target := self._receiver(lambda receiver: receiver.sweep is not None):
            # The first sentence may only open it, or take it away.
            for _ in range(2):
                step = self.dice.pick(target.shape.path)
                x, y = target.home.x + step.x, target.home.y + step.y
                self.walker.go(self._within(x - 300, x + 300), self._within(y - 300, y + 300))
                self._speak_to(target, stays=True)

    def _babble(self) -> None:
        content = self.trial.referee.content
        for _ in range(self.dice.between(1, 4)):
            word = self.dice.pick(list(content.words))
            self._give(word, self.scene.player.position, stays=False)
            if self.dice.one_in(3):
                self.attempt(f"toggle {self.dice.pick(list(content.board.bits))}")

    def _carry(self) -> None:
        portable = [id for id, rune in self.scene.stage.runes.items() if rune.thing.portable]
        if (
            portable
            and not self.scene.puzzle.carrying
            and self.walker.reach(self.dice.pick(portable))
        ):
            self.attempt("pickup")
        if self.scene.puzzle.carrying:
            ways = self._visit, self._go_onto_a_plate, self._ride, self._stand_in_the_way
            self.dice.pick(ways)()
            self.attempt("drop")

    def _step_on_a_plate(self) -> None:
        """Then break in on whatever has begun to count."""
        if self.scene.stage.plates:
            self._go_onto_a_plate()
            self._wait(2 * TICKS_PER_SECOND)
            breaks = self._go_back, self._visit_palace, self._stand_in_the_way, self._command
            self.dice.pick((*breaks, self._carry, self._go_onto_a_plate))()

    def _go_onto_a_plate(self) -> None:
        if plates := list(self.scene.stage.plates.values()):
            west, south, east, north = self.dice.pick(plates).area
            self.walker.go(self._within(west, east), self._within(south, north))
        else:
            self._visit()

    def _visit(self) -> None:
        if actors := list(self.scene.stage.actors.values()):
            actor = self.dice.pick(actors)
            if self.dice.one_in(3):
                self.walker.go(actor.home.x, actor.home.y)
            else:
                self.walker.visit(actor)

    def _go_back(self) -> None:
        self.attempt(
            self.dice.pick(("save", "save", "reset", "unsay", "unsay", "restart", "replay"))
        )

    def _visit_palace(self) -> None:
        knowledge = self.trial.session.state.knowledge
        filmed = [word for word, memory in knowledge.items() if memory.clips]
        self.attempt("palace enter")
        if filmed and self.attempt(f"palace focus {self.dice.pick(sorted(filmed))}"):
            self._wait(6 * TICKS_PER_SECOND)
        self.attempt(self.dice.pick(("palace leave", "palace back", "save", "restart", "reset")))

    def _speak_to(self, target: Receiver, stays: bool = False) -> None:
        """Say what has a rule, then often break in on the performance that it starts."""
        dice = self.dice
        rules = self._rules(target)
        if not rules:
            return
        moving = [rule for rule in rules if not rule.stops_motion]
        self._say(dice.pick(moving if moving and not dice.one_in(8) else rules).verb, target, stays)
        if dice.one_in(3):
            self.attempt("settle")
            return
        self._wait(TICKS_PER_SECOND)
        match dice.between(0, 7):
            case 0 | 1 | 2:
                stopping = [rule for rule in target.noun.all_rules if rule.stops_motion]
                self._say(dice.pick(stopping or rules).verb, target, stays)
            case 3:
                self._say(dice.pick(rules).verb, target, stays)
            case 4:
                self._go_back()
            case 5:
                mash(dice, self.trial)
            case 6 if self.cheats and dice.one_in(3):
                self.attempt(f"set {target.id}.status {dice.pick(target.noun.statuses)}")

    def _say(self, verb: str, target: Receiver, stays: bool) -> None:
        if self.scene.stage.receivers.get(target.id) is not target:
            return  # The player has left the level.
        near = target.position(self.scene)
        if pending := self.scene.activity.pending:
            # Any second word clears the pair.
            self._give(pending.word, near, stays)
        words = [verb, str(target.noun.name)]
        for word in reversed(words) if self.dice.one_in(4) else words:
            self._give(word, near, stays)

    def _give(self, word: str, near: Vector, stays: bool) -> None:
        """Give a word from the rune nearest to a place or to the player, or else from the board."""
        scene = self.scene
        if self.dice.one_in(3) or scene.stage.content.words[word].type == "verb":
            near = scene.player.position
        runes = [
            (distance_squared(rune.position(scene), near), id)
            for id, rune in scene.stage.runes.items()
            if rune.thing.word == word and id not in scene.activity.asleep
        ]
        can_draw = scene.stage.level.board and (self.cheats or self._knows(word))
        is_by_rune = runes and (not can_draw or (not stays and self.dice.one_in(2)))
        if is_by_rune and self.walker.reach(min(runes)[1]):
            self.attempt("interact")
        elif can_draw:
            if not self._knows(word):
                self.attempt(f"learn {word}")
            self.attempt(f"draw {word}")

    def _receiver(self, suits: Callable[[Receiver], bool]) -> Receiver | None:
        """Choose one that a sentence can change: the nearer of two, since an orb is small."""
        scene, here = self.scene, self.scene.player.position
        choices = [
            receiver
            for receiver in scene.stage.receivers.values()
            if self._rules(receiver) and suits(receiver)
        ]
        pair = [self.dice.pick(choices) for _ in range(2) if choices]
        return min(
            pair,
            key=lambda receiver: distance_squared(receiver.position(scene), here),
            default=None,
        )

    def _rules(self, receiver: Receiver) -> list[AnyRule]:
        status = self.scene.puzzle.receivers.get(receiver.id, receiver.initial).status
        return [rule for rule in receiver.noun.all_rules if rule.from_ == status]

    def _knows(self, word: str) -> bool:
        return recall(self.trial.session.state, word).learned

    def _within(self, low: int, high: int) -> int:
        """Edges are where things go wrong, and round numbers are what people can read."""
        return self.dice.pick((low, high, *[round(self.dice.between(low, high), -2)] * 4))

    def _wait(self, most_ticks: int) -> None:
        self.attempt(f"wait {self.dice.between(1, most_ticks)}t")
