"""The public facade."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from rephrased_sim.basics.units import Value
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.hashing import digest
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.queries import read_query
from rephrased_sim.script.session import Passage, Session, Snapshot
from rephrased_sim.storage.store import open_store

StrPath = str | os.PathLike[str]


class Simulation:
    """A world to step, script and query. Bad input raises `BadInput`; a failed check, `Failure`."""

    def __init__(
        self,
        level: StrPath | None = None,
        *,
        content: StrPath | Iterable[StrPath] | None = None,
        saves: StrPath | None = None,
    ) -> None:
        """Start a level, or the open floor. Without a `saves` folder nothing is written."""
        folders = [content] if isinstance(content, str | os.PathLike) else content or ()
        library = load_content(map(Path, folders))
        start = OPEN_FLOOR if level is None else library.level(os.fspath(level))
        store = open_store(None if saves is None else Path(saves))
        self.session = Session(Playthrough(library, start, store))

    def step(self, input: Input = IDLE) -> list[Event]:
        """Run one tick, and return its events."""
        session = self.session
        events = session.playthrough.step(input)
        if session.is_checking:
            session.end_checks()
        if events:
            session.see(events)
        return events

    def run(self, text: str) -> list[Event]:
        """Run scenario text, and return its events. Its syntax is checked before any of it runs."""
        passages: list[Passage] = []
        text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
        try:
            for line in parse_scenario(text).lines:
                self.session.run(line, passages)
        finally:
            self.session.playthrough.store.wait()  # What a script saved, its caller can count on.
        return [event for passage in passages for event in passage.events]

    def get(self, query: str) -> Value:
        return read_query(self.session.state, query)

    def snapshot(self) -> Snapshot:
        """Return this moment. It can be restored any number of times, in any simulation."""
        return self.session.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self.session.restore(snapshot)

    def hash(self) -> str:
        """Return a hash of all state, equal on every platform."""
        return digest(self.session.state)

    def close(self) -> None:
        """Quit cleanly: add what was learned to the last save, and wait for the disk."""
        self.session.playthrough.quit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
