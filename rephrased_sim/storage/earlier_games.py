"""The games that were put away, each whole in a folder of its own. Nothing deletes them.

A game's files cannot move in one step, so they pass through one folder, `moving`. Whatever is in
there belongs in the profile, which makes a move that was cut short easy to mend.
"""

import enum
import re
import shutil
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path

import attrs

from rephrased_sim.basics.whole_files import PARTIAL_SUFFIX, write_whole
from rephrased_sim.engine.state import Save
from rephrased_sim.storage.aside import set_aside

_TIME_FORMAT = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"([-0-9]{17})-([a-z]+)")
_UNSEEN = "unseen"


class Reason(enum.Enum):
    ERASED = "erased"
    """By New game or `--wipe`."""
    SWAPPED = "swapped"
    """Another game was brought back in its place."""
    CONFLICT = "conflict"
    """The save changed on disk while a game was running."""
    UNPLAYABLE = "unplayable"
    """Its level was not in the campaign."""
    VISIT = "visit"
    """It was a visit to one of the campaign's rooms, and the campaign went on elsewhere."""


@attrs.frozen
class EarlierGame:
    folder: Path
    time: datetime
    reason: Reason
    save: Save | None = None


def kept_in(folder: Path) -> str:
    return f'kept in {folder.parent.name}/{folder.name}, under "Earlier games" on the title screen'


class EarlierGames:
    """Only the holder of the profile's lock may change these."""

    def __init__(self, profile: Path) -> None:
        self._profile = profile
        self._folder = profile / "earlier"
        self._moving = self._folder / "moving"

    @property
    def is_moving(self) -> bool:
        return self._moving.is_dir()

    def newest_first(self) -> list[EarlierGame]:
        games = []
        for folder in sorted(self._folder.glob("*/"), reverse=True):
            if name := _NAME.fullmatch(folder.name):
                try:
                    time, reason = datetime.strptime(name[1], _TIME_FORMAT), Reason(name[2])
                except ValueError:
                    continue
                games.append(EarlierGame(folder, time, reason))
        return games

    def put_away(self, files: Iterable[Path], reason: Reason) -> Path:
        """Move these files of the profile: all of them, or none."""
        self._moving.mkdir(parents=True, exist_ok=True)
        try:
            for path in files:
                path.rename(self._moving / path.name)
            return self._moving.rename(self._new_folder(reason))
        finally:
            self.mend()

    def bring_back(self, game: EarlierGame) -> None:
        game.folder.rename(self._moving)
        self.mend()

    def mend(self) -> None:
        """Move into the profile whatever is on its way in or out."""
        if not self.is_moving:
            return
        (self._moving / _UNSEEN).unlink(missing_ok=True)
        for path in sorted(self._moving.iterdir()):
            home = self._profile / path.name
            if home.exists():
                set_aside(home, "other")
            path.rename(home)
        self._moving.rmdir()

    def add_copy(self, files: Iterable[tuple[str, bytes]], reason: Reason) -> Path:
        """Write a game from its files' names and contents. It appears whole, or not at all."""
        partial = self._folder / f"copy{PARTIAL_SUFFIX}"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        try:
            for name, data in files:
                write_whole({partial / name: data})
            if reason is Reason.CONFLICT:
                (partial / _UNSEEN).touch()
            return partial.rename(self._new_folder(reason))
        finally:
            shutil.rmtree(partial, ignore_errors=True)

    def take_unseen(self) -> list[Path]:
        """Return each conflict once. One that was found while quitting had no window to show in."""
        marks = sorted(self._folder.glob(f"*/{_UNSEEN}"))
        for mark in marks:
            mark.unlink()
        return [mark.parent for mark in marks]

    def _new_folder(self, reason: Reason) -> Path:
        time, taken = datetime.now().replace(microsecond=0), self.newest_first()
        while any(game.time == time for game in taken):
            time += timedelta(seconds=1)
        return self._folder / f"{time.strftime(_TIME_FORMAT)}-{reason.value}"
