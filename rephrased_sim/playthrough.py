"""One run of the game, from a start to a quit."""

from collections.abc import Iterable

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.campaign.progress import Progress, done_flag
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


def progress_of(state: State, reached: Iterable[str] = ()) -> Progress:
    """Return what is open and what is done. `reached` adds the rooms that a journal remembers."""
    world = state.world
    here = world.stage.content.room_of(world.stage.level)
    names = (*reached, here.name) if here else reached
    return Progress(world.stage.content.campaign, world.puzzle.flags, names)


def is_finished_by(level: Level, happened: Iterable[Event]) -> bool:
    """A level is finished by any of its exits, or if it has none, by its goal."""
    last_event = events.ExitReached if level.exits else events.Solved
    return any(isinstance(event, last_event) for event in happened)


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
        if input.stroke or input.recall or self.state.scene.activity.leaving_for:
            input = self._prepare(input)
        happened = tick.step(self.state, input)
        if happened:
            self._follow(happened)
        return happened

    def advance(self, input: Input, ticks: int) -> list[Event]:
        """Hold an input until a tick has events, and return them; or else for all of `ticks`."""
        happened = skipping.advance(self.state, self._prepare(input), ticks)
        self._follow(happened)
        return happened

    def take_events(self) -> list[Event]:
        happened = self.state.take_events()
        self._follow(happened)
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

    def _follow(self, happened: list[Event]) -> None:
        level = self.state.world.stage.level
        if is_finished_by(level, happened) and self.content.room_of(level):
            self._finish_room(level)
        self.store.follow(self.state, happened)

    def _finish_room(self, level: Level) -> None:
        """Remember that it is done, and lead on from an exit that does not say where to."""
        state, world, done = self.state, self.state.world, {done_flag(level.name)}
        world.puzzle.flags |= done
        if level.exits and not world.activity.leaving_for:
            onward = progress_of(state).onward(self.content.campaign.rooms[level.name])
            world.activity.leaving_for = onward.name if onward else None
        if state.save and not world.activity.leaving_for:
            # No arrival will save it. The rest of the save stays, so Reset goes where it went.
            puzzle = attrs.evolve(state.save.puzzle, flags=state.save.puzzle.flags | done)
            state.save = attrs.evolve(state.save, puzzle=puzzle)

    def _save_to_continue(self, level: Level, last: Save | None) -> Save | None:
        """A start in the campaign's room continues there, though a visit elsewhere saved since."""
        campaign = self._campaign_save
        if last is None or campaign is None or self.content.chapter_of(level) is None:
            return last
        is_start = self.state.tick == 0 and last == self._first_save
        if is_start and level.name == campaign.level and level.name != last.level:
            return with_place_of(campaign, last)
        return last

    def _begin(self, level: Level) -> None:
        state, stage = self.state, build_stage(self.content, level)
        recorder.end_clip(state)
        open_scene(state, stage, Puzzle(flags=state.world.puzzle.flags))
        state.past = None
        state.emit(events.LevelStarted, level.name)
        if state.camera.owner:
            follow_camera(state)

    def _prepare(self, input: Input) -> Input:
        if input.stroke and input.stroke not in self.content.board.bits:
            input = attrs.evolve(input, stroke=self.content.vocabulary.strokes.find(input.stroke))
        if input.recall and input.recall not in self.content.words:
            input = attrs.evolve(input, recall=self.content.vocabulary.words.find(input.recall))
        self.arrive()
        return input
