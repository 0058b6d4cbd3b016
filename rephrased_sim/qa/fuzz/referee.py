"""A playthrough that checks itself. Whatever drives a playthrough can drive this one."""

from collections import Counter
from collections.abc import Callable

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.library import Content
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import Save, State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.fuzz.invariants import player as player_checks
from rephrased_sim.qa.fuzz.invariants import sentences
from rephrased_sim.qa.fuzz.invariants.derived import check_derived
from rephrased_sim.qa.fuzz.invariants.memory import check_clips, check_knowledge, check_save
from rephrased_sim.qa.fuzz.invariants.sameness import difference
from rephrased_sim.qa.fuzz.invariants.violation import Violation

_NEW_SCENE = (events.WorldReset, events.LevelStarted, events.PalaceEntered, events.PalaceLeft)

# While things move, all is worked out from scratch this often, as well as after every event.
_AUDIT_TICKS = 16


class Referee(Playthrough):
    """Plays each stretch twice: tick by tick with checks, then from a snapshot with skipping."""

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self.tally: Counter[str] = Counter()
        """Ticks and events, by their kind."""
        self.held: list[tuple[Input, int]] = []
        """The input given since this list was last cleared."""
        self._twin = Playthrough(content)
        self._orbs = sentences.OrbLedger()
        self._checked_save: Save | None = None

    def advance(self, input: Input, ticks: int) -> list[Event]:
        before = self.state.copy()
        before.events += self.state.events  # A change of level leaves its own for the first tick.
        happened = self._step_and_check(input, ticks)
        # First, since the other checks trust the snapshot.
        self._check_replay(before, input, ticks, happened)
        self._check_events(before, happened)
        self.held.append((input, self.state.tick - before.tick))
        self.tally["ticks"] += self.state.tick - before.tick
        return self._counted(happened)

    def take_events(self) -> list[Event]:
        return self._counted(super().take_events())

    def restart(self) -> None:
        super().restart()
        self.tally["restart"] += 1

    def check_between_lines(self) -> None:
        """Set-up, `save` and `restart` take no tick, so no tick checks what they did."""
        scene = self.state.scene
        player_checks.check_footing(scene, scene.stage.receivers.values())
        player_checks.check_dropped_runes(scene)
        if not scene.activity.performances:
            player_checks.check_can_leave(scene)
        if self.state.save is not self._checked_save:
            self._checked_save = self.state.save
            check_save(self.state)

    def _counted(self, happened: list[Event]) -> list[Event]:
        for event in happened:
            reason = getattr(event, "reason", None)
            self.tally[f"{event.kind} {reason}" if reason else event.kind] += 1
        return happened

    def _step_and_check(self, input: Input, ticks: int) -> list[Event]:
        """Step until a tick has events. A tick in which nothing changes costs no check."""
        state, step = self.state, super().step
        scene = state.scene
        player, activity = scene.player, scene.activity
        last_tick, busy, ridden = state.tick + ticks, 0, 0
        happened: list[Event] = []
        is_audit_due = False
        while state.tick < last_tick:
            x, y, z, mount, had_events = (
                player.x,
                player.y,
                player.z,
                player.mount,
                activity.stirred,
            )
            happened = step(input)
            # Where a push started is known only if nothing else happened in its tick.
            if (
                player.pushed_at == scene.clock
                and not (input.moving or mount)
                and all(isinstance(event, events.PlayerPushed) for event in happened)
            ):
                player_checks.check_push(scene, Vector(x, y, z))
            if happened:
                busy += 1
                break
            by_x, by_y, by_z = player.x - x, player.y - y, player.z - z
            if by_x or by_y or by_z or activity.performances or activity.orb or had_events:
                busy += 1
                player_checks.check_footing(scene, player.cell.solids)
                if not activity.performances:
                    player_checks.check_pace(scene, by_x, by_y, by_z)
                elif player.mount and player.mount[0] in activity.performances:
                    ridden += 1
                if activity.orb:
                    self._orbs.check_none_missed(scene, activity.orb)
                is_audit_due = not (had_events or state.tick % _AUDIT_TICKS == 0)
                if not is_audit_due:
                    check_derived(state)
        if is_audit_due and not happened:
            check_derived(state)
        self.tally["busy ticks"] += busy
        self.tally["ridden ticks"] += ridden
        return happened

    def _check_events(self, before: State, happened: list[Event]) -> None:
        was, scene = before.scene, self.state.scene
        check_knowledge(before, self.state)
        check_clips(before, self.state)
        if happened:
            player_checks.check_footing(scene, scene.player.cell.solids)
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


def _stories(happened: list[Event]) -> str:
    return f"[{'; '.join(f'tick {event.tick}: {event.story()}' for event in happened)}]"
