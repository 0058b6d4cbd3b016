"""What a bot may do next. It knows the room and the matrix, as a player who has looked does."""

import math
from collections.abc import Callable, Iterable

from rephrased_sim.basics.units import TICKS_PER_SECOND, TILE_MM, Vector, share
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import Rune
from rephrased_sim.content.schema.words import Word
from rephrased_sim.engine.space.geometry import DIRECTIONS, Rect, distance_squared
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.bots.feet import Feet
from rephrased_sim.qa.fuzz.duel.player import Player

Errand = Callable[[], object]


def words_in(level: Level) -> list[str]:
    return list(dict.fromkeys((*level.known, *level.offered, *(rune.word for rune in level.runes))))


class Errands:
    def __init__(self, dice: Dice, player: Player, queries: Iterable[str]) -> None:
        """`queries` are those that matter here. What can change them is done more often."""
        self.dice, self.player, self.feet = dice, player, Feet(dice, player)
        level, content = player.level, player.content
        self.nouns: dict[str, Word] = {
            thing.id: content.words[thing.noun] for thing in level.objects
        } | {
            rune.id: content.words[rune.noun or content.tuning.rune_noun]
            for rune in level.runes
            if rune.origin == "environmental"
        }
        """Of the receivers, by their ids."""
        self.words = words_in(level)
        self.portable = [rune.id for rune in level.runes if rune.portable]
        self.plates = [plate.area for plate in player.session.scene.stage.plates.values()]
        self._sentences_left = 0
        """How many more are worth saying."""
        self._tuning, read = content.tuning, " ".join(queries)

        def weight(usual: int, *topics: str) -> int:
            return usual + 8 * any(topic in read for topic in topics)

        # Each with its weight at rest, and while the world goes on by itself.
        self._errands: list[tuple[Errand, int, int]] = [
            (self._speak, 30, 10),
            (self._make_for_the_end, 5, 10),
            (self._charge, 2, 10),
            (self._step_aboard, 3, 8),
            (self._squeeze_by, 6, 3),
            (self._wander, weight(2, "player."), 2),
            (self._visit, weight(2, "candidate", "checkpoint", "player."), 2),
            (self._carry, 10 if self.portable else 0, 2 if self.portable else 0),
            (self._step_on_a_plate, 14 * bool(self.plates), 4 * bool(self.plates)),
            (self._skirt_a_plate, 4 * bool(self.plates), 2 * bool(self.plates)),
            (self._take_a_word, weight(2, "pending", "board.match"), 1),
            (self._wait, 0, 6),
            (self._settle, 0, 12),
            (self._play_with_board, weight(0, "board."), weight(0, "board.")),
            (self._visit_palace, weight(0, "palace."), weight(0, "palace.")),
            (self._go_back, 1, 1),
        ]

    @property
    def is_in_motion(self) -> bool:
        activity = self.player.session.scene.activity
        return bool(activity.orb or activity.performances or activity.ready)

    def run_one(self, sentences_left: int) -> None:
        self._sentences_left = sentences_left
        if self.player.get("palace.open"):
            self.player.do("palace leave")
        is_in_motion = self.is_in_motion
        self.dice.weighted(
            (errand, in_motion if is_in_motion else at_rest)
            for errand, at_rest, in_motion in self._errands
            if sentences_left or errand != self._speak
        )()

    def _speak(self) -> None:
        """Say a sentence, mostly one with a rule. Often go on to ride its motion, or stop it."""
        if not (sentence := self._choose_sentence()) or not self._say(*sentence):
            return
        _, noun, target = sentence
        rules = self.nouns[target].all_rules
        stoppers = [rule.verb for rule in rules if rule.stops_motion and self._has(rule.verb)]
        match self.dice.between(0, 5):
            case 0 | 1 if self._step_aboard(target):
                self._ride_on()
            case 2 if stoppers and self._sentences_left > 1:
                self._say(self.dice.pick(stoppers), noun, target)

    def _say(self, verb: str, noun: str, target: str) -> bool:
        dice, get = self.dice, self.player.get
        # Mostly it ends with the word that can be given nearer to the target.
        first, second = dice.shuffled((verb, noun))
        if self._distance(first, target) < self._distance(second, target) and not dice.one_in(3):
            first, second = second, first
        if get("pending") == second:
            first, second = second, first
        elif get("pending") not in (None, first):
            self._give(str(get("pending")))  # The same word again cancels it.
        is_hurried = self.is_in_motion
        if get("pending") != first and not self._give(first):
            return False
        if is_hurried and not dice.one_in(4):
            self._wait()
            return self._give(second)
        return self._give(second, target)

    def _choose_sentence(self) -> tuple[str, str, str] | None:
        dice, get = self.dice, self.player.get
        words = [word for word in self.words if self._has(word)]
        # To stop what is not moving seldom helps, and to stop what is often does.
        is_in_motion = self.is_in_motion
        sentences = [
            (
                (str(rule.verb), str(noun.name), id),
                4 if rule.stops_motion == is_in_motion else 1,
            )
            for id, noun in self.nouns.items()
            if noun.name in words
            for rule in noun.all_rules
            if rule.verb in words and rule.from_ == get(f"{id}.status")
        ]
        if sentences and not dice.one_in(10):
            return dice.weighted(sentences)
        # One with no rule now may have one by the time that its orb arrives, and uses its words.
        types = self.player.content.words
        verbs = [word for word in words if types[word].type == "verb"]
        nouns = [word for word in words if word not in verbs]
        if verbs and nouns and self.nouns:
            return dice.pick(verbs), dice.pick(nouns), dice.pick(list(self.nouns))
        return None

    def _give(self, word: str, target: str | None = None) -> bool:
        """With a target, this word ends a sentence, so where the bot stands for it matters."""
        player, runes = self.player, self._runes(word)
        # Against the clock, a rune is mostly the quicker.
        if self._can_draw(word) and (not runes or self.dice.one_in(5 if self.is_in_motion else 2)):
            if target:
                self._take_a_stand(target)
            is_drawn = self.dice.one_in(3) or not player.get(f"{word}.learned")
            return player.do(f"{'draw' if is_drawn else 'recall'} {word}")
        if not runes:
            return False
        rune = self.dice.pick(runes)
        if player.get("candidate") != rune.id and not self._reach(rune):
            return False
        if target and not self.dice.one_in(3):
            self._edge_away(rune, self.dice.pick((player.position(target), self._place())))
        if player.get("board.open"):
            player.do("board close")
        return player.get("candidate") == rune.id and player.do("interact")

    def _distance(self, word: str, target: str) -> int:
        """Return its square, from where the word can be given."""
        place = self.player.position(target)
        runes = () if self._can_draw(word) else self._runes(word)
        places = (self.player.position(rune.id) for rune in runes)
        return min((distance_squared(place, other) for other in places), default=0)

    def _has(self, word: str) -> bool:
        return word in self.words and bool(self._can_draw(word) or self._runes(word))

    def _can_draw(self, word: str) -> bool:
        level = self.player.level
        return level.board and (word in level.offered or bool(self.player.get(f"{word}.learned")))

    def _runes(self, word: str) -> list[Rune]:
        get = self.player.get
        return [
            rune
            for rune in self.player.level.runes
            if rune.word == word and get(f"{rune.id}.awake") and rune.id != get("player.carrying")
        ]

    def _reach(self, rune: Rune) -> bool:
        place = self.player.position(rune.id)
        if not self.feet.follow_path(f"reach {rune.id}", place):
            self._draw_near(place)
        return self.player.get("candidate") == rune.id

    def _edge_away(self, rune: Rune, place: Vector) -> None:
        """Get as near to a place as the rune's range allows, for a head start."""
        centre = self.player.position(rune.id)
        reach = (rune.interaction or self._tuning.interaction_range) - 2
        east, north = place.x - centre.x, place.y - centre.y
        length = max(math.isqrt(east**2 + north**2), reach, 1)
        self.feet.steer(
            centre.x + share(east, reach, length), centre.y + share(north, reach, length)
        )

    def _take_a_stand(self, target: str) -> None:
        match self.dice.between(0, 6):
            case 0 | 1:
                self._draw_near(self.player.position(target))
            case 2 | 3:
                self._step_aboard(self.dice.pick((target, None)))
            case 4:
                self.feet.go(*self._place()[:2])

    def _draw_near(self, place: Vector) -> None:
        """Line up with it and go on until something is in the way, which is often the nearest."""
        here = self.player.position()
        is_east_or_west = abs(place.x - here.x) > abs(place.y - here.y)
        self.feet.steer(*((here.x, place.y) if is_east_or_west else (place.x, here.y)))
        self.feet.steer(place.x, place.y)

    def _make_for_the_end(self) -> None:
        if not self.player.level.exits:
            self._visit()
            return
        exit = self.dice.pick(self.player.level.exits)
        place = self.player.position(exit.id)
        if self.feet.follow_path(f"walk {exit.id}", place):
            self.feet.steer(*self._near(place, exit.radius or self._tuning.trigger_radius))
        else:
            self._draw_near(place)

    def _charge(self) -> None:
        self.feet.lean_towards(self._end(), self.dice.between(1, 8) * TICKS_PER_SECOND // 2)

    def _step_aboard(self, id: str | None = None) -> bool:
        """Get on that receiver, or on any that is about level."""
        here, step = self.player.position(), self._tuning.step_height
        boxes = self.feet.boxes(id)
        decks = [box for box in boxes if box.walkable and (id or abs(box.top - here.z) <= step)]
        if decks:
            west, south, east, north, *_ = self.dice.pick(decks)
            x, y = self._within(west, east), self._within(south, north)
            if self.dice.one_in(3):
                self._draw_near(Vector(x, y))
            else:
                self.feet.go(x, y)
        return bool(decks)

    def _ride_on(self) -> None:
        """Once it has set off, lean towards the end, or leave the next errand to do better."""
        if self.dice.one_in(2):
            self.player.do(f"wait {self._tuning.orb_duration}t")
            self._charge()

    def _squeeze_by(self) -> None:
        """Line up to touch a box's side or tread on its very edge, and go straight past it."""
        if boxes := self.feet.boxes():
            box = self.dice.pick(boxes)
            treads = box.walkable and self.dice.one_in(4)
            self._go_past(Rect(*box[:4]), 0 if treads else self._tuning.player_radius)

    def _skirt_a_plate(self) -> None:
        self._go_past(self.dice.pick(self.plates), 1)

    def _go_past(self, box: Rect, margin: int) -> None:
        dice, here, end = self.dice, self.player.position(), self._end()
        # It is reckoned as going east or west, and turned back at the end.
        turn = -1 if (abs(end.y - here.y) > abs(end.x - here.x)) != dice.one_in(6) else 1
        (west, south), (east, north) = box[0:2][::turn], box[2:4][::turn]
        lane = dice.pick((south - margin, north + margin))
        along = here[:2][::turn][0]
        before, beyond = west - TILE_MM, east + TILE_MM
        if along > (west + east) // 2:
            before, beyond = beyond, before
        first = dice.pick((before, along))
        if self.feet.go(*(first, lane)[::turn]):
            self.feet.steer(*(beyond, lane)[::turn])

    def _step_on_a_plate(self) -> None:
        """Stay for a moment or a while, and then often run from its nearest edge for the end."""
        dice = self.dice
        self._go_onto(dice.pick(self.plates))
        stays: list[Errand] = [
            self._wait,
            self._wait,
            self._settle,
            lambda: self.player.do("wait 2t"),
        ]
        runs: list[Errand] = [self._make_for_the_end, self._charge, self._step_aboard, self._wait]
        dice.pick(stays)()
        dice.pick(runs)()

    def _go_onto(self, plate: Rect) -> None:
        anywhere = self._within(plate.west, plate.east), self._within(plate.south, plate.north)
        self.feet.go(*self.dice.pick((anywhere, plate.nearest(*self._end()[:2]))))

    def _wander(self) -> None:
        dice = self.dice
        for _ in range(dice.between(1, 3)):
            anywhere = dice.between(-1000, 1000), dice.between(-1000, 1000)
            east, north = dice.pick((anywhere, dice.pick(DIRECTIONS)))
            self.feet.lean(east * 1000, north * 1000, dice.between(1, 2 * TICKS_PER_SECOND))

    def _visit(self) -> None:
        self.feet.go(*self._place()[:2])

    def _carry(self) -> None:
        """Take a rune to a thing or onto a plate, and mostly put it down there."""
        dice, player = self.dice, self.player
        if player.get("player.carrying") is None:
            rune = dice.pick([rune for rune in player.level.runes if rune.portable])
            if not (self._reach(rune) and player.do("pickup")) or dice.one_in(5):
                return
        place = self._place()
        if self.plates and not dice.one_in(3):
            self._go_onto(dice.pick(self.plates))
        elif dice.one_in(2):
            self._draw_near(place)
        else:
            self.feet.go(*self._near(place, TILE_MM))
        player.do("drop")
        if player.get("player.carrying"):
            # A device can come there, so back off.
            self.feet.go(*self._near(player.position(), TILE_MM))
            player.do("drop")

    def _take_a_word(self) -> None:
        if self.words and self.player.get("pending") is None:
            self._give(self.dice.pick(self.words))

    def _wait(self) -> None:
        most = self.dice.pick((1, 2, 2, 4, 8)) * TICKS_PER_SECOND // 2
        self.player.do(f"wait {self.dice.between(1, most)}t")

    def _settle(self) -> None:
        self.player.do("settle")

    def _play_with_board(self) -> None:
        dice, strokes = self.dice, list(self.player.content.board.bits)
        self.player.do("board open")
        for _ in range(dice.between(0, 6)):
            button = dice.pick(("up", "down", "left", "right", "toggle", "clear"))
            self.player.do(f"board {button}" if dice.one_in(4) else f"toggle {dice.pick(strokes)}")

    def _visit_palace(self) -> None:
        self.player.do("palace enter")
        if self.words:
            self.player.do(f"palace focus {self.dice.pick(self.words)}")

    def _go_back(self) -> None:
        self.player.do(self.dice.pick(("reset", "unsay", "unsay", "replay")))

    def _end(self) -> Vector:
        """Return an exit, or else something far off."""
        if exits := self.player.level.exits:
            return self.player.position(self.dice.pick(exits).id)
        here = self.player.position()
        return max(self._place(), self._place(), key=lambda place: distance_squared(here, place))

    def _place(self) -> Vector:
        """Return where some thing is or was, or a place on its path."""
        if not self.player.level.things:
            return Vector(*self._near(self.player.position(), 3 * TILE_MM))
        thing = self.dice.pick(self.player.level.things)
        if (path := getattr(thing, "path", None)) and self.dice.one_in(2):
            step = Vector().towards(self.dice.pick(path), self.dice.between(0, 4), 4)
            return Vector(thing.x + step.x, thing.y + step.y)
        return self.player.position(thing.id)

    def _near(self, place: Vector, reach: int) -> tuple[int, int]:
        x, y = (axis + self.dice.between(-reach, reach) for axis in place[:2])
        return x, y

    def _within(self, low: int, high: int) -> int:
        return self.dice.pick((low, high, (low + high) // 2, self.dice.between(low, high)))
