"""Plays cues, motifs and music through the mixer. With no audio device it does nothing."""

import functools
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import pygame

from rephrased_render.preferences.settings import Settings
from rephrased_render.sound import music
from rephrased_render.sound.cues import CUES, cue_for, words_spoken
from rephrased_render.sound.motifs import MOTIF_SECONDS, Motif, motifs_of
from rephrased_render.sound.synthesis import RATE, in_room, mix
from rephrased_sim.content.library import Content
from rephrased_sim.engine.events import Event

_CHANNELS = 24
_FADE_MILLISECONDS = 1500


class SoundPlayer:
    def __init__(self, content: Content, settings: Settings) -> None:
        self._motifs = motifs_of(content)
        self._settings = settings
        self._composer = ThreadPoolExecutor(1, "composer")
        self._singer = ThreadPoolExecutor(1, "singer")
        """Making a phrase would take a good part of a frame."""
        self._pieces: dict[int, Future[pygame.Sound]] = {}
        self._playing: int | None = None
        self._cue = functools.cache(_cue_sound)
        self._phrase = functools.lru_cache(64)(_phrase_sound)
        try:
            pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
        except pygame.error:
            self.is_silent = True
            return
        self.is_silent = False
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(2)
        self._music = [pygame.Channel(0), pygame.Channel(1)]
        for name in CUES:
            self._composer.submit(self._cue, name)

    def apply(self, settings: Settings) -> None:
        self._settings = settings
        if self._playing is not None:
            self._pieces[self._playing].result().set_volume(self._volume(settings.music_volume))

    def hear(self, events: Sequence[Event]) -> None:
        """Play a tick's events. A cue sounds once however many receivers call for it."""
        for name in dict.fromkeys(filter(None, map(cue_for, events))):
            self.play(name)
        for words in filter(None, map(words_spoken, events)):
            if not self.is_silent:
                self._singer.submit(self._sing, words)

    def play(self, cue: str) -> None:
        if not self.is_silent:
            self._start(self._cue(cue))

    def play_music(self, chapter: int) -> None:
        """Call this every frame. The piece fades in once a worker has composed it."""
        if self.is_silent or chapter == self._playing:
            return
        if chapter not in self._pieces:
            self._pieces[chapter] = self._composer.submit(_music_sound, chapter)
        if self._pieces[chapter].done():
            self._playing = chapter
            self.apply(self._settings)
            self._music[0].fadeout(_FADE_MILLISECONDS)
            self._music.reverse()
            self._music[0].play(self._pieces[chapter].result(), -1, fade_ms=_FADE_MILLISECONDS)

    def close(self) -> None:
        self._composer.shutdown(cancel_futures=True)
        self._singer.shutdown(cancel_futures=True)
        pygame.mixer.quit()

    def _sing(self, words: tuple[str, ...]) -> None:
        self._start(self._phrase(*(self._motifs[word] for word in words)))

    def _start(self, sound: pygame.Sound) -> None:
        sound.set_volume(self._volume(self._settings.effects_volume))
        sound.play()

    def _volume(self, percent: int) -> float:
        # The ear hears ratios, so an even slider needs a curve.
        return float((self._settings.master_volume * percent / 10_000) ** 1.5)


def _cue_sound(name: str) -> pygame.Sound:
    cue = CUES[name]
    return pygame.Sound(buffer=in_room(cue.make() * cue.loudness, 0.35).tobytes())


def _phrase_sound(*motifs: Motif) -> pygame.Sound:
    phrase = mix(
        *((index * MOTIF_SECONDS, 0.3, motif.make()) for index, motif in enumerate(motifs))
    )
    return pygame.Sound(buffer=in_room(phrase, 0.4).tobytes())


def _music_sound(chapter: int) -> pygame.Sound:
    return pygame.Sound(buffer=in_room(music.compose(chapter), 0.7, is_loop=True).tobytes())
