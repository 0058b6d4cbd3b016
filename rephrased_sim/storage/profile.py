"""The files of one saves folder. Each decision is made from what is on the disk at that moment."""

import functools
import io
import itertools
import re
from collections.abc import Callable, Collection
from pathlib import Path

import filelock

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import read_stream
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.whole_files import PARTIAL_SUFFIX, write_whole
from rephrased_sim.engine.knowledge.words import linked_clips
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import Save
from rephrased_sim.storage import clip_format
from rephrased_sim.storage.clips import Clip
from rephrased_sim.storage.documents import NewerVersion
from rephrased_sim.storage.save_format import save_from_text, save_to_text

_SAVES = r"save(?:\.backup)?\.json"
_CLIP = re.compile(r"clip-([0-9]{6}|[1-9][0-9]{6,8})\.zip")
_SET_ASIDE = re.compile(r"save\.damaged-[0-9]+\.json")
_PARTIAL = re.compile(rf"(?:{_SAVES}|{_CLIP.pattern}){re.escape(PARTIAL_SUFFIX)}")
_OURS = re.compile("|".join((_SAVES, _CLIP.pattern, _SET_ASIDE.pattern, _PARTIAL.pattern)))


class Profile:
    """It changes nothing in the folder unless it holds the lock."""

    def __init__(self, folder: Path, report: Callable[[Problem], None]) -> None:
        self.folder = folder.absolute()
        self.save_file = self.folder / "save.json"
        self.backup_file = self.folder / "save.backup.json"
        self._report = report
        self._lock: filelock.BaseFileLock | None = None

    @property
    def is_locked(self) -> bool:
        return self._lock is not None

    def lock(self) -> str | None:
        """Take the lock, or return why that cannot be done."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(self.folder / "profile.lock", thread_local=False)
            lock.acquire(blocking=False)
        except filelock.Timeout:
            return "another running copy of Rephrased is using this folder"
        except (FileExistsError, NotADirectoryError, ValueError):
            raise BadInput(
                Problem("is not a folder, so cannot hold saves", str(self.folder))
            ) from None
        except OSError as error:
            return f"this folder cannot be written ({error.strerror})"
        self._lock = lock
        return None

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def tell(self, path: Path, message: str, line: int | None = None) -> None:
        self._report(Problem(message, str(path), line))

    def peek(self) -> Save | None:
        """Return the save that `load` would, and neither change nor say anything."""
        found = (self._examine(path) for path in (self.save_file, self.backup_file))
        return next((it for it in found if isinstance(it, Save)), None)

    def load(self) -> tuple[Save | None, Shelf]:
        """Return the last whole save, and the clips that can be played."""
        had_save = self.save_file.exists()
        last, backup = self._whole_saves()
        if last is None and backup:
            self.tell(self.backup_file, "loaded this backup, as the last save is damaged or gone")
        elif last is None and had_save:
            self.tell(self.folder, "has no backup to load, so the game starts anew")
        last = last or backup
        linked, lengths = _links(last), {}
        clips = self.clip_files()
        for clip, path in clips.items():
            try:
                lengths[clip] = clip_format.read_clip_ticks(path, clip)
            except BadInput as error:
                if clip in linked:
                    self._tell_of_clip(path, error)
        next_clip = max(max(clips, default=0) + 1, backup.next_clip if backup else 1)
        return last, Shelf(lengths, next_clip, tuple(sorted(_links(backup))), self._is_guarded())

    def write_save(self, save: Save) -> None:
        """Make this the save, and the one that was there the backup."""
        data = _encode(save)
        _decode(data)  # A save that could not be loaded must not displace one that can.
        before, _ = self._whole_saves(must_clear=True)
        if before != save:
            backup = {self.backup_file: _encode(before)} if before else {}
            write_whole({**backup, self.save_file: data})

    def clip_file(self, clip: int) -> Path:
        return self.folder / f"clip-{clip:06}.zip"

    def clip_files(self) -> dict[int, Path]:
        return {int(path.stem.removeprefix("clip-")): path for path in self._files(_CLIP)}

    def write_clip(self, clip: Clip) -> None:
        write_whole({self.clip_file(clip.id): clip_format.clip_to_bytes(clip)})

    def read_clip(self, clip: int) -> Clip | None:
        path = self.clip_file(clip)
        try:
            return clip_format.read_clip(path, clip)
        except BadInput as error:
            self._tell_of_clip(path, error)
            return None

    def sweep(self, in_memory: Collection[int]) -> None:
        """Delete what a crash left half written, and the clips that nothing refers to."""
        for path in self._files(_PARTIAL):
            path.unlink()
        if self._is_guarded():
            return
        spared = set(in_memory).union(*map(_links, self._whole_saves()))
        for clip, path in self.clip_files().items():
            if clip not in spared and _is_our_clip(path, clip):
                path.unlink()

    def wipe(self) -> None:
        # The save goes last, so that a wipe cut short never leaves only the backup to load.
        for path in sorted(self._files(_OURS), key=lambda it: it == self.save_file):
            path.unlink()

    def _files(self, name: re.Pattern[str]) -> list[Path]:
        # Unlike iterdir, glob finds nothing in a folder that could not be made.
        return sorted(
            it for it in self.folder.glob("*") if name.fullmatch(it.name) and it.is_file()
        )

    def _whole_saves(self, *, must_clear: bool = False) -> tuple[Save | None, Save | None]:
        """Return the save and the backup. One that is damaged is set aside, and counts as none."""
        # Both are examined first, so that nothing is moved if either is refused.
        found = {path: self._examine(path) for path in (self.save_file, self.backup_file)}
        for path, damage in found.items():
            if isinstance(damage, Problem):
                outcome = self._set_aside(path, must_clear)
                self.tell(path, f"{damage.message}; this damaged save is {outcome}", damage.line)
        last, backup = (it if isinstance(it, Save) else None for it in found.values())
        return last, backup

    def _set_aside(self, path: Path, must_clear: bool) -> str:
        names = (self.folder / f"save.damaged-{number}.json" for number in itertools.count(1))
        try:
            if self.is_locked:
                aside = path.rename(next(name for name in names if not name.exists()))
                return f"set aside as {aside.name}"
        except OSError:
            if must_clear:
                raise
        return "left as it is"

    def _is_guarded(self) -> bool:
        """Return whether there is a save that cannot be read, and so may refer to any clip."""
        found = map(self._examine, (self.save_file, self.backup_file))
        return bool(self._files(_SET_ASIDE)) or any(isinstance(it, Problem) for it in found)

    def _examine(self, path: Path) -> Save | Problem | None:
        """Return a save, or its damage. One that may be whole but cannot be used is refused."""
        try:
            with path.open("rb") as stream:
                return _decode(stream.read(limits.FILE_BYTES + 1))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise BadInput(Problem(f"cannot be read: {error.strerror}", str(path))) from None
        except NewerVersion as error:
            message = f"{error}; it is left as it is, for a newer release of Rephrased"
            raise NewerVersion(Problem(message, str(path))) from None
        except BadInput as error:
            return error.problems[0]

    def _tell_of_clip(self, path: Path, error: BadInput) -> None:
        self.tell(path, f"{error.problems[0].message}; its plaque stays empty")


def _links(save: Save | None) -> set[int]:
    return linked_clips(save.knowledge) if save else set()


def _is_our_clip(path: Path, clip: int) -> bool:
    try:
        clip_format.read_clip_ticks(path, clip)
    except BadInput:
        return False
    return True


def _encode(save: Save) -> bytes:
    # A level is named by its file, and a file's name need not be valid Unicode.
    return save_to_text(save).encode("utf-8", "backslashreplace")


@functools.lru_cache(maxsize=3)
def _decode(data: bytes) -> Save:
    """Each write looks at the save, the backup and the new save, and two of them are known."""
    return save_from_text(read_stream(io.BytesIO(data), "the save"))
