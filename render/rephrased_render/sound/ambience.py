"""What a place sounds like under its music. Each is made to the loop's length, with no seam."""

import random
from collections.abc import Callable

import numpy as np

from rephrased_render.sound.synthesis import RATE, Samples, chirp, looped, noise
from rephrased_sim.content.schema.scores import Ambience


def _tide(count: int, seconds: float, phase: float = 0) -> Samples:
    """From 0 to 1 and back in about that long, and a whole number of times in the loop."""
    turns = np.arange(count, dtype=np.float32) * (max(1, round(count / RATE / seconds)) / count)
    return np.asarray(0.5 - 0.5 * np.cos(2 * np.pi * (turns - phase)), np.float32)


def _birds(count: int, chance: random.Random) -> Samples:
    calls = []
    for _ in range(count // RATE // 4):
        start, pitch = chance.uniform(0, count / RATE), chance.uniform(2300, 3600)
        call = chirp(pitch, pitch * chance.choice((0.75, 1.3)), 0.09)
        calls += [(start + 0.13 * index, 0.012, call) for index in range(chance.randint(2, 4))]
    return looped(count, calls) + 0.01 * noise(900, count) * _tide(count, 9)


def _surf(count: int, chance: random.Random) -> Samples:
    """Each wave falls, and then hisses back. Gulls call over it."""
    cries = []
    for _ in range(count // RATE // 9):
        start = chance.uniform(0, count / RATE)
        cries += [(start + 0.36 * index, 0.008, chirp(1750, 1250, 0.3)) for index in range(3)]
    fall = 0.05 * noise(320, count) * (0.2 + _tide(count, 7) ** 3)
    hiss = 0.02 * noise(2600, count) * _tide(count, 7, 0.16) ** 2
    return np.asarray(looped(count, cries) + fall + hiss, np.float32)


def _rain(count: int, chance: random.Random) -> Samples:
    shower = 0.024 * noise(4200, count) * (0.7 + 0.3 * _tide(count, 13))
    patter = _drops(count, chance, 5, 0.012)
    return np.asarray(patter + shower + 0.012 * noise(700, count), np.float32)


def _drips(count: int, chance: random.Random) -> Samples:
    return _drops(count, chance, 0.5, 0.06) + 0.025 * noise(70, count)


def _drops(count: int, chance: random.Random, a_second: float, loudness: float) -> Samples:
    drops = []
    for _ in range(int(count / RATE * a_second)):
        start, pitch = chance.uniform(0, count / RATE), chance.uniform(650, 1500)
        drop, loud = chirp(pitch, pitch * 1.9, 0.05), loudness * chance.uniform(0.4, 1)
        drops += [(start, loud, drop), (start + 0.31, loud / 4, drop)]
    return looped(count, drops)


def _wind(count: int, chance: random.Random) -> Samples:
    gusts = (
        noise(pitch, count, 9) * _tide(count, seconds, chance.random()) ** 2
        for pitch, seconds in ((260, 11), (470, 7), (760, 17))
    )
    return np.asarray(0.022 * sum(gusts), np.float32)


AMBIENCES: dict[Ambience, Callable[[int, random.Random], Samples]] = {
    "none": lambda count, _: np.zeros(count, np.float32),
    "birds": _birds,
    "surf": _surf,
    "rain": _rain,
    "drips": _drips,
    "wind": _wind,
}
