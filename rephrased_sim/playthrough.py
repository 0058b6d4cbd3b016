"""One run of the game, from a start to a quit."""

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import OPEN_FLOOR, Level
from rephrased_sim.engine import events, skipping, tick
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge import recorder, saves
from rephrased_sim.engine.scenes import new_scene, open_scene
from rephrased_sim.engine.staging import build_stage, with_things
from rephrased_sim.engine.state import Puzzle, Save, State
from rephrased_sim.storage.campaign_place import with_place_of
from rephrased_sim.storage.store import Store


class Playthrough:
    """What happens between ticks leaves its events in the state, for `take_events`."""

    def __init__(
        self, content: Content, level: Level = OPEN_FLOOR, store: Store | None = None
    ) -> None:
        self.store = store or Store()
        self.state = State(new_scene(build_stage(content, level)))
        try:
            last, shelf = self.store.read(self.state)
            self._first_save, self._campaign_save = last, self.store.campaign_save
            saves.load(self.state, self._save_to_continue(level, last), shelf)
        except BaseException:
            self.store.close()  # Reading took the folder's lock, and no one can quit this.
            raise

    @property
    def content(self) -> Content:
        return self.state.scene.stage.content

    def step(self, input: Input) -> list[Event]:
        if input.stroke or self.state.scene.activity.leaving_for:
            input = self._prepare(input)
        happened = tick.step(self.state, input)
        if happened:
            self.store.follow(self.state, happened)
        return happened

    def advance(self, input: Input, ticks: int) -> list[Event]:
        """Hold an input until a tick has events, and return them; or else for all of `ticks`."""
        happened = skipping.advance(self.state, self._prepare(input), ticks)
        self.store.follow(self.state, happened)
        return happened

    def take_events(self) -> list[Event]:
        happened = self.state.take_events()
        self.store.follow(self.state, happened)
        return happened

    def arrive(self) -> None:
        """If the player has left by an exit, start the level that it leads to, and save there."""
        if name := self.state.scene.activity.leaving_for:
            came_from = self.state.scene.stage.level.name
            self._begin(self.content.level(name))
            saves.save(self.state)
            self.store.note_arrival(self.state.scene.stage.level.name, came_from)

    def start_level(self, level: Level) -> None:
        """Before the first tick this continues a save of that level; later, it starts afresh."""
        state = self.state
        self._begin(level)
        state.save = self._save_to_continue(level, state.save)
        is_saved = state.save is not None and state.save.level == level.name
        if is_saved and state.tick == 0:
            saves.resume(state, state.scene.stage)
        elif is_saved:
            saves.save(state)

    def use_content(self, content: Content) -> None:
        state, stage = self.state, self.state.scene.stage
        if state.tick:
            raise BadInput("content must be added before the first action")
        stage = with_things(build_stage(content, stage.level), stage.placed)
        open_scene(state, stage, state.scene.puzzle, state.scene.player.position)
        state.scene.activity.inside = ()

    def restart(self) -> None:
        """Start again from the last save, as after a crash."""
        saves.load(self.state, *self.store.read(self.state))
        follow_camera(self.state)

    def restore(self, snapshot: State) -> None:
        is_other_save = snapshot.save is not self.state.save
        self.state = snapshot.copy()
        if is_other_save:
            self.store.follow(self.state, ())

    def keep_knowledge(self) -> list[Event]:
        """Add what was learned to the last save."""
        self.arrive()
        saves.save_knowledge(self.state)
        return self.take_events()

    def quit(self) -> list[Event]:
        """Keep what was learned, and wait for the store."""
        try:
            return self.keep_knowledge()
        finally:
            self.store.close()

    def _save_to_continue(self, level: Level, last: Save | None) -> Save | None:
        """A start in the campaign's room continues there, though a visit elsewhere saved since."""
        campaign = self._campaign_save
        if last is None or campaign is None or level.chapter is None:
            return last
        is_start = self.state.tick == 0 and last == self._first_save
        if is_start and level.name == campaign.level and level.name != last.level:
            return with_place_of(campaign, last)
        return last

    def _begin(self, level: Level) -> None:
        state, stage = self.state, build_stage(self.content, level)
        recorder.end_clip(state)
        open_scene(state, stage, Puzzle(flags=state.world.puzzle.flags))
        state.emit(events.LevelStarted, level.name)
        if state.camera.owner:
            follow_camera(state)

    def _prepare(self, input: Input) -> Input:
        if input.stroke and input.stroke not in self.content.board.bits:
            input = attrs.evolve(input, stroke=self.content.vocabulary.strokes.find(input.stroke))
        self.arrive()
        return input
