"""A tune for each word. Verbs are plucked and nouns are low bells, so the kind can be heard."""

import itertools
import random
from typing import NamedTuple

from rephrased_render.sound.synthesis import BELL, HARP, Samples, degree, mix, strike
from rephrased_sim.content.library import Content

MOTIF_SECONDS = 0.5

_RHYTHMS = ((0, 0.14, 0.28), (0, 0.09, 0.33), (0, 0.24, 0.33))
_TUNES = list(itertools.permutations(range(7), 3))


class Motif(NamedTuple):
    is_verb: bool
    steps: tuple[int, ...]
    rhythm: tuple[float, ...]

    def make(self) -> Samples:
        partials, lowest, seconds = (HARP, 3, 0.7) if self.is_verb else (BELL, -1, 1.2)
        notes = (strike(partials, degree(lowest + step), seconds) for step in self.steps)
        return mix(*((start, 1.0, note) for start, note in zip(self.rhythm, notes, strict=True)))


def motifs_of(content: Content) -> dict[str, Motif]:
    """Choose by the word's strokes, so that adding a word leaves the other tunes as they were."""
    motifs: dict[str, Motif] = {}
    taken: set[tuple[int, ...]] = set()
    for name, word in content.words.items():
        chance = random.Random(content.patterns[name])
        first, rhythm = int(chance.random() * len(_TUNES)), _RHYTHMS[int(chance.random() * 3)]
        if len(taken) == len(_TUNES):
            taken.clear()
        steps = next(tune for tune in _TUNES[first:] + _TUNES[:first] if tune not in taken)
        taken.add(steps)
        motifs[name] = Motif(word.type == "verb", steps, rhythm)
    return motifs
