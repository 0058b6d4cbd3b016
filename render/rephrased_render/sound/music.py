"""Composes a theme's score: a quiet loop of chords, a tune over them, and the place's own sound."""

import functools
import random
import typing
from collections.abc import Callable, Iterator

from rephrased_render.sound.ambience import AMBIENCES
from rephrased_render.sound.synthesis import (
    BELL,
    FLUTE,
    GLASS,
    HARP,
    HORN,
    RATE,
    WOOD,
    Note,
    Samples,
    blow,
    looped,
    strike,
    swell,
)
from rephrased_sim.content.schema.scores import Instrument, Mode, Score

_SCALE = (0, 2, 4, 5, 7, 9, 11)
"""Every mode is these notes from another start, so every cue and motif is in tune with it."""
_MODES = typing.get_args(Mode)

_INSTRUMENTS: dict[Instrument, Callable[[int, float], Samples]] = {
    "harp": lambda tone, _: strike(HARP, tone, 3),
    "bell": lambda tone, _: strike(BELL, tone + 12, 4),
    "wood": lambda tone, _: 1.3 * strike(WOOD, tone, 1.2),
    "glass": lambda tone, _: 0.8 * strike(GLASS, tone + 12, 6),
    "flute": lambda tone, seconds: 0.5 * blow(FLUTE, tone + 12, seconds),
    "horn": lambda tone, seconds: 0.7 * blow(HORN, tone, seconds),
}
"""Each is given a note, and the seconds until the next."""


def compose(score: Score) -> Samples:
    chance, bar = random.Random(f"{score.mode} {score.chords}"), 60 / score.tempo * score.beats
    # A length of whole blocks is quick to transform. The beat stretches a little to fit it.
    count = int(len(score.chords) * bar * RATE) // 4096 * 4096
    beat = count / RATE / len(score.chords) / score.beats
    notes = [*_backing(score, beat), *_tune(score, beat, chance)]
    return looped(count, notes) + AMBIENCES[score.ambience](count, chance)


def _tone(step: int) -> int:
    octave, index = divmod(step, len(_SCALE))
    return 12 * octave + _SCALE[index]


def _root(score: Score, chord: int) -> int:
    """Return the step of the scale that a chord stands on, near the key's own note."""
    return (_MODES.index(score.mode) + chord - 1 + 2) % len(_SCALE) - 2


def _backing(score: Score, beat: float) -> Iterator[Note]:
    bar = beat * score.beats
    held = functools.cache(lambda step: swell(_tone(step), _tone(step), 1.8 * bar))
    plucked = functools.cache(lambda step: strike(HARP, _tone(step), 2))
    for index, chord in enumerate(score.chords):
        start, root = index * bar, _root(score, chord) - 7
        # What is held is at its fullest in the middle of its bar.
        early = start - 0.4 * bar
        match score.backing:
            case "chords":
                yield from ((early, 0.04, held(root + step)) for step in (0, 4, 9))
            case "choir":
                yield from ((early, 0.026, held(root + step)) for step in (-7, 0, 4, 7, 9, 11))
            case "drone":
                yield from ((early, 0.04, held(_root(score, 1) + step)) for step in (-14, -10))
                for at, step in ((0, 0), (score.beats // 2, 4), (score.beats - 1.5, 2)):
                    yield start + at * beat, 0.09, strike(WOOD, _tone(root + step), 1)
            case "arpeggio":
                yield early, 0.035, held(root)
                for half in range(2 * score.beats):
                    step = (0, 4, 7, 9, 11, 9, 7, 4)[half % 8]
                    yield start + half * beat / 2, 0.05, plucked(root + step)
            case "waltz":
                for at in range(score.beats):
                    steps, loudness = ((7, 9), 0.03) if at % 3 else ((at // 3 * -3,), 0.11)
                    yield from ((start + at * beat, loudness, plucked(root + one)) for one in steps)


def _tune(score: Score, beat: float, chance: random.Random) -> Iterator[Note]:
    """Two figures call and answer, moved to each bar's chord. The last bar comes to rest."""
    call, answer = (_figure(score, chance) for _ in range(2))
    play = functools.cache(_INSTRUMENTS[score.lead])
    for index, chord in enumerate(score.chords):
        figure = (call, answer, call, _figure(score, chance))[index % 4]
        figure = figure[:1] if index == len(score.chords) - 1 else figure
        ends = [at for at, _ in figure[1:]] + [score.beats]
        for (at, step), end in zip(figure, ends, strict=False):
            note = play(_tone(_root(score, chord) + step), (end - at) * beat)
            yield (index * score.beats + at) * beat, chance.uniform(0.07, 0.1), note


def _figure(score: Score, chance: random.Random) -> list[tuple[int, int]]:
    """Return beats, and steps above the chord's root. Only passing notes lie outside the chord."""
    beats = [0, *chance.sample(range(1, score.beats), score.beats - 1)]
    figure, step = [], chance.choice((2, 4, 7))
    for at in sorted(beats[: round(score.beats * score.busyness / 1000)]):
        figure.append((at, step))
        near = range(step - 3, step + 4)
        allowed = (0, 1, 2, 4, 7, 8, 9) if step % 7 in (0, 2, 4) else (0, 2, 4, 7, 9)
        step = chance.choice([one for one in near if one in allowed and one != step])
    return figure
