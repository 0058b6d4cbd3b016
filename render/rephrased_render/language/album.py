"""The pictures that screens show. Each is made on a thread. Until then a mural is a sketch."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from PIL import Image

from rephrased_render.clips.plaques import decoded
from rephrased_render.language.likenesses import likeness
from rephrased_render.language.readings import Reading
from rephrased_render.language.study import Study
from rephrased_render.world.artwork.store import Artwork, Report
from rephrased_render.world.murals.gallery import painting_of, picture_of
from rephrased_render.world.theming import Scheme
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.content.schema.themes import COMMON
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.inscription import WorldInscription, WorldMural
from rephrased_sim.storage.clips import Clip, Frame
from rephrased_sim.storage.store import Store

_CLIP_PIXELS = 320


class Film:
    """One of the player's clips, in a loop."""

    def __init__(self, clips: Future[Clip | None]) -> None:
        self._clip, self._frame = clips, Frame(0, b"")
        self.picture: Image.Image | None = None

    def wind(self, seconds: float, pixels: float) -> None:
        """Decode the frame of that moment, no larger than it takes to fill `pixels` across."""
        clip = self._clip.result() if self._clip.done() else None
        frame = clip.frame_at(seconds) if clip else None
        if frame and frame is not self._frame:
            self._frame, rows = frame, decoded(frame.jpeg, max(_CLIP_PIXELS, round(pixels)))
            self.picture = None if rows is None else Image.fromarray(rows)


class Evidence(NamedTuple):
    film: Film
    murals: list[WorldMural]
    """One that the player has seen, if any, and then the word's likeness."""


class Album:
    def __init__(self, content: Content, store: Store, report: Report) -> None:
        self._content, self._store = content, store
        self._artwork = Artwork(content, report, waits=False)
        self._easel = Artwork(content, report, waits=False)
        """Another thread, so that the map never waits behind murals."""
        self._loader = ThreadPoolExecutor(1, "album")
        self._prepared: object = None
        self._schemes: dict[tuple[str, bool], Scheme] = {}

    def prepare(self, state: State, study: Study, *, high_contrast: bool) -> None:
        """Start on the paintings that the board or the next set to decipher will want."""
        stage, purpose = state.scene.stage, (state.scene.stage, study.sets, len(study.readings))
        if purpose == self._prepared:
            return
        self._prepared = purpose
        here = (one for one in study.readings if stage.level.offered and one.level is stage.level)
        wanted = [self.placed(reading, state) for reading in here]
        for word in study.sets[0].meanings if study.sets else ():
            wanted += self._murals(word, state, study)
        for mural in wanted:
            if isinstance(mural, WorldMural):
                painting_of(self._artwork, self.scheme(COMMON, high_contrast), mural)

    def evidence(self, word: str, state: State, study: Study) -> Evidence:
        clips = [clip for clip in recall(state, word).clips if clip in state.shelf.lengths]
        film = Film(self._loader.submit(self._first_filmed, clips))
        return Evidence(film, self._murals(word, state, study))

    def placed(self, reading: Reading, state: State) -> WorldInscription | None:
        """One whose level has since been edited may no longer load."""
        try:
            return reading.placed(state.world.stage)
        except BadInput:
            return None

    def mural(self, mural: WorldMural, *, high_contrast: bool) -> Image.Image | None:
        return picture_of(self._artwork, self.scheme(COMMON, high_contrast), mural)

    def painted(
        self, key: object, paint: Callable[[], Image.Image], source: Source
    ) -> Image.Image | None:
        return self._easel.made(key, paint, source)

    def scheme(self, theme: str, high_contrast: bool) -> Scheme:
        key = theme, high_contrast
        if key not in self._schemes:
            self._schemes[key] = Scheme(self._content, theme, high_contrast=high_contrast)
        return self._schemes[key]

    def close(self) -> None:
        self._artwork.close()
        self._easel.close()
        self._loader.shutdown(cancel_futures=True)

    def _murals(self, word: str, state: State, study: Study) -> list[WorldMural]:
        seen = next((one for one in study.readings if one.depicts(word)), None)
        murals = (seen and self.placed(seen, state), likeness(state.world.stage, word, study.met))
        return [mural for mural in murals if isinstance(mural, WorldMural)]

    def _first_filmed(self, ids: list[int]) -> Clip | None:
        return next(
            (clip for clip in map(self._store.read_clip, ids) if clip and clip.frames), None
        )
