"""Plays sounds and music through the mixer. With no audio device it does nothing."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import pygame

from rephrased_render.preferences.settings import Settings
from rephrased_render.sound.cues import CUES, words_spoken
from rephrased_render.sound.hooks import Choice, Hooks
from rephrased_render.sound.shelf import Frames, Shelf, composed
from rephrased_render.sound.soundtrack import Soundtrack
from rephrased_render.sound.synthesis import MIXER_RATE
from rephrased_sim.basics.problems import Problem
from rephrased_sim.content.audio import music_files, sound_files
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.scores import Score
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State

_CHANNELS = 32
_FADE_MILLISECONDS = 1500
_PIECES_KEPT = 3

Piece = Score | str
"""A theme's score, or the path of a file."""


class SoundPlayer:
    def __init__(
        self, content: Content, settings: Settings, report: Callable[[Problem], None]
    ) -> None:
        """A worker calls `report`, once for each file that cannot be played."""
        self._settings = settings
        self._hooks = Hooks(content)
        self._shelf = Shelf(content, self._hooks, report)
        self._composer = ThreadPoolExecutor(1, "composer")
        self._reader = ThreadPoolExecutor(1, "reader")
        """It works ahead, so that few sounds are made only when they are wanted."""
        self._singer = ThreadPoolExecutor(1, "singer")
        """It makes what is wanted now, which could take a good part of a frame."""
        self._soundtrack = Soundtrack(
            lambda cue: self._singer.submit(self._shelf.frames, self._hooks.for_cue(cue))
        )
        self._pieces: dict[Piece, Future[pygame.Sound | None]] = {}
        self._bad_pieces: set[Piece] = set()
        self._playing: tuple[Piece, pygame.Sound] | None = None
        try:
            pygame.mixer.init(MIXER_RATE, -16, 2, 1024, allowedchanges=0)
        except pygame.error:
            self.is_silent = True
            return
        self.is_silent = False
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(2)
        self._music = [pygame.Channel(0), pygame.Channel(1)]
        for name in CUES:
            self._reader.submit(self._shelf.built_in, name)
        for source, path in sound_files(content):
            self._reader.submit(self._shelf.file, path, source)

    def apply(self, settings: Settings) -> None:
        self._settings = settings
        if self._playing:
            self._playing[1].set_volume(self._volume(settings.music_volume))

    def hear(self, stage: Stage, events: Sequence[Event]) -> None:
        """Play a tick's events. A sound plays once however many receivers call for it."""
        if self.is_silent:
            return
        for choice in dict.fromkeys(self._hooks.for_event(stage, event) for event in events):
            if any(choice):
                self._singer.submit(self._play, choice)
        for words in filter(None, map(words_spoken, events)):
            self._singer.submit(self._sing, words)

    def play(self, cue: str) -> None:
        if not self.is_silent:
            self._singer.submit(self._play, self._hooks.for_built_in(cue))

    def follow(self, state: State, is_paused: bool) -> None:
        """Call this every frame, for the music and the sounds of timelines."""
        if not self.is_silent:
            volume = self._volume(self._settings.effects_volume)
            self._soundtrack.follow(state.scene, volume, is_paused)
            self._follow_music(state)

    def close(self) -> None:
        for worker in (self._reader, self._composer, self._singer):
            worker.shutdown(cancel_futures=True)
        pygame.mixer.quit()

    def _follow_music(self, state: State) -> None:
        """A piece fades in once a worker has composed or decoded it."""
        stage = state.scene.stage
        chapter = stage.content.chapter_of(stage.level)
        theme = stage.content.theme_of(stage.level, is_solved=state.scene.puzzle.solved)
        score = stage.content.themes[theme].score
        files = () if state.parked else music_files((stage.level, chapter))
        own = next((named for named in files if named[1] not in self._bad_pieces), None)
        piece = own[1] if own else score
        if self._playing and piece == self._playing[0]:
            return
        made = self._pieces.pop(piece, None) or (
            self._composer.submit(self._shelf.music_file, own[1], own[0])
            if own
            else self._composer.submit(composed, score)
        )
        self._pieces = dict([*self._pieces.items(), (piece, made)][-_PIECES_KEPT:])
        if not made.done():
            return
        if (sound := made.result()) is None:
            self._bad_pieces.add(piece)
            return
        self._playing = piece, sound
        self.apply(self._settings)
        self._music[0].fadeout(_FADE_MILLISECONDS)
        self._music.reverse()
        self._music[0].play(sound, -1, fade_ms=_FADE_MILLISECONDS)

    def _play(self, choice: Choice) -> None:
        self._start(*self._shelf.frames(choice))

    def _sing(self, words: tuple[str, ...]) -> None:
        self._start(self._shelf.phrase(words), 1)

    def _start(self, frames: Frames, volume: float) -> None:
        sound = pygame.Sound(buffer=frames.tobytes())
        sound.set_volume(volume * self._volume(self._settings.effects_volume))
        sound.play()

    def _volume(self, percent: int) -> float:
        # The ear hears ratios, so an even slider needs a curve.
        return float((self._settings.master_volume * percent / 10_000) ** 1.5)
