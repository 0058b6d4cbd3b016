"""The store that mirrors a playthrough into a folder. Nothing it meets there changes a tick."""

import contextlib
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.engine.events import ClipKept, Event
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import Save, State
from rephrased_sim.storage.clips import Clip, Footage
from rephrased_sim.storage.profile import Profile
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
        self._loaded: Save | None = None
        # What the disk has been given. Both are frozen, so `is` tells whether they have changed.
        self._save: Save | None = None
        self._shelf = Shelf()

    def saved_level(self) -> str | None:
        self.wait()
        save = self._profile.peek()
        return save.level if save else None

    def read(self, state: State) -> tuple[Save | None, Shelf]:
        try:
            self._save, self._shelf = self._reread(state) if self._is_open else self._open()
        except OSError as error:
            place = str(error.filename or self._profile.folder)
            raise BadInput(Problem(f"cannot be loaded: {error.strerror}", place)) from None
        return self._save, self._shelf

    def follow(self, state: State, events: Sequence[Event]) -> None:
        super().follow(state, events)
        if state.shelf is self._shelf and state.save is self._save:
            return
        shelf, before, is_new_save = state.shelf, self._shelf, state.save != self._save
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
            writer.write_save(state.save)
        if shelf.next_clip > before.next_clip or before.lengths.keys() - shelf.lengths.keys():
            writer.sweep(shelf.lengths)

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

    def wipe(self) -> None:
        self.close()
        super().wipe()
        refusal = self._profile.lock()
        try:
            if refusal is None:
                self._profile.wipe()
        except OSError as error:
            refusal = f"{error.filename}: {error.strerror}"
        finally:
            self._profile.unlock()
        if refusal:
            raise BadInput(Problem(f"cannot be wiped: {refusal}", str(self._profile.folder)))

    def wait(self) -> None:
        if self._writer:
            self._writer.wait()

    def close(self) -> None:
        if self._writer and self._close_writer:
            self._close_writer()
            self._has_lost_work |= self._writer.is_behind
        self._is_open, self._writer, self._close_writer = False, None, None

    def _open(self) -> tuple[Save | None, Shelf]:
        profile = self._profile
        if refusal := profile.lock():
            profile.tell(profile.folder, f"{refusal}; play goes on, but nothing will be saved")
        try:
            last, shelf = profile.load()
        except BaseException:
            profile.unlock()
            raise
        self._is_open, self._has_lost_work, self._loaded = True, False, last
        self._footage.clear()
        if profile.is_locked:
            writer = self._start_writer()
            self._restore_backup(writer, last)
            writer.sweep(())
            writer.wait()
        return last, shelf

    def _start_writer(self) -> Writer:
        self._writer = Writer(self._profile)
        # This also runs if the store is dropped unclosed, and as the interpreter exits.
        self._close_writer = weakref.finalize(self, self._writer.close)
        return self._writer

    def _take_over(self) -> bool:
        """Start writing if the other copy has gone, and saved nothing that this would replace."""
        profile = self._profile
        with contextlib.suppress(BadInput):
            if profile.lock() is None and profile.peek() == self._loaded:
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
        self._writer.wait()
        if self._writer.is_behind:
            return state.save, state.shelf
        last, found = self._profile.load()
        self._restore_backup(self._writer, last)
        if last != state.save:
            return last, found
        # The disk may be slower to sweep than the state, and that must not show.
        lengths = {clip: it for clip, it in state.shelf.lengths.items() if clip in found.lengths}
        guarded = state.shelf.guarded or found.guarded
        return last, attrs.evolve(state.shelf, lengths=lengths, guarded=guarded)

    def _restore_backup(self, writer: Writer, loaded: Save | None) -> None:
        if loaded and not self._profile.save_file.exists():
            writer.write_save(loaded)
