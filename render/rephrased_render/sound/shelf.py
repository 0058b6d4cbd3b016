"""Sounds as the mixer wants them. Making one takes time, so all of this runs on workers."""

import functools
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from rephrased_render.sound import music
from rephrased_render.sound.cues import CUES
from rephrased_render.sound.hooks import Choice, Hooks
from rephrased_render.sound.motifs import MOTIF_SECONDS, motifs_of
from rephrased_render.sound.synthesis import MIXER_RATE, in_room
from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Problem, Severity, quoted
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.scores import Score
from rephrased_sim.content.schema.sources import Source

Frames = NDArray[np.int16]
"""Rows of left and right, at the mixer's rate."""

_SILENCE: Frames = np.zeros((1, 2), np.int16)


class Shelf:
    def __init__(self, content: Content, hooks: Hooks, report: Callable[[Problem], None]) -> None:
        self._content, self._hooks, self._report = content, hooks, report
        self._motifs = motifs_of(content)
        self._files: dict[str, Frames | None] = {}
        self._told: set[str] = set()
        self._telling = threading.Lock()
        self.built_in = functools.cache(_built_in)
        self._motif = functools.lru_cache(64)(self._make_motif)

    def frames(self, choice: Choice) -> tuple[Frames, float]:
        """Return a sound, and its own volume."""
        hook, built_in, cue = choice
        volume = cue.volume / 1000 if cue else 1
        if cue and cue.file and (frames := self.file(cue.file, cue.source / "file")) is not None:
            return frames, volume
        if hook and (frames := self.file(hook.file, hook.source / "file")) is not None:
            return frames, volume * hook.volume / 1000
        return self.built_in(built_in) if built_in else _SILENCE, volume

    def phrase(self, words: Sequence[str]) -> Frames:
        """Return the words one after the other, each as its file or its motif."""
        step, voices = int(MOTIF_SECONDS * MIXER_RATE), [self._word(word) for word in words]
        length = max(index * step + len(frames) for index, (frames, _) in enumerate(voices))
        mixed = np.zeros((length, 2), np.float32)
        for index, (frames, volume) in enumerate(voices):
            mixed[index * step :][: len(frames)] += np.float32(volume) * frames
        return np.clip(mixed, -32767, 32767).astype(np.int16)

    def file(self, path: str, source: Source) -> Frames | None:
        if path not in self._files:
            sound = self._read(path, source, limits.SOUND_SECONDS)
            self._files[path] = pygame.sndarray.array(sound) if sound else None
        return self._files[path]

    def music_file(self, path: str, source: Source) -> pygame.Sound | None:
        return self._read(path, source, limits.MUSIC_SECONDS)

    def _word(self, word: str) -> tuple[Frames, float]:
        hook = self._hooks.by_word.get(word)
        if hook and (frames := self.file(hook.file, hook.source / "file")) is not None:
            return frames, hook.volume / 1000
        return self._motif(word), 1

    def _make_motif(self, word: str) -> Frames:
        return in_room(0.3 * self._motifs[word].make(), 0.4)

    def _read(self, path: str, source: Source, most_seconds: int) -> pygame.Sound | None:
        try:
            from rephrased_render.sound.files import read_recording

            recording = read_recording(self._content.folders, path, most_seconds)
            # The mixer brings it to its own rate. Were it read from memory, frames would wait.
            with tempfile.TemporaryDirectory() as folder:
                recording.write_wav(wav := Path(folder, "sound.wav"))
                return pygame.Sound(str(wav))
        except BadInput as error:
            cause = str(error)
        except (ImportError, OSError, RuntimeError) as error:  # Both libraries raise the last.
            cause = f"{quoted(path)} could not be made ready to play: {error}"
        with self._telling:
            if path not in self._told:
                self._told.add(path)
                self._report(source.problem(cause, Severity.WARNING))
        return None


def composed(score: Score) -> pygame.Sound:
    return pygame.Sound(buffer=in_room(music.compose(score), 0.7, is_loop=True).tobytes())


def _built_in(name: str) -> Frames:
    cue = CUES[name]
    return in_room(cue.make() * cue.loudness, 0.35)
