"""What is being played, apart from any window: a playthrough, its journal and its recording."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

import attrs

from rephrased_render.app.recording import Recording
from rephrased_render.preferences.files import Report
from rephrased_render.preferences.journal import Journal, journal_file
from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError
from rephrased_sim.content.campaign import campaign
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.tokens import join_words
from rephrased_sim.storage.store import open_store


@attrs.frozen
class Plan:
    content: Content
    level: Level | None = None
    """With none, the campaign is played."""
    saves: Path | None = None
    wipe: bool = False
    record: Path | None = None


class Run:
    def __init__(self, plan: Plan, report: Report) -> None:
        self._plan, self._report = plan, report
        self.store = open_store(plan.saves, report)
        self.rooms: Sequence[Level] = () if plan.level else campaign(plan.content)
        self._journal_file = plan.saves and journal_file(plan.saves, report)
        self.journal = Journal()
        self._recording: Recording | None = None
        self._is_recording_blank = False
        self._begin(plan.wipe)

    @property
    def state(self) -> State:
        return self.playthrough.state

    def step(self, input: Input) -> list[Event]:
        if self._recording:
            self._recording.add_input(input, self.state)
        happened = self.playthrough.step(input)
        if self._recording:
            self._recording.add_events(happened, self.state)
        if any(isinstance(it, events.LevelStarted) for it in happened):
            self._note_room()
        return happened

    def is_finished_by(self, happened: Sequence[Event]) -> bool:
        """Return whether these events end the campaign, or the one level that is being played."""
        level = self.state.world.stage.level
        if self.state.world.activity.leaving_for or (
            self.rooms and level.name != self.rooms[-1].name
        ):
            return False
        last_event = events.ExitReached if level.exits else events.Solved
        return any(isinstance(it, last_event) for it in happened)

    def travel(self, room: Level) -> list[Event]:
        """Go to the start of a room, and save there."""
        if self._recording:
            self._recording.add_lines([join_words(["level", room.name])])
        self.playthrough.arrive()
        self.playthrough.start_level(room)
        happened = self.playthrough.take_events()
        if self._recording:
            self._recording.add_events(happened, self.state)
        return happened + self.step(Input(replay=True))

    def guess(self, word: str, text: str) -> None:
        self._keep(self.journal.with_guess(word, text))

    def begin_again(self) -> None:
        """Erase the profile and start a new game. If it cannot be erased, its save loads again."""
        self._is_recording_blank = self.state.tick == 0
        # A save that could not be written is no loss now, and has been reported.
        with contextlib.suppress(RephrasedError):
            self.close(is_clean=True)
        try:
            self._begin(wipe=True)
        except BadInput as error:
            self._report(error.problems[0])
            self._begin(wipe=False)

    def close(self, is_clean: bool) -> None:
        """After a crash the state may be half way through a tick, so none of it is saved."""
        if self._recording:
            self._recording.close(self.state if is_clean else None)
        if is_clean:
            self.playthrough.quit()
        else:
            self.store.close()

    def _begin(self, wipe: bool) -> None:
        plan = self._plan
        if wipe:
            self.store.wipe()
        level = plan.level or self._saved_room() or self.rooms[0]
        self.playthrough = Playthrough(plan.content, level, self.store)
        self.journal = (self._journal_file and self._journal_file.read()) or Journal()
        if wipe:
            self._keep(Journal())
        self._note_room()
        if plan.record:
            self._recording = Recording(plan.record, self._report, self._is_recording_blank)
            self._recording.begin(self.state, _name_or_file(plan.content, level))

    def _saved_room(self) -> Level | None:
        name, content = self.store.saved_level(), self._plan.content
        if name is None or name in content.level_files:
            return content.level(name) if name else None
        message = (
            f'the save is in the level "{name}", which is not in this content; '
            "add its folder with --content, or erase the save with --wipe"
        )
        raise BadInput(Problem(message, str(self._plan.saves)))

    def _note_room(self) -> None:
        self._keep(self.journal.having_reached(self.state.world.stage.level.name))

    def _keep(self, journal: Journal) -> None:
        if journal != self.journal and self._journal_file and self.store.is_writing:
            self._journal_file.write(journal)
        self.journal = journal


def _name_or_file(content: Content, level: Level) -> str | Path:
    document = level.source.document
    if document is None or content.level_files.get(level.name) == Path(document.file):
        return level.name
    return Path(document.file)
