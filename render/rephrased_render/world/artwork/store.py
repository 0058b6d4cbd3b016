"""The models and textures in use. They are read on a thread, so that the window goes on drawing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from rephrased_render.world.artwork.textures import Texture, read_texture
from rephrased_render.world.modelling.art_model import ArtModel
from rephrased_sim.basics.problems import BadInput, Problem, Severity
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.engine.stage import Stage

T = TypeVar("T")
Report = Callable[[Problem], None]


class Artwork:
    """It gives none for a file that cannot be read, and reports the cause once."""

    def __init__(self, content: Content, report: Report, *, waits: bool) -> None:
        """Unless it `waits`, it also gives none for a file that is still being read."""
        self.content, self._report, self._waits = content, report, waits
        self.arrivals = 0
        """How many files have been read. What was drawn without one is stale when this changes."""
        self._reader = ThreadPoolExecutor(1, "artwork")
        self._loads: dict[object, Future[Any]] = {}
        self._earlier: dict[object, Future[Any]] = {}
        self._told: set[str] = set()

    def enter(self, stage: Stage) -> None:
        """Start on all that a level's devices can show. Only the last level's files are kept."""
        self._earlier, self._loads = self._loads, {}
        if not self._waits:
            devices = (receiver.shape.device for receiver in stage.receivers.values())
            for device in {device.name: device for device in devices}.values():
                for source, path in device.model_files():
                    self._start_model(path, source)

    def model(self, path: str, source: Source) -> ArtModel | None:
        model: ArtModel | None = self._outcome(self._start_model(path, source))
        return model

    def texture(self, path: str, source: Source, side: int) -> Texture | None:
        return self.made(
            (path, side), lambda: read_texture(self.content.folders, path, side), source
        )

    def made(self, key: object, make: Callable[[], T], source: Source) -> T | None:
        """Return what `make` gives. It is called once for each key."""
        result: T | None = self._outcome(self._start(key, make, source))
        return result

    def made_at_once(self, key: object, make: Callable[[], T], source: Source) -> T | None:
        """The same, but on the caller's thread, for what must never be missing from a frame."""
        if key not in self._loads and key not in self._earlier:
            self._loads[key] = Future()
            self._loads[key].set_result(self._attempt(make, source))
        return self.made(key, make, source)

    def held(self) -> list[object]:
        loads = (*self._loads.values(), *self._earlier.values())
        return [load.result() for load in loads if load.done()]

    def close(self) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)

    def _start_model(self, path: str, source: Source) -> Future[Any]:
        def read() -> ArtModel:
            from rephrased_render.world.artwork.models import read_model  # trimesh is slow to load.

            return read_model(self.content.folders, path)

        return self._start(path, read, source)

    def _start(self, key: object, read: Callable[[], object], source: Source) -> Future[Any]:
        if key in self._earlier:
            self._loads[key] = self._earlier.pop(key)
        elif key not in self._loads:
            self._loads[key] = self._reader.submit(self._attempt, read, source)
            self._loads[key].add_done_callback(self._count_arrival)
        return self._loads[key]

    def _attempt(self, read: Callable[[], object], source: Source) -> object:
        try:
            return read()
        except BadInput as error:
            cause = str(error)
        except ModuleNotFoundError as error:
            cause = f'{error.name} is missing: pip install "rephrased[play]"'
        if cause not in self._told:
            self._told.add(cause)
            self._report(source.problem(cause, Severity.WARNING))
        return None

    def _count_arrival(self, _: object) -> None:
        self.arrivals += 1

    def _outcome(self, load: Future[Any]) -> Any:
        return load.result() if self._waits or load.done() else None
