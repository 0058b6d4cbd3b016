"""Keeps the sounds of timelines in step with the state, through pauses, resets and returns."""

from collections.abc import Callable
from concurrent.futures import Future

import attrs
import pygame

from rephrased_render.sound.shelf import Frames
from rephrased_render.sound.synthesis import MIXER_RATE
from rephrased_render.world.cinema.shows import shows
from rephrased_render.world.cinema.timing import EASINGS, presence, ramp
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.timelines import Sound
from rephrased_sim.engine.state import Scene

_ON_TIME_TICKS = 15
"""A sound that is later than this joins in where it would be by now."""
_CUT_MILLISECONDS = 150


@attrs.define
class _Voice:
    cue: Sound
    made: Future[tuple[Frames, float]]
    level: Level
    end: int
    """The clock at which its performance is over."""
    sound: pygame.Sound | None = None
    channel: pygame.Channel | None = None

    def follow(self, age: float, volume: float, is_paused: bool) -> None:
        if not self.made.done():
            return
        cue, (frames, own_volume) = self.cue, self.made.result()
        fade = presence(cue, age) if cue.length else EASINGS[cue.ease](ramp(age, cue.fade_in))
        if self.sound:
            self.sound.set_volume(volume * own_volume * fade)
        elif not is_paused:
            missed = int(age * MIXER_RATE / TICKS_PER_SECOND) if age > _ON_TIME_TICKS else 0
            self.sound = pygame.Sound(buffer=frames[min(missed, len(frames) - 1) :].tobytes())
            self.sound.set_volume(volume * own_volume * fade)
            self.channel = self.sound.play()
        if self.channel and self.channel.get_sound() is self.sound:
            (self.channel.pause if is_paused else self.channel.unpause)()

    def leave(self, scene: Scene) -> None:
        """What has no length rings on after its performance, unless that was cut short."""
        is_over = scene.stage.level is self.level and scene.clock >= self.end
        if self.channel and self.channel.get_sound() is self.sound:
            self.channel.unpause()
            if self.cue.length or not is_over:
                self.channel.fadeout(_CUT_MILLISECONDS)


class Soundtrack:
    def __init__(self, make: Callable[[Sound], Future[tuple[Frames, float]]]) -> None:
        self._make = make
        self._voices: dict[tuple[str, int, int], _Voice] = {}
        """By timeline, start and cue. Receivers that perform together sound once."""

    def follow(self, scene: Scene, volume: float, is_paused: bool) -> None:
        before, self._voices = self._voices, {}
        for show in shows(scene, 1):
            for index, cue in enumerate(show.timeline.sounds):
                key, age = (show.timeline.name, show.playing.start, index), show.now - cue.start
                if age >= 0 and not 0 < cue.length <= age and key not in self._voices:
                    if key not in before:
                        level, end = scene.stage.level, show.playing.end
                        before[key] = _Voice(cue, self._make(cue), level, end)
                    voice = self._voices[key] = before.pop(key)
                    voice.follow(age, volume, is_paused)
        for voice in before.values():
            voice.leave(scene)
