"""Writes the sound files of the level workshop_sound, with the game's own instruments."""

import numpy as np
import soundfile
from rephrased_render.sound.synthesis import BELL, HARP, RATE, STONE, WOOD, mix, run, strike

from rephrased_sim.content.loading.folders import SHIPPED_FOLDER

_BEAT = 0.5


def _music_box():
    steps = (5, 7, 8, 10, 8, 7, 9, 6)
    whole = mix((0, 0.14, run(BELL, steps, _BEAT, 1.5)), (0, 0.16, run(HARP, (-5, -2), 2, 3)))
    # What rings on past the end is laid over the start, so that it loops with no seam.
    count = int(len(steps) * _BEAT * RATE)
    return np.pad(whole, (0, 2 * count - len(whole))).reshape(2, count).sum(axis=0)


SOUNDS = {
    "gong.ogg": mix((0, 0.4, strike(STONE, -12, 2)), (0, 0.3, strike(BELL, -5, 2))),
    "knock.wav": 0.5 * run(WOOD, (-5, -5), 0.09, 0.08),
    "music_box.ogg": _music_box(),
}

for name, samples in SOUNDS.items():
    soundfile.write(SHIPPED_FOLDER / "sounds" / name, samples, RATE)
