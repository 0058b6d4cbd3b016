"""The files of one saves folder. Each decision is made from what is on the disk at that moment."""

import functools
import io
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import attrs
import filelock

from rephrased_sim.basics import limits
from rephrased_sim.basics.files import read_stream
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.whole_files import PARTIAL_SUFFIX, write_whole
from rephrased_sim.engine.knowledge.words import linked_clips
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import Save
from rephrased_sim.storage import clip_format
from rephrased_sim.storage.aside import set_aside
from rephrased_sim.storage.clips import Clip
from rephrased_sim.storage.documents import NewerVersion
from rephrased_sim.storage.earlier_games import EarlierGame, EarlierGames, Reason, kept_in
from rephrased_sim.storage.save_format import save_from_text, save_to_text

JOURNAL_NAME = "journal.json"

_SAVES = r"save(?:\.backup|\.campaign)?\.json"
_CLIP = re.compile(r"clip-([0-9]{6}|[1-9][0-9]{6,8})\.zip")
_DAMAGED = re.compile(r"save\.damaged-[0-9]+\.json")
_DISPLACED = r"clip-[0-9]+\.other-[0-9]+\.zip"
_PARTIAL = re.compile(rf"(?:{_SAVES}|{_CLIP.pattern}){re.escape(PARTIAL_SUFFIX)}")
_OF_A_GAME = re.compile(
    "|".join(
        (
            _SAVES,
            _CLIP.pattern,
            _DAMAGED.pattern,
            _DISPLACED,
            _PARTIAL.pattern,
            re.escape(JOURNAL_NAME),
        )
    )
)


class Saves(NamedTuple):
    last: Save | None = None
    backup: Save | None = None
    campaign: Save | None = None
    """The campaign's last save, while the last one is of a visit to another level."""

    @property
    def to_load(self) -> Save | None:
        return self.last or self.backup or self.campaign


class _Copy(NamedTuple):
    save: Save
    reason: Reason
    cause: str


class Profile:
    """It changes nothing in the folder unless it holds the lock.

    The lock stops other copies of the game, but not a program that syncs the folder. So it
    remembers what it has read and written, and neither replaces nor deletes anything else.
    """

    def __init__(self, folder: Path, report: Callable[[Problem], None]) -> None:
        self.folder = folder.absolute()
        self.save_file = self.folder / "save.json"
        self.backup_file = self.folder / "save.backup.json"
        self.campaign_file = self.folder / "save.campaign.json"
        self._earlier = EarlierGames(self.folder)
        self._report = report
        self._lock: filelock.BaseFileLock | None = None
        self._seen_save: Save | None = None
        self._seen_campaign: Save | None = None
        self._written_save: Save | None = None
        self._seen_clips: set[int] = set()
        self._replaceable_clips: set[int] = set()
        """Those that this run wrote, or has made a copy of."""
        self._displaced_clips: dict[int, Path] = {}
        self._owed_copies: list[_Copy] = []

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
        self._written_save, self._replaceable_clips, self._displaced_clips = None, set(), {}
        try:
            self._earlier.mend()
        except OSError as error:
            self.unlock()
            return f"{error.filename} cannot be moved back into this folder ({error.strerror})"
        return None

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def tell(self, path: Path, message: str, line: int | None = None) -> None:
        self._report(Problem(message, str(path), line))

    def peek(self) -> Saves:
        """Return the saves that `load` would, and neither change nor say anything."""
        return Saves(*map(_if_whole, self._examine_all().values()))

    def load(self) -> tuple[Saves, Shelf]:
        """Return the saves that are whole, and the clips that can be played."""
        had_save = self.save_file.exists()
        saves = self._whole_saves()
        if saves.last is None and saves.to_load:
            path = self.backup_file if saves.backup else self.campaign_file
            self.tell(path, "loaded this backup, as the last save is damaged or gone")
        elif saves.last is None and had_save:
            self.tell(self.folder, "has no backup to load, so the game starts anew")
        backup, linked, lengths = saves.backup, _links(saves.to_load), {}
        clips = self.clip_files()
        for clip, path in clips.items():
            try:
                lengths[clip] = clip_format.read_clip_ticks(path, clip)
            except BadInput as error:
                if clip in linked:
                    self._tell_of_clip(path, error)
        next_clip = max(max(clips, default=0) + 1, backup.next_clip if backup else 1)
        self._seen_save, self._seen_campaign = saves.to_load, saves.campaign
        self._seen_clips, self._owed_copies = set(clips), []
        return saves, Shelf(lengths, next_clip, tuple(sorted(_links(backup))), self._is_guarded())

    def clear_way_for_save(self) -> None:
        """Set aside what would have `load` refuse a save that is itself whole."""
        if not (self.is_locked and _if_whole(self._examine(self.save_file))):
            return
        for path in (self.backup_file, self.campaign_file):
            try:
                self._examine(path)
            except BadInput:
                outcome = self._set_aside(path, must_clear=False)
                self.tell(path, f"cannot be read by this release, and is {outcome}")

    def write_save(self, save: Save, campaign: Save | None) -> None:
        """Make this the save, and the one that was there the backup."""
        data = _encode(save)
        _decode(data)  # A save that could not be loaded must not displace one that can.
        before = self._keep_what_is_at_risk(must_clear=True)
        files = {}
        if campaign and campaign != before.campaign:
            files[self.campaign_file] = _encode(campaign)
        if before.last != save:
            if before.last:
                files[self.backup_file] = _encode(before.last)
            files[self.save_file] = data
        self._seen_campaign = campaign or self._seen_campaign
        if files:
            write_whole(files)
        self._seen_save = self._written_save = save
        if before.campaign and not campaign:
            self.campaign_file.unlink()

    def owe_copy(self, save: Save, reason: Reason, cause: str) -> None:
        """Have this save kept as an earlier game, before anything else is written."""
        self._owed_copies.append(_Copy(save, reason, cause))

    def keep_own_save(self) -> None:
        """Before this run lets go of the save that it wrote, keep that if another replaced it."""
        own = self._written_save
        try:
            is_replaced = _if_whole(self._examine(self.save_file)) not in (None, own)
        except BadInput:
            is_replaced = True
        if own and is_replaced:
            cause = "was changed by another program while this game ran; this game's last save"
            self._keep_copy(_Copy(own, Reason.CONFLICT, cause), {})
            self._written_save = None

    def clip_file(self, clip: int) -> Path:
        return self.folder / f"clip-{clip:06}.zip"

    def clip_files(self) -> dict[int, Path]:
        return {int(path.stem.removeprefix("clip-")): path for path in self._files(_CLIP)}

    def write_clip(self, clip: Clip) -> None:
        path = self.clip_file(clip.id)
        if path.exists():
            self._keep_what_is_at_risk()
            if clip.id not in self._replaceable_clips:
                aside = self._displaced_clips[clip.id] = set_aside(path, "other")
                self.tell(path, f"is a clip of another game, and is set aside as {aside.name}")
        write_whole({path: clip_format.clip_to_bytes(clip)})
        self._seen_clips.add(clip.id)
        self._replaceable_clips.add(clip.id)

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
        last, backup, _ = self._keep_what_is_at_risk()
        if self._is_guarded():
            return
        unlinked = self._seen_clips.difference(in_memory, _links(last), _links(backup))
        for clip, path in self.clip_files().items():
            if clip in unlinked and _is_our_clip(path, clip):
                path.unlink()

    def earlier_games(self) -> list[EarlierGame]:
        """Return them newest first, each with the save that it would go on from."""
        games = []
        for game in self._earlier.newest_first():
            try:
                saves = Profile(game.folder, self._report).peek()
            except BadInput:
                saves = Saves()
            games.append(attrs.evolve(game, save=saves.campaign or saves.to_load))
        return games

    def tell_of_unseen_conflicts(self) -> None:
        for folder in self._earlier.take_unseen():
            cause = "changed on disk while the game last ran; the save that gave way"
            self._tell_of_copy(cause, folder)

    def put_away(self, reason: Reason) -> EarlierGame | None:
        """Move the whole game into a folder of its own, if there is a game."""
        files = [path for path in self.folder.iterdir() if _OF_A_GAME.fullmatch(path.name)]
        if not files:
            return None
        folder = self._earlier.put_away(sorted(files), reason)
        return next(game for game in self._earlier.newest_first() if game.folder == folder)

    def bring_back(self, game: EarlierGame) -> None:
        """Have an earlier game and the present one trade places."""
        present = self.put_away(Reason.SWAPPED)
        try:
            self._earlier.bring_back(game)
        except OSError:
            if present and not self._earlier.is_moving:
                self._earlier.bring_back(present)
            raise

    def _keep_what_is_at_risk(self, *, must_clear: bool = False) -> Saves:
        """Make the copies that are due before the folder changes, and return its saves."""
        while self._owed_copies:
            self._keep_copy(self._owed_copies[0], {})
            del self._owed_copies[0]
        saves = self._whole_saves(must_clear=must_clear)
        if saves.last and saves.last != self._seen_save:
            self._keep_other_save(saves.last)
            self._seen_save = saves.last
        if saves.campaign and saves.campaign != self._seen_campaign:
            self._keep_other_save(saves.campaign)
            self._seen_campaign = saves.campaign
        return saves

    def _keep_other_save(self, save: Save) -> None:
        cause = "was changed by another program while this game ran; that save"
        self._keep_copy(_Copy(save, Reason.CONFLICT, cause), self._displaced_clips)
        self._replaceable_clips |= _links(save)

    def _keep_copy(self, copy: _Copy, clips_elsewhere: dict[int, Path]) -> None:
        def files() -> Iterator[tuple[str, bytes]]:
            yield self.save_file.name, _encode(copy.save)
            sources = {JOURNAL_NAME: self.folder / JOURNAL_NAME}
            for clip in sorted(_links(copy.save)):
                path = self.clip_file(clip)
                sources[path.name] = clips_elsewhere.get(clip, path)
            for name, path in sources.items():
                if path.is_file():
                    yield name, path.read_bytes()

        twins = (game.folder for game in self.earlier_games() if game.save == copy.save)
        folder = next(twins, None) or self._earlier.add_copy(files(), copy.reason)
        self._tell_of_copy(copy.cause, folder)

    def _tell_of_copy(self, cause: str, folder: Path) -> None:
        self.tell(self.save_file, f"{cause} is {kept_in(folder)}")

    def _files(self, name: re.Pattern[str]) -> list[Path]:
        # Unlike iterdir, glob finds nothing in a folder that could not be made.
        paths = self.folder.glob("*")
        return sorted(path for path in paths if name.fullmatch(path.name) and path.is_file())

    def _whole_saves(self, *, must_clear: bool = False) -> Saves:
        """One that is damaged is set aside, and counts as none."""
        # All are examined first, so that nothing is moved if any is refused.
        found = self._examine_all()
        for path, damage in found.items():
            if isinstance(damage, Problem):
                outcome = self._set_aside(path, must_clear)
                self.tell(path, f"{damage.message}; this damaged save is {outcome}", damage.line)
        return Saves(*map(_if_whole, found.values()))

    def _set_aside(self, path: Path, must_clear: bool) -> str:
        try:
            if self.is_locked:
                return f"set aside as {set_aside(path, 'damaged', stem='save').name}"
        except OSError:
            if must_clear:
                raise
        return "left as it is"

    def _is_guarded(self) -> bool:
        """Return whether there is a save that cannot be read, and so may refer to any clip."""
        found = self._examine_all().values()
        return bool(self._files(_DAMAGED)) or any(isinstance(each, Problem) for each in found)

    def _examine_all(self) -> dict[Path, Save | Problem | None]:
        paths = (self.save_file, self.backup_file, self.campaign_file)
        return {path: self._examine(path) for path in paths}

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


def _if_whole(found: Save | Problem | None) -> Save | None:
    return found if isinstance(found, Save) else None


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
