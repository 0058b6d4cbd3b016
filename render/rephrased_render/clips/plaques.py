"""Puts clips on the plaques of the Mind Palace. Each shows a still until the player zooms in."""

import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import attrs
import numpy as np
from numpy.typing import NDArray
from PIL.JpegImagePlugin import JpegImageFile

from rephrased_sim.engine.state import Scene, State
from rephrased_sim.storage.clips import Clip, Frame
from rephrased_sim.storage.store import Store

Image = NDArray[np.uint8]
Show = Callable[[str, int, Image | None], None]

_LARGEST_SIDE = 2048


@attrs.define
class Plaque:
    word: str
    place: int
    """0 for the first use, then the latest uses, newest first."""
    clip: Future[Clip | None]
    frame: Frame | None = None


class Plaques:
    def __init__(self, store: Store, show: Show) -> None:
        self._store, self._show = store, show
        self._loader = ThreadPoolExecutor(1, "clips")
        self.by_word: dict[str, list[Plaque]] = {}
        self._waiting: list[Plaque] = []
        self._visit: Scene | None = None
        """Each visit parks its own copy of the world."""
        self._zoomed_at: int | None = None
        self.seconds = 0.0
        """Of playback. It follows the clock on the wall, so that a pause does not stop it."""

    def update(self, state: State, seconds: float) -> None:
        if state.parked is not self._visit:
            self._visit = state.parked
            self._take_down()
            if state.parked:
                self._hang(state)
        # One still a frame, so that entering a full palace does not hitch.
        if self._waiting and self._waiting[0].clip.done():
            plaque = self._waiting.pop(0)
            if plaque.frame is None:
                self._play(plaque, 0)
        viewing = state.viewing
        if viewing:
            self.seconds = self.seconds + seconds if viewing.since == self._zoomed_at else 0
            self._zoomed_at = viewing.since
            for plaque in self.by_word[viewing.word]:
                if plaque.clip.done():
                    self._play(plaque, self.seconds)

    def close(self) -> None:
        self._loader.shutdown(cancel_futures=True)

    def _hang(self, state: State) -> None:
        loads: dict[int, Future[Clip | None]] = {}
        for rune in state.scene.stage.runes.values():
            word = rune.thing.word
            memory, plaques = state.knowledge[word], self.by_word.setdefault(word, [])
            for place, clip in enumerate((memory.first_clip, *memory.recent_clips[:3])):
                if clip is not None and clip in state.shelf.lengths:
                    if clip not in loads:
                        loads[clip] = self._loader.submit(self._store.read_clip, clip)
                    plaques.append(Plaque(word, place, loads[clip]))
            self._waiting += plaques

    def _take_down(self) -> None:
        for plaque in self._waiting:
            plaque.clip.cancel()
        self.by_word, self._waiting = {}, []

    def _play(self, plaque: Plaque, seconds: float) -> None:
        clip = plaque.clip.result()
        frame = clip.frame_at(seconds) if clip else None
        if frame and frame is not plaque.frame:
            plaque.frame = frame
            self._show(plaque.word, plaque.place, decoded(frame.jpeg))


def decoded(jpeg: bytes, least_width: int = 0) -> Image | None:
    """With `least_width` it may come smaller, which is quicker."""
    try:
        picture = JpegImageFile(io.BytesIO(jpeg))
        if max(picture.size) > _LARGEST_SIDE:
            return None
        picture.draft("RGB", (min(least_width, picture.width) or picture.width, 1))
        return np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
    except (OSError, SyntaxError, ValueError):
        return None
