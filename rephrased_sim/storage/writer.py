"""Does the disk's work on a thread of its own, in the order it was asked for."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.engine.state import Save
from rephrased_sim.storage.clips import Footage
from rephrased_sim.storage.profile import Profile


class Writer:
    """What cannot be written is reported once, and tried again with each later write and on close.

    The interpreter waits for an executor's queue before it exits, so nothing queued is lost then.
    """

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._executor = ThreadPoolExecutor(1, "saves", initializer=self._note_thread)
        self._thread: threading.Thread | None = None
        self._saves_queued = 0
        # Only the writer's thread changes these.
        self._clips: dict[int, Footage] = {}
        self._save: Save | None = None
        self._campaign: Save | None = None
        self._failing: set[Path] = set()

    @property
    def is_behind(self) -> bool:
        """Whether a write has failed, and has not succeeded since. Ask after `wait` or `close`."""
        return bool(self._save or self._clips)

    def write_clip(self, clip: int, footage: Footage, *, is_new: bool) -> None:
        """Only a new recording replaces a file: a restored snapshot has no frames to offer."""

        def job() -> None:
            if is_new or not self._profile.clip_file(clip).exists():
                self._clips[clip] = footage
                self._catch_up()

        self._queue(job)

    def write_save(self, save: Save, campaign: Save | None) -> None:
        self._saves_queued = number = self._saves_queued + 1

        def job() -> None:
            # With two more in the queue, this would end up as neither the save nor the backup.
            if self._saves_queued - number < 2:
                self._save, self._campaign = save, campaign
                self._catch_up()

        self._queue(job)

    def sweep(self, in_memory: Collection[int]) -> None:
        def job() -> None:
            self._clips = {clip: self._clips[clip] for clip in self._clips if clip in in_memory}
            self._try(self._profile.folder, "swept", self._profile.sweep, in_memory)

        self._queue(job)

    def keep_own_save(self) -> None:
        self._queue(self._keep_own_save)

    def wait(self) -> None:
        if queued := self._queue(self._catch_up):
            queued.result()

    def close(self) -> None:
        """Wait for all that is unwritten, and release the lock."""
        if threading.current_thread() is self._thread:
            # The garbage collector found the store while on this thread, which cannot join itself.
            self._queue(self._finish)
            self._executor.shutdown(wait=False)
        else:
            self._executor.shutdown()
            self._finish()

    def _note_thread(self) -> None:
        self._thread = threading.current_thread()

    def _queue(self, job: Callable[[], None]) -> Future[None] | None:
        try:
            return self._executor.submit(job)
        except RuntimeError:
            # The interpreter is exiting, as when an atexit handler quits the game.
            self._executor.shutdown()
            job()
            return None

    def _finish(self) -> None:
        try:
            self._catch_up()
            self._keep_own_save()
        finally:
            self._profile.unlock()

    def _keep_own_save(self) -> None:
        self._try(self._profile.folder, "given a copy of the save", self._profile.keep_own_save)

    def _catch_up(self) -> None:
        """Write clips first, so that a save on disk never counts on a clip that is not there."""
        profile = self._profile
        for clip, footage in list(self._clips.items()):
            if self._try(profile.clip_file(clip), "written", self._write_clip, clip, footage):
                del self._clips[clip]
        if self._save:
            # Progress matters more than footage: a clip that failed is saved as unfinished.
            finished = tuple(clip for clip in self._save.finished_clips if clip not in self._clips)
            save = attrs.evolve(self._save, finished_clips=finished)
            is_written = self._try(
                profile.save_file, "written", profile.write_save, save, self._campaign
            )
            if is_written and save == self._save:
                self._save = None

    def _write_clip(self, id: int, footage: Footage) -> None:
        clip = footage.develop(id)
        self._profile.write_clip(clip)
        if lost := len(footage.frames) - len(clip.frames):
            message = f"{lost} of its {len(footage.frames)} frames could not be compressed"
            self._profile.tell(self._profile.clip_file(id), message)

    def _try(self, path: Path, done: str, work: Callable[..., None], *arguments: object) -> bool:
        try:
            work(*arguments)
        except Exception as error:  # On this thread, an error that is not reported is never seen.
            if path not in self._failing:
                self._failing.add(path)
                message = f"cannot be {done}: {_cause(error)}; what was there is unchanged"
                self._profile.tell(path, message)
            return False
        if path in self._failing:
            self._failing.remove(path)
            self._profile.tell(path, f"has now been {done}")
        return True


def _cause(error: Exception) -> str:
    if isinstance(error, BadInput):
        return str(error)
    return error.strerror if isinstance(error, OSError) and error.strerror else repr(error)
