"""A playthrough that checks itself. Whatever drives a playthrough can drive this one."""

from collections import Counter
from collections.abc import Callable

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.library import Content
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.reactions.binding import WorldReaction
from rephrased_sim.engine.state import Save, Scene, State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.fuzz.invariants import player as player_checks
from rephrased_sim.qa.fuzz.invariants import sentences
from rephrased_sim.qa.fuzz.invariants.derived import check_derived
from rephrased_sim.qa.fuzz.invariants.layout import Layout
from rephrased_sim.qa.fuzz.invariants.memory import check_clips, check_knowledge, check_save
from rephrased_sim.qa.fuzz.invariants.plates import check_plate_events, check_plates
from rephrased_sim.qa.fuzz.invariants.pushes import Displacement, is_in_a_sweep
from rephrased_sim.qa.fuzz.invariants.reactions import check_acts, check_counts
from rephrased_sim.qa.fuzz.invariants.sameness import difference
from rephrased_sim.qa.fuzz.invariants.unsaying import SentenceLedger
from rephrased_sim.qa.fuzz.invariants.violation import Violation
from rephrased_sim.script.noting import NotingPlaythrough

_NEW_START = (events.WorldReset, events.LevelStarted)
_NEW_SCENE = (*_NEW_START, events.Unsaid, events.PalaceEntered, events.PalaceLeft)

# What is counted besides the kinds of event.
WEIGHTS = tuple(f"plate.pressed by {kind}" for kind in ("player", "rune", "object"))
ACTS: dict[str, Callable[[WorldReaction, events.Reacted], object]] = {
    "reaction after a count": lambda reaction, _: reaction.written.after,
    "reaction after a wait for its target": lambda reaction, act: act.held_for > reaction.delay,
    "reaction of a device": lambda reaction, _: reaction.owner,
    "reaction to a neighbour": lambda reaction, _: not reaction.target,
}

# While things move, all is worked out from scratch this often, as well as after every event.
_AUDIT_TICKS = 16


class Referee(NotingPlaythrough):
    """Plays each stretch twice: tick by tick with checks, then from a snapshot with skipping."""

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self.tally: Counter[str] = Counter()
        """Ticks and events, by their kind."""
        self._twin = Playthrough(content)
        self._orbs = sentences.OrbLedger()
        self._sentences = SentenceLedger()
        self._checked_save: Save | None = None
        self._trail: list[Vector] = []
        """Where the player has stood in the world, since set-up or a load last put them down."""

    def advance(self, input: Input, ticks: int) -> list[Event]:
        self.arrive()
        before = self.state.copy()
        before.events += self.state.events  # A change of level leaves its own for the first tick.
        happened = self._step_and_check(input, ticks)
        # First, since the other checks trust the snapshot.
        self._check_replay(before, input, ticks, happened)
        self._check_events(before, happened)
        self._sentences.follow(before, self.state, happened, input.replay)
        self.note(input, self.state.tick - before.tick)
        self.tally["ticks"] += self.state.tick - before.tick
        return self._counted(happened)

    def take_events(self) -> list[Event]:
        happened = super().take_events()
        self._sentences.follow(self.state, self.state, happened, replays=False)
        return self._counted(happened)

    def restart(self) -> None:
        super().restart()
        self._trail.clear()
        self._sentences.forget()
        self.tally["restart"] += 1

    def check_between_lines(self) -> None:
        """Set-up, `save` and `restart` take no tick, so no tick checks what they did."""
        scene = self.state.scene
        player_checks.check_footing(Layout.of(scene), scene.player.position)
        if self._trail[-1:] != [self.state.world.player.position]:
            self._trail = [self.state.world.player.position]
        player_checks.check_dropped_runes(scene)
        check_plates(scene)
        if not scene.activity.performances:
            player_checks.check_can_leave(scene)
        # A checkpoint could be anywhere, and a save is hardest in the way of something that moves.
        is_in_the_way = is_in_a_sweep(scene, scene.player.position, scene.activity.performances)
        if self.state.save is not self._checked_save or is_in_the_way:
            self._checked_save = self.state.save
            check_save(self.state, self._trail)

    def _counted(self, happened: list[Event]) -> list[Event]:
        for event in happened:
            reason = getattr(event, "reason", None)
            self.tally[f"{event.kind} {reason}" if reason else event.kind] += 1
            if isinstance(event, events.Reacted):
                self.tally.update(_kinds_of_act(self.state.world, event))
            elif isinstance(event, events.PlatePressed):
                weight = self.state.world.stage.actors.get(event.by)
                self.tally[f"{event.kind} by {weight.kind if weight else event.by}"] += 1
        return happened

    def _step_and_check(self, input: Input, ticks: int) -> list[Event]:
        """Step until a tick has events. A tick in which nothing changes costs no check."""
        state, step = self.state, super().step
        can_answer = bool(state.world.stage.reactions or state.world.stage.plates)
        scene, activity = state.scene, state.scene.activity
        last_tick, busy, ridden = state.tick + ticks, 0, 0
        happened: list[Event] = []
        is_audit_due, layout = False, Layout.of(scene)
        while state.tick < last_tick:
            # A stretch ends at each event, so only its first tick can follow one.
            start, may_follow = (
                scene.player.position,
                state.tick + ticks == last_tick or input.pressed,
            )
            earlier = None
            if can_answer and (may_follow or input.moving or not _is_idle(state)):
                earlier = state.copy()
            happened = step(input)
            end = scene.player.position
            if earlier:
                self._check_answers(earlier, input, happened)
            elif any(isinstance(event, events.Reacted) for event in happened):
                raise Violation("reactions", "one acts, though nothing changed and no count ended")
            if (activity.performances or happened) and state.scene is scene:
                before, layout = layout, Layout.of(scene)
                self._check_displacement(Displacement(before, layout, start, end), input, happened)
            if end != start and not state.parked:
                self._trail.append(end)
            if happened:
                busy += 1
                break
            by_x, by_y, by_z = end.x - start.x, end.y - start.y, end.z - start.z
            if by_x or by_y or by_z or activity.performances or activity.orb or may_follow:
                busy += 1
                if not activity.performances:
                    player_checks.check_footing(layout, end)
                    player_checks.check_pace(layout, by_x, by_y, by_z)
                elif (mount := scene.player.mount) and mount[0] in activity.performances:
                    ridden += 1
                if activity.orb:
                    self._orbs.check_none_missed(scene, activity.orb)
                is_audit_due = not (may_follow or state.tick % _AUDIT_TICKS == 0)
                if not is_audit_due:
                    check_derived(state)
        if is_audit_due and not happened:
            check_derived(state)
        self.tally["busy ticks"] += busy
        self.tally["ridden ticks"] += ridden
        return happened

    def _check_answers(self, before: State, input: Input, happened: list[Event]) -> None:
        """The plates and reactions of one tick. The world's counts stand still in the palace."""
        state = self.state
        # A new level began before this tick, but a reset comes within it.
        is_reset = any(isinstance(event, events.WorldReset) for event in happened)
        check_plates(state.scene)
        if not any(isinstance(event, _NEW_SCENE) for event in happened):
            check_plate_events(before.scene, state.scene, happened)
            counts = before.scene.activity.due.copy()
            check_acts(before, input, state, happened)
        elif any(isinstance(event, events.Unsaid) for event in happened):
            counts = state.scene.activity.due.copy()  # They are those of before the sentence.
        else:
            counts = {} if is_reset else before.world.activity.due
        check_counts(state, counts)

    def _check_displacement(self, moved: Displacement, input: Input, happened: list[Event]) -> None:
        player_checks.check_footing(moved.after, moved.end)
        if _is_moved_by_a_passing_look(happened):
            return
        if not input.moving:
            moved.check_carried()
        if any(event.kind == "player.returned" for event in happened):
            moved.check_returned(self.state.scene, self._trail)
        else:
            moved.check_pushed()

    def _check_events(self, before: State, happened: list[Event]) -> None:
        was, scene = before.scene, self.state.scene
        check_knowledge(before, self.state)
        check_clips(before, self.state)
        if happened:
            player_checks.check_footing(Layout.of(scene), scene.player.position)
        if any(isinstance(event, _NEW_START) for event in happened):
            self._trail = [self.state.world.player.position]
        if any(isinstance(event, events.Unsaid) for event in happened):
            self._trail = [scene.player.refuge or scene.player.position, scene.player.position]
        if any(isinstance(event, _NEW_SCENE) for event in happened):
            self._orbs.note(happened)
            return
        self._orbs.follow(was, scene, happened)
        sentences.check_performances(was, scene, happened)
        sentences.check_poses(was, scene, happened)
        sentences.check_statuses(was, scene, happened)
        for event in happened:
            if isinstance(event, events.RuneDropped):
                player_checks.check_can_take_back(scene, event.rune)

    def _check_replay(self, before: State, input: Input, ticks: int, happened: list[Event]) -> None:
        twin, stepped = self._twin, self.state.tick - before.tick

        def replay(play: Callable[[], list[Event]]) -> str | None:
            twin.restore(before)
            twin.state.events += before.events
            replayed = play()
            if replayed != happened:
                return f"the events are {_stories(happened)} and then {_stories(replayed)}"
            return difference(self.state, twin.state)

        if skipping := replay(lambda: twin.advance(input, ticks)):
            if rewind := replay(
                lambda: [event for _ in range(stepped) for event in twin.step(input)]
            ):
                raise Violation("rewind", f"played, rewound and played again, {rewind}")
            raise Violation("skipping", f"stepped, rewound and skipped, {skipping}")


def _is_idle(state: State) -> bool:
    """Return whether nothing that a plate or a reaction can tell happens in the next tick."""
    scene, activity = state.scene, state.scene.activity
    is_busy = activity.performances or activity.orb or activity.board.match or state.recording
    return not (is_busy or activity.doubted or scene.clock + 1 in activity.due.values())


def _is_moved_by_a_passing_look(happened: list[Event]) -> bool:
    """A solid may settle, move the player and answer again, and no tick ends with it like that."""
    settled, is_moved = set[str](), False
    for event in happened:
        if isinstance(event, events.PerformanceEnded):
            settled.add(event.target)
        elif isinstance(event, events.PlayerPushed | events.PlayerReturned):
            is_moved = True
        elif is_moved and isinstance(event, events.RuleApplied) and event.target in settled:
            return True
    return False


def _kinds_of_act(world: Scene, act: events.Reacted) -> list[str]:
    reaction = world.stage.reactions.get(act.key)
    if reaction is None:
        return []  # The player has left its level.
    return [kind for kind, is_one in ACTS.items() if is_one(reaction, act)]


def _stories(happened: list[Event]) -> str:
    return f"[{'; '.join(f'tick {event.tick}: {event.story()}' for event in happened)}]"
