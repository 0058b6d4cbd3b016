"""Where a playthrough's saves and clips go."""

from collections.abc import Sequence
from pathlib import Path

from rephrased_sim.content.problems import BadInput
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import Save, State


class Store:
    """The throw-away store. The state already holds the last save, so there is nothing to do."""

    def read(self, state: State) -> tuple[Save | None, Shelf]:
        """Return what a start after a crash would find."""
        return state.save, state.shelf

    def follow(self, state: State, events: Sequence[Event]) -> None:
        """Mirror the state's last save, and the clips that these events start and keep."""

    def close(self) -> None:
        """Wait for all that is unwritten."""


def open_store(folder: Path | None) -> Store:
    if folder is not None:
        raise BadInput("saving to a folder is not built yet")
    return Store()
