"""The public facade."""

import io
import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, overload

from rephrased_sim.basics.problems import BadInput, printable, quoted
from rephrased_sim.basics.units import format_number
from rephrased_sim.basics.wording import listed
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.hashing import digest
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.moments import key_of
from rephrased_sim.engine.plain_data import WorldData, world_data
from rephrased_sim.engine.state import State
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.pickling import Snapshot
from rephrased_sim.script.queries import read_query
from rephrased_sim.script.session import Passage, Session
from rephrased_sim.storage.store import open_store

if TYPE_CHECKING:
    from PIL.Image import Image

StrPath = str | os.PathLike[str]

_NOTEBOOK_SIZE = (800, 450)
_MOST_THINGS_LISTED = 30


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

    @overload
    def get(self, query: Literal["tick", "board.lit"]) -> int: ...
    @overload
    def get(self, query: Literal["player.x", "player.y", "player.z"]) -> float: ...
    @overload
    def get(self, query: Literal["orb.radius"]) -> float | None: ...
    @overload
    def get(
        self, query: Literal["solved", "board.open", "palace.open", "palace.playing"]
    ) -> bool: ...
    @overload
    def get(self, query: Literal["level", "board.selected"]) -> str: ...
    @overload
    def get(
        self,
        query: Literal[
            "checkpoint",
            "pending",
            "candidate",
            "board.match",
            "player.carrying",
            "palace.focus",
            "camera.owner",
        ],
    ) -> str | None: ...
    @overload
    def get(self, query: str) -> Any: ...
    def get(self, query: str) -> Any:
        """Return a query's value. No checker can tell the type of one that names a thing."""
        return read_query(self.session.state, query)

    def state(self) -> WorldData:
        """Return the whole visible world, as new plain data that is fit for JSON."""
        return world_data(self.session.state)

    def key(self) -> Hashable:
        """Return a value that two moments share only if play goes on alike from both."""
        return key_of(self.session.state)

    def picture(self, size: tuple[int, int] = (1280, 720), *, whole: bool = False) -> "Image":
        """Draw this moment as the game does, or the `whole` level. It needs the extra `play`."""
        from rephrased_render.extra import needing_play_extra
        from rephrased_render.world.options import LONGEST_SIDE, Options

        sides = range(1, LONGEST_SIDE + 1)
        if len(size) != 2 or not all(isinstance(side, int) and side in sides for side in size):
            raise BadInput(f"size is two whole numbers from 1 to {sides[-1]}; found {quoted(size)}")
        with needing_play_extra():
            from rephrased_render.offscreen import take_picture

        return take_picture(self.session.state, size, Options(whole_level=whole))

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

    def __repr__(self) -> str:
        return f"<Simulation of {printable(self.get('level'))} at tick {self.get('tick')}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str | bytes]:
        """A notebook shows the picture. A terminal, or a notebook that has none, shows the text."""
        text, png = "\n".join((repr(self), *_listing(self.state()))), io.BytesIO()
        try:
            self.picture(_NOTEBOOK_SIZE).save(png, "PNG")
        except BadInput as error:
            return {"text/plain": f"{text}\nThere is no picture: {error}"}
        return {"text/plain": text, "image/png": png.getvalue()}


Moment = Simulation | Snapshot | State


def state_of(moment: Moment) -> State:
    if isinstance(moment, Simulation):
        return moment.session.state
    if not isinstance(moment, Snapshot | State):
        raise TypeError(f"expected a Simulation or a snapshot, found {type(moment).__name__}")
    return moment.state if isinstance(moment, Snapshot) else moment


def _listing(world: WorldData) -> list[str]:
    player, things = world["player"], []
    for id, thing in world["things"].items():
        what = (thing["kind"], thing["written"].get("word") or thing["noun"], thing["status"])
        place = f"{format_number(thing['x'])} {format_number(thing['y'])}"
        things.append(f"{id} at {place}: {', '.join(filter(None, what))}")
    learned = [word for word, memory in world["words"].items() if memory["learned"]]
    return [
        f"Sol is at {format_number(player['x'])} {format_number(player['y'])}, "
        f"and can draw {', '.join(learned) or 'no word'}",
        *([listed(things, "\n", _MOST_THINGS_LISTED)] if things else []),
    ]
