"""The store that mirrors a playthrough into a folder. Nothing it meets there changes a tick."""

import contextlib
import weakref
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import attrs

from rephrased_sim.basics.problems import BadInput, Problem, quoted
from rephrased_sim.engine.events import ClipKept, Event
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import Save, State
from rephrased_sim.storage.campaign_place import CampaignPlace, is_same_place, with_place_of
from rephrased_sim.storage.clips import Clip, Footage
from rephrased_sim.storage.earlier_games import EarlierGame, Reason, kept_in
from rephrased_sim.storage.profile import Profile, Saves
from rephrased_sim.storage.store import Store
from rephrased_sim.storage.writer import Writer


class DiskStore(Store):
    """It holds the folder's lock from `read` to `close`, and can then serve another playthrough."""

    def __init__(self, folder: Path, report: Callable[[Problem], None]) -> None:
        super().__init__()
        self._profile = Profile(folder, report)
        self._is_open = False
        self._writer: Writer | None = None
        """There is one only while the lock is held."""
        self._close_writer: Callable[[], object] | None = None
        self._has_lost_work = False
        self._is_save_refused = False
        self._is_opened_ahead = False
        """Whether `open_campaign` has done the work of the next `read`."""
        self._loaded: Save | None = None
        self._loaded_clips: frozenset[int] = frozenset()
        """Going back in time can link these again, so only the next start sweeps them."""
        self._place = CampaignPlace()
        # What the disk has been given. Both are frozen, so `is` tells whether they have changed.
        self._save: Save | None = None
        self._shelf = Shelf()

    def open_campaign(self, is_playable: Callable[[str], bool]) -> str | None:
        profile = self._profile
        self._lock()
        try:
            with self._loading():
                profile.clear_way_for_save()
                saves = self._load()
        except BadInput as refusal:
            cause = refusal.problems[0]
            outcome = "play goes on, but nothing is saved until New game puts that save away"
            profile.tell(Path(cause.file or profile.folder), f"{cause.message}; {outcome}")
            saves, self._is_save_refused = Saves(), True
            self._begin(saves, Shelf())
        level = self._return_to_campaign(saves, is_playable)
        self._place = CampaignPlace()
        if profile.is_locked:
            with contextlib.suppress(OSError):
                profile.tell_of_unseen_conflicts()
        self._start_mirroring(saves)
        self._is_opened_ahead = True
        return level

    @property
    def campaign_save(self) -> Save | None:
        return self._place.waiting

    def read(self, state: State) -> tuple[Save | None, Shelf]:
        if self._is_opened_ahead:
            self._is_opened_ahead = False
        elif self._is_open:
            with self._loading():
                self._save, self._shelf = self._reread(state)
        else:
            self._lock()
            with self._loading():
                self._start_mirroring(self._load())
        return self._save, self._shelf

    def note_arrival(self, level: str, came_from: str) -> None:
        self._place.note_arrival(level, came_from)

    def follow(self, state: State, events: Sequence[Event]) -> None:
        super().follow(state, events)
        if state.shelf is self._shelf and state.save is self._save:
            return
        shelf, before, is_new_save = state.shelf, self._shelf, state.save != self._save
        if is_new_save and state.save:
            self._place.note_save(state.save)
        if is_new_save and self._is_open and self._writer is None and self._take_over():
            before = Shelf()  # The disk has none of this run's clips yet.
        writer = self._writer
        self._save, self._shelf = state.save, shelf
        if writer is None:
            if is_new_save and not (self._is_open or self._has_lost_work):
                self._profile.tell(self._profile.folder, "was closed, so nothing more is saved")
            self._has_lost_work |= is_new_save
            return
        kept = {event.clip for event in events if isinstance(event, ClipKept)}
        for clip, ticks in shelf.lengths.items():
            if clip in kept or clip not in before.lengths:
                footage = self._footage.get(clip) or Footage(ticks=ticks)
                writer.write_clip(clip, footage, is_new=clip in kept)
        if is_new_save and state.save:
            writer.write_save(state.save, self._place.waiting)
        if shelf.next_clip > before.next_clip or before.lengths.keys() - shelf.lengths.keys():
            writer.sweep(self._loaded_clips.union(shelf.lengths))

    def read_clip(self, clip: int) -> Clip | None:
        if in_memory := super().read_clip(clip):
            return in_memory
        if clip in self._shelf.lengths and not self._profile.clip_file(clip).exists():
            return None  # It has no frames, and is still on its way to the disk.
        return self._profile.read_clip(clip)

    @property
    def is_writing(self) -> bool:
        return self._writer is not None

    @property
    def has_lost_work(self) -> bool:
        return self._has_lost_work

    @property
    def is_save_refused(self) -> bool:
        return self._is_save_refused

    def earlier_games(self) -> list[EarlierGame]:
        self.wait()
        try:
            return self._profile.earlier_games()
        except OSError as error:
            self._profile.tell(Path(error.filename), f"cannot be read: {error.strerror}")
            return []

    def wipe(self) -> None:
        with self._changing_game("cannot be wiped"):
            if game := self._profile.put_away(Reason.ERASED):
                self._profile.tell(self._profile.folder, f"the old game is {kept_in(game.folder)}")

    def bring_back(self, game: EarlierGame) -> None:
        with self._changing_game("that game cannot be brought back"):
            self._profile.bring_back(game)

    def wait(self) -> None:
        if self._writer:
            self._writer.wait()

    def close(self) -> None:
        if self._writer and self._close_writer:
            self._close_writer()
            self._has_lost_work |= self._writer.is_behind
        self._is_open, self._writer, self._close_writer = False, None, None

    @contextlib.contextmanager
    def _changing_game(self, failure: str) -> Iterator[None]:
        self.close()
        folder = str(self._profile.folder)
        if refusal := self._profile.lock():
            raise BadInput(Problem(f"{failure}: {refusal}", folder))
        try:
            yield
        except OSError as error:
            message = f"{failure}: {error.filename}: {error.strerror}"
            raise BadInput(Problem(message, folder)) from None
        finally:
            self._profile.unlock()

    @contextlib.contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = str(error.filename or self._profile.folder)
            raise BadInput(Problem(f"cannot be loaded: {error.strerror}", place)) from None
        finally:
            if not self._is_open:
                self._profile.unlock()

    def _lock(self) -> None:
        profile, self._is_save_refused = self._profile, False
        if refusal := profile.lock():
            profile.tell(profile.folder, f"{refusal}; play goes on, but nothing will be saved")

    def _load(self) -> Saves:
        saves, shelf = self._profile.load()
        self._begin(saves, shelf)
        return saves

    def _begin(self, saves: Saves, shelf: Shelf) -> None:
        self._is_open, self._has_lost_work = True, False
        self._loaded = self._save = saves.to_load
        self._shelf, self._place = shelf, _place_in(saves)
        self._footage.clear()

    def _return_to_campaign(self, saves: Saves, is_playable: Callable[[str], bool]) -> str | None:
        """Go on from the campaign's place, or else from the newest that can be played."""
        last = saves.to_load
        if last is None:
            return None
        place = saves.campaign or last
        choices = (place, last, saves.backup)
        chosen = next((save for save in choices if save and is_playable(save.level)), None)
        if chosen is not place:
            cause = (
                f"is in the level {quoted(place.level)}, which this campaign cannot play; "
                "you go on from a room that it can, with your words, and that save"
            )
            self._profile.owe_copy(with_place_of(place, last), Reason.UNPLAYABLE, cause)
        elif is_playable(last.level) and not is_same_place(last, place):
            cause = (
                f"is of a visit to {quoted(last.level)}; "
                "you go on from where the campaign was, and that save"
            )
            self._profile.owe_copy(last, Reason.VISIT, cause)
        # The disk is given nothing yet, so a look at the title screen changes no save.
        self._save = with_place_of(chosen or place, last)
        return chosen.level if chosen else None

    def _start_mirroring(self, saves: Saves) -> None:
        self._loaded_clips = frozenset(self._shelf.lengths)
        if self._profile.is_locked:
            writer = self._start_writer()
            _restore_backup(writer, saves)
            writer.sweep(())
            writer.wait()

    def _start_writer(self) -> Writer:
        self._writer = Writer(self._profile)
        # This also runs if the store is dropped unclosed, and as the interpreter exits.
        self._close_writer = weakref.finalize(self, self._writer.close)
        return self._writer

    def _take_over(self) -> bool:
        """Start writing if the other copy has gone, and saved nothing that this would replace."""
        profile = self._profile
        with contextlib.suppress(BadInput):
            if profile.lock() is None and profile.peek().to_load == self._loaded:
                self._start_writer()
                self._has_lost_work = False
                profile.tell(profile.folder, "is free now, so this game is saved from here on")
                return True
        profile.unlock()
        return False

    def _reread(self, state: State) -> tuple[Save | None, Shelf]:
        """Read the disk for a restart, unless it is known not to hold the state's last save."""
        self.follow(state, ())
        if self._writer is None or state.save is None:
            return state.save, state.shelf
        self._writer.keep_own_save()
        self._writer.wait()
        if self._writer.is_behind:
            return state.save, state.shelf
        saves, found = self._profile.load()
        _restore_backup(self._writer, saves)
        if saves.to_load != state.save:
            self._place = _place_in(saves)
            return saves.to_load, found
        # The disk may be slower to sweep than the state, and that must not show.
        lengths = {
            clip: ticks for clip, ticks in state.shelf.lengths.items() if clip in found.lengths
        }
        guarded = state.shelf.guarded or found.guarded
        return saves.to_load, attrs.evolve(state.shelf, lengths=lengths, guarded=guarded)


def _place_in(saves: Saves) -> CampaignPlace:
    last, campaign = saves.to_load, saves.campaign
    if last and campaign and not is_same_place(last, campaign):
        return CampaignPlace(campaign, is_visiting=True)
    return CampaignPlace(last)


def _restore_backup(writer: Writer, saves: Saves) -> None:
    if saves.last is None and saves.to_load:
        writer.write_save(saves.to_load, saves.campaign)
