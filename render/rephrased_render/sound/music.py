"""A quiet loop for each chapter: slow chords, and a few notes that wander over them."""

import random
from typing import NamedTuple

import numpy as np

from rephrased_render.sound.synthesis import (
    BELL,
    HARP,
    RATE,
    WOOD,
    Partials,
    Samples,
    degree,
    mix,
    strike,
    swell,
)

PALACE = -1
"""In the place of a chapter's number."""


class Score(NamedTuple):
    chords: tuple[tuple[int, ...], ...]
    """In semitones from D. All keep to one key, so every cue and motif is in tune with them."""
    beat_seconds: float
    instrument: Partials
    busyness: float


_D, _E_MINOR, _F_MINOR = (-12, -5, 4), (-10, -3, 7), (-8, -1, 7)
_G, _A, _B_MINOR = (-19, -7, 9), (-17, -5, 2), (-15, -8, 0)
_SCORES = (
    Score((_D, _G, _B_MINOR, _G), 0.9, HARP, 0.45),
    Score((_G, _A, _G, _D), 0.8, BELL, 0.4),
    Score((_B_MINOR, _G, _F_MINOR, _A), 1.0, BELL, 0.3),
    Score((_E_MINOR, _A, _E_MINOR, _B_MINOR), 0.75, WOOD, 0.55),
    Score((_G, _D, _A, _B_MINOR), 0.7, HARP, 0.6),
)
_PALACE_SCORE = Score((_G, _F_MINOR, _E_MINOR, _D), 1.2, BELL, 0.25)
_BEATS_A_CHORD = 8


def compose(chapter: int) -> Samples:
    score = _PALACE_SCORE if chapter == PALACE else _SCORES[max(chapter - 1, 0) % len(_SCORES)]
    chance, bar = random.Random(f"chapter {chapter}"), score.beat_seconds * _BEATS_A_CHORD
    notes, step = [], 5
    for index, chord in enumerate(score.chords):
        notes += [(index * bar, 0.05, swell(tone, tone, 1.8 * bar)) for tone in chord]
        for beat in range(_BEATS_A_CHORD):
            if chance.random() < score.busyness:
                step = min(max(step + chance.choice((-2, -1, 1, 2)), 2), 10)
                note = strike(score.instrument, degree(step), 3.0)
                start = index * bar + beat * score.beat_seconds
                notes.append((start, chance.uniform(0.05, 0.1), note))
    # What rings on past the end is laid over the start.
    count, whole = int(len(score.chords) * bar * RATE) // 4096 * 4096, mix(*notes)
    return np.asarray(np.pad(whole, (0, 2 * count - len(whole))).reshape(2, count).sum(axis=0))
