"""What is being played, apart from any window: a playthrough, its journal and its recording."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

from rephrased_render.app.carrying_over import carry_over
from rephrased_render.app.continuing import PlayableRooms
from rephrased_render.app.recording import Recording
from rephrased_render.preferences.files import Report
from rephrased_render.preferences.journal import Journal, journal_file
from rephrased_sim.basics.problems import BadInput, RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge import saves
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough, is_finished_by, progress_of
from rephrased_sim.script.tokens import join_words
from rephrased_sim.storage.earlier_games import EarlierGame
from rephrased_sim.storage.store import open_store


@attrs.frozen
class Plan:
    content: Content
    level: Level | None = None
    """With none, the campaign is played."""
    saves: Path | None = None
    wipe: bool = False
    record: Path | None = None
    watch: bool = False
    """Whether to follow edits of the content. It goes with no saves and no recording."""


class Run:
    def __init__(self, plan: Plan, report: Report) -> None:
        self._plan, self._report = plan, report
        self.rooms: Sequence[Level] = () if plan.level else plan.content.rooms()
        self.store = open_store(plan.saves, report)
        self._journal_file = plan.saves and journal_file(plan.saves, report)
        self.journal = Journal()
        self._recording: Recording | None = None
        self._is_recording_blank = False
        if plan.wipe:
            self.store.wipe()
        self._begin()

    @property
    def state(self) -> State:
        return self.playthrough.state

    def step(self, input: Input) -> list[Event]:
        if self._recording:
            self._recording.add_input(input, self.state)
        happened = self.playthrough.step(input)
        if self._recording:
            self._recording.add_events(happened, self.state)
        if any(isinstance(event, events.LevelStarted) for event in happened):
            self._note_room()
        for event in happened:
            if isinstance(event, events.Read):
                self.keep(self.journal.having_read(self.state.world.stage.level.name, event.id))
        for event in () if input.recall else happened:
            if isinstance(event, events.PatternMatched):
                self.keep(self.journal.having_drawn(event.word))
        return happened

    def is_finished_by(self, happened: Sequence[Event]) -> bool:
        """Return whether these events end the campaign, or the one level that is being played."""
        level = self.state.world.stage.level
        if self.state.world.activity.leaving_for or not is_finished_by(level, happened):
            return False
        if not self.rooms:
            return True
        room = self._plan.content.room_of(level)
        return bool(room and progress_of(self.state, self.journal.reached).is_ended_by(room))

    def travel(self, room: Level) -> list[Event]:
        """Go to the start of a room, and save there. Every flag stays, its own too."""
        if self._recording:
            self._recording.add_lines([join_words(["level", room.name])])
        self.playthrough.arrive()
        self.playthrough.start_level(room)
        happened = self.playthrough.take_events()
        if self._recording:
            self._recording.add_events(happened, self.state)
            self._recording.add_lines(["save"])
        saves.save(self.state)
        saved = self.playthrough.take_events()
        if self._recording:
            self._recording.add_events(saved, self.state)
        self._note_room()
        return happened + saved

    def take_up(self, content: Content, level: Level) -> None:
        """Play on in a new version of this room. If it does not load, nothing changes."""
        stage, rooms = build_stage(content, level), () if self._plan.level else content.rooms()
        if self.rooms and not rooms:
            raise BadInput("no chapter has a room")
        self._plan = attrs.evolve(self._plan, content=content, level=self._plan.level and level)
        self.rooms = rooms
        carry_over(self.state, stage)

    def guess(self, word: str, text: str) -> None:
        self.keep(self.journal.with_guess(word, text))

    def begin_again(self) -> None:
        """Put the game away, and start a new one."""
        self._change_game(self.store.wipe)

    def bring_back(self, game: EarlierGame) -> None:
        self._change_game(lambda: self.store.bring_back(game))

    def close(self, is_clean: bool) -> None:
        """After a crash the state may be half way through a tick, so none of it is saved."""
        if self._recording:
            self._recording.close(self.state if is_clean else None)
        try:
            if is_clean:
                self.playthrough.keep_knowledge()
            self._write_journal()
        finally:
            self.store.close()

    def _change_game(self, change: Callable[[], None]) -> None:
        """If the profile cannot be changed, its save loads again."""
        self._is_recording_blank = self.state.tick == 0
        # An exit that leads to a broken level must not keep the player from another game.
        with contextlib.suppress(RephrasedError):
            self.close(is_clean=True)
        try:
            change()
        except BadInput as error:
            self._report(error.problems[0])
        self._begin()

    def _begin(self) -> None:
        plan = self._plan
        level = plan.level or self._open_campaign()
        self.playthrough = Playthrough(plan.content, level, self.store)
        if plan.level:
            self._read_journal()
        self._note_room()
        if plan.record:
            self._recording = Recording(plan.record, self._report, self._is_recording_blank)
            self._recording.begin(self.state, _name_or_file(plan.content, level))

    def _open_campaign(self) -> Level:
        playable = PlayableRooms(self._plan.content, self.rooms, self._report)
        saved = self.store.open_campaign(playable.has)
        self._read_journal()
        return playable.to_continue(saved, self.journal.reached)

    def _read_journal(self) -> None:
        self.journal = (self._journal_file and self._journal_file.read()) or Journal()

    def _note_room(self) -> None:
        self.keep(self.journal.having_reached(self.state.world.stage.level.name))

    def keep(self, journal: Journal) -> None:
        if journal != self.journal:
            self.journal = journal
            self._write_journal()

    def _write_journal(self) -> None:
        if self._journal_file and self.store.is_writing:
            self._journal_file.write(self.journal)


def _name_or_file(content: Content, level: Level) -> str | Path:
    document = level.source.document
    if document is None or content.level_files.get(level.name) == Path(document.file):
        return level.name
    return Path(document.file)
