"""The ground, words and rules that play can ever get to. Each may lead to more, until none does."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sized
from typing import NamedTuple

from rephrased_sim.basics import limits
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.engine.dependencies import Fact
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.light.mirrors import Pane, pane_of
from rephrased_sim.engine.reactions.binding import WorldReaction
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.space.geometry import Box, Rect, Span, around, bounding, span_at
from rephrased_sim.engine.space.grid import Grid
from rephrased_sim.engine.space.ground import Ground, Shapes
from rephrased_sim.engine.space.riding import level_start
from rephrased_sim.engine.speech.answers import answer
from rephrased_sim.engine.speech.drawing import has_board
from rephrased_sim.engine.speech.orb import orb_range
from rephrased_sim.engine.speech.runes import is_broken, token_of
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Actor
from rephrased_sim.engine.things.plate import WorldPlate, rests_on, weights_near
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import WorldRune
from rephrased_sim.navigation.routes import open_floor_bounds
from rephrased_sim.solver.bounds.courses import Course, course_of, top_of
from rephrased_sim.solver.bounds.places import Test, any_passes, faced_by, image_of, within

_ALL_FLOOR = Span(around(0, 0, (limits.LENGTH_METRES + 1) * 1000), 0, 0)
_WIDEST_OPEN_FLOOR_MM = 500_000


class _Voice(NamedTuple):
    """A way to give a word."""

    token: Token
    places: list[Span] | None
    """Where its rune can be. With none, it is wherever the player can."""
    leash: Test | None = None
    """Where the player can be while it is pending, if that is not everywhere."""
    at_hand: Test | None = None


class Possibilities:
    """From a state at rest. With `is_lenient`, no solid blocks and every rune is at hand."""

    def __init__(self, state: State, *, is_lenient: bool = False) -> None:
        self.state, self.scene, self.stage = state, state.scene, state.scene.stage
        self._is_lenient = is_lenient
        self.learned = {word for word, memory in state.knowledge.items() if memory.learned}
        self.used = {word for word, memory in state.knowledge.items() if memory.used}
        self.successes: set[str] = set()
        """The words of the sentences that can apply a rule."""
        self.rules: dict[Receiver, list[AnyRule]] = {}
        self._spoken: dict[Receiver, list[AnyRule]] = {}
        """Those of the rules that a sentence can apply, as opposed to a reaction."""
        self.acting: set[WorldReaction] = set()
        """Those that a target can accept."""
        self.heard: set[Receiver] = set()
        """Those that an orb of their noun can touch, with words that no ward refuses."""
        self.at_hand: set[WorldRune] = set()
        self.tokens: dict[Token, _Voice] = {}
        self.ground: Grid[Span] = Grid()
        self._courses: dict[Hashable, Course] = {}
        self._ground_found_for: object = None

    def share_words_with(self, other: "Possibilities") -> None:
        """From now on, a word that either can use or learn counts for both."""
        other.learned |= self.learned
        other.used |= self.used
        self.learned, self.used, self.successes = other.learned, other.used, other.successes

    def grow(self, may_wake: Callable[[Actor], bool], may_hold: Callable[[Fact], bool]) -> bool:
        """Add what follows from all that is possible so far. Return whether that was anything."""
        size = self._size()
        self._find_ground()
        self._find_tokens(may_wake)
        kinds: dict[str, list[_Voice]] = {"verb": [], "noun": []}
        for voice in self.tokens.values():
            kinds[self.stage.content.words[voice.token.word].type].append(voice)
        nouns: dict[str, list[_Voice]] = {}
        for noun in kinds["noun"]:
            nouns.setdefault(noun.token.word, []).append(noun)
            for verb in kinds["verb"]:
                words = {verb.token.word, noun.token.word}
                if not words <= self.used and self._can_pair(verb, noun):
                    self.used |= words
        for receiver in self.stage.receivers.values():
            if receiver.thing.collision and receiver.noun.name in nouns and may_wake(receiver):
                self._speak_to(receiver, kinds["verb"], nouns[receiver.noun.name])
        for reaction in self.stage.reactions.values():
            for target in reaction.possible_targets(self.stage) if may_hold(reaction.fact) else ():
                if may_wake(target) and self._is_in_range(reaction, target):
                    self._react(reaction, target)
        return size != self._size()

    @property
    def drawable(self) -> list[str]:
        return sorted(
            self.learned.union(self.stage.level.offered) & self.stage.content.words.keys()
        )

    def course(self, receiver: Receiver, rules: Iterable[AnyRule] | None = None) -> Course:
        first = receiver_state(self.scene, receiver)
        rules = self.rules.get(receiver, []) if rules is None else list(rules)
        key = (receiver.shape, first, *map(id, rules))
        if key not in self._courses:
            self._courses[key] = course_of(self.stage.content, receiver, first, rules)
        return self._courses[key]

    def places(self, actor: Actor) -> list[Span]:
        """Return where a thing can be without being carried."""
        receiver = self.stage.receivers.get(actor.id)
        if receiver is None:
            return [span_at(actor.position(self.scene))]
        return [place.moved(receiver.home) for place in self.course(receiver).places]

    def can_come_near(self, actor: Actor, *tests: Test) -> bool:
        """Return whether the player can be in a thing's own range, at a place that passes tests."""
        places, reach = self.places(actor), actor.reach or 0
        return any_passes(self._ground_near(places, reach), (within(reach, places), *tests))

    def can_press(self, plate: WorldPlate) -> bool:
        """A rune that is carried is put down only where the player can stand."""
        if any(
            span.gap_squared(plate.standing) == 0 for span in self.ground.overlapping(plate.area)
        ):
            return True
        for id in weights_near(self.scene, plate):
            solid, rune = self.stage.receivers.get(id), self.stage.runes.get(id)
            if rune and rune.thing.portable and plate.is_under_point(rune.position(self.scene)):
                return True
            if solid and solid.sweep and solid.sweep.overlaps(plate.area):
                course = self.course(solid)
                boxes = {box.moved(*solid.home) for body in course.bodies for box in body.boxes}
                # One that can be stopped can also pass through poses between its ticks.
                if course.can_stop or any(rests_on(box, plate.area, plate.home.z) for box in boxes):
                    return True
        return False

    def is_carried(self, rune: WorldRune) -> bool:
        return rune.thing.portable and (
            rune in self.at_hand or rune.id == self.scene.puzzle.carrying
        )

    def is_faced(self, rune: WorldRune) -> bool:
        """Return whether any mirror can have a rune in front of it."""
        places = list(self.ground) if self.is_carried(rune) else self.places(rune)
        area = bounding(place.area for place in (*places, *self.places(rune)))
        return any(
            any_passes([*places, *self.places(rune)], [is_faced])
            for mirror in self.stage.mirror_grid.overlapping(area)
            for is_faced, _ in self._mirrorings(mirror)
        )

    def panes(self, mirror: Receiver) -> list[Pane] | None:
        """Return each way that a mirror can stand and work, or none if it can leave its place."""
        course = self.course(mirror)
        if course.travels:
            return None
        panes = {pane_of(mirror, body.moved(mirror.home)): None for body in course.on_steps}
        return [glass for glass in panes if glass]

    def _size(self) -> int:
        sets: list[Sized] = [self.learned, self.used, self.heard, self.at_hand, self.tokens]
        return sum(map(len, (*sets, self.acting, *self.rules.values(), *self._spoken.values())))

    def _is_in_range(self, reaction: WorldReaction, target: Receiver) -> bool:
        if reaction.target or not reaction.owner:
            return True
        return any_passes(
            self.places(target), [within(reaction.range, self.places(reaction.owner))]
        )

    def _react(self, reaction: WorldReaction, target: Receiver) -> None:
        statuses = sorted(self.course(target).statuses)
        replies = (answer(target, status, False, *reaction.sentence) for status in statuses)
        if rules := [rule for rule in replies if not isinstance(rule, str)]:
            self.acting.add(reaction)
            self._add_rules(target, rules)

    def _add_rules(self, receiver: Receiver, rules: list[AnyRule]) -> None:
        known = self.rules.get(receiver, [])
        self.rules[receiver] = [*known, *(rule for rule in rules if rule not in known)]

    def _find_ground(self) -> None:
        scene, player, bounds = self.scene, self.scene.player, None
        # One who is left no room goes back to their refuge, or to the start.
        refuges = [player.refuge, level_start(self.stage)] if self.rules and player.refuge else []
        shapes = {
            solid: self._shapes_of(solid) for solid in self.stage.receivers.values() if solid.sweep
        }
        if (shapes, refuges) == self._ground_found_for:
            return
        self._ground_found_for = shapes, refuges
        if scene.stage.tiles.is_open_floor:
            bounds = open_floor_bounds(scene)
            if (
                self._is_lenient
                or max(bounds.east - bounds.west, bounds.north - bounds.south)
                > _WIDEST_OPEN_FLOOR_MM
            ):
                tops = (_top(part) for parts in shapes.values() for part in parts)
                self.ground = _grid([_ALL_FLOOR, *filter(None, tops)])
                return
        ground = Ground(scene.caches.plots, shapes.__getitem__)
        firsts = {
            patch: None
            for home in (player.position, *refuges)
            for patch in ground.within(around(home.x, home.y, 0))
            if abs(patch.nearest(home).z - home.z) <= scene.stage.tuning.step_height
        }
        spans = [Span(*patch[:3]) for patch in ground.flood(firsts, bounds and bounds.grown(1))]
        spans = spans or [span_at(player.position)]  # One who is inside a solid can still speak.
        if bounds and not all(bounds.contains(span.area) for span in spans):
            west, south, east, north = _ALL_FLOOR.area
            spans += (
                Span(area, 0, 0)
                for area in (
                    Rect(west, south, bounds.west, north),
                    Rect(bounds.east, south, east, north),
                    Rect(west, south, east, bounds.south),
                    Rect(west, bounds.north, east, north),
                )
            )
        self.ground = _grid(spans)

    def _shapes_of(self, solid: Receiver) -> Shapes:
        if not self._is_lenient:
            shapes = self.course(solid).shapes
        elif any(part.walkable for part in solid.shape.device.parts):
            shapes = tuple(filter(None, map(_top, self.course(solid, solid.noun.all_rules).shapes)))
        else:
            return ()
        home = solid.home
        return tuple(
            part.moved(home) if isinstance(part, Span) else part.moved(*home) for part in shapes
        )

    def _find_tokens(self, may_wake: Callable[[Actor], bool]) -> None:
        stage, pending = self.stage, self.scene.activity.pending
        for rune in stage.runes.values() if stage.level.interaction else ():
            if rune.thing.word not in stage.content.words:
                continue  # `check` goes on with a word that could not be read.
            if self._is_lenient or (
                may_wake(rune) and (self.is_carried(rune) or self.can_come_near(rune))
            ):
                self.at_hand.add(rune)
            if (rune in self.at_hand and self._gives_word(rune)) or pending == token_of(rune):
                places = self.places(rune)
                voice = _Voice(token_of(rune), places)
                if self.is_carried(rune):
                    voice = voice._replace(places=None)
                elif not self._is_lenient:
                    leash = within(max(rune.deactivation, rune.interaction), places)
                    voice = voice._replace(leash=leash, at_hand=within(rune.interaction, places))
                self.tokens[voice.token] = voice
        for word in self.drawable if has_board(self.scene) else ():
            self.tokens[Token(word, "drawn")] = _Voice(Token(word, "drawn"), None)

    def _gives_word(self, rune: WorldRune) -> bool:
        if self._is_lenient:
            return True
        statuses = self.course(rune.receiver).statuses if rune.receiver else {""}
        is_whole = not all(is_broken(self.stage, status) for status in statuses)
        return is_whole and (rune.thing.carved is None or self.is_faced(rune))

    def _can_pair(self, verb: _Voice, noun: _Voice) -> bool:
        """Return whether one word can be taken while the other is still pending."""
        if not (verb.leash and verb.at_hand and noun.leash and noun.at_hand):
            return True
        orders = ((verb.leash, noun.at_hand), (noun.leash, verb.at_hand))
        return any(any_passes(self.ground, tests) for tests in orders)

    def _speak_to(self, receiver: Receiver, verbs: list[_Voice], nouns: list[_Voice]) -> None:
        statuses, known = self.course(receiver).statuses, self._spoken.get(receiver, [])
        new: list[AnyRule] = []
        for verb, noun in itertools.product(verbs, nouns):
            answers = {
                status: answer(receiver, status, False, verb.token, noun.token)
                for status in sorted(statuses)
            }
            rules = [rule for rule in answers.values() if not isinstance(rule, str)]
            # `check` reports an ambiguous cell once, and not all that follows from it.
            for status, reply in answers.items() if self._is_lenient else ():
                rules += (
                    receiver.noun.cells[verb.token.word, status]
                    if reply == "ambiguous_rule"
                    else ()
                )
            rules = [rule for rule in rules if rule not in (*known, *new)]
            is_shut_out = any(reply in ("disabled", "drawn_refused") for reply in answers.values())
            is_news = rules or not (receiver in self.heard or is_shut_out)
            if is_news and self._is_heard(receiver, verb, noun) and self._can_pair(verb, noun):
                self.heard.add(receiver)
                new += rules
                if rules:
                    self.successes |= {verb.token.word, noun.token.word}
        if new:
            self._spoken[receiver] = [*known, *new]
            self._add_rules(receiver, new)
            self.learned |= self.successes

    def _is_heard(self, receiver: Receiver, verb: _Voice, noun: _Voice) -> bool:
        reach = orb_range(self.stage, noun.token) + receiver.radius
        # A drawn noun's orb starts where the player is, which is within the verb's range.
        tests = [verb.leash] if verb.leash and not noun.token.rune else []
        rune = self.stage.runes.get(noun.token.rune or "")

        def is_from_near(targets: list[Span], *more: Test, distance: int = reach) -> bool:
            origins = noun.places or [
                *self._ground_near(targets, distance),
                *(self.places(rune) if rune else ()),
            ]
            return any_passes(origins, [within(distance, targets), *tests, *more])

        targets = self.places(receiver)
        if is_from_near(targets):
            return True
        area = bounding(target.area for target in targets).grown(reach)
        for mirror in self.stage.mirror_grid.overlapping(area):
            for is_faced, glass in self._mirrorings(mirror):
                if glass and is_from_near(
                    [image_of(target, glass) for target in targets], is_faced
                ):
                    return True
                # An origin and its image both lie within the mirror's reach, wherever it is.
                places = self.places(mirror)
                is_near = any(map(within(reach + mirror.mirror_reach, targets), places))
                if not glass and is_near and is_from_near(places, distance=mirror.mirror_reach):
                    return True
        return False

    def _mirrorings(self, mirror: Receiver) -> Iterator[tuple[Test, Pane | None]]:
        """Yield what a mirror faces in each way that it can stand, with its pane if known."""
        panes = self.panes(mirror)
        if panes is None:
            yield within(mirror.mirror_reach, self.places(mirror)), None
        yield from ((faced_by(glass), glass) for glass in panes or ())

    def _ground_near(self, places: list[Span], distance: int) -> list[Span]:
        area = bounding(place.area for place in places).grown(distance)
        near = ((span, span.area.shared_with(area)) for span in self.ground.overlapping(area))
        return [span._replace(area=shared) for span, shared in near if shared]


def _grid(spans: list[Span]) -> Grid[Span]:
    return Grid[Span]().with_items([(span.area, span) for span in spans])


def _top(part: Box | Span) -> Span | None:
    if isinstance(part, Span):
        return part
    return top_of(part) if part.walkable else None
