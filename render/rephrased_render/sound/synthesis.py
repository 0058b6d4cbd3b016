"""A few instruments, and a room for them to ring in. A sound is mono samples from -1 to 1."""

import functools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Partials = tuple[tuple[float, float], ...]
Note = tuple[float, float, Samples]
"""Its start in seconds, its loudness and its samples."""

RATE = 24_000
_OVERSAMPLING = 2
MIXER_RATE = RATE * _OVERSAMPLING
"""The instruments need no more than `RATE`, but an artist's file does."""

# Each partial is a multiple of the pitch, and its loudness.
BELL: Partials = ((1, 1), (2, 0.28), (3.01, 0.12), (5.4, 0.04))
HARP: Partials = ((1, 1), (2, 0.5), (3, 0.3), (4, 0.14), (5, 0.08))
WOOD: Partials = ((1, 1), (3.93, 0.35), (9.2, 0.08))
GLASS: Partials = ((1, 1), (1.004, 0.7), (2.76, 0.12))
FLUTE: Partials = ((1, 1), (2, 0.16), (3, 0.07))
HORN: Partials = ((1, 1), (2, 0.6), (3, 0.3), (4, 0.1))
STONE: Partials = ((1, 1), (1.47, 0.6), (2.09, 0.45), (2.56, 0.3), (4.2, 0.15))

_D4_HERTZ = 293.66
_PENTATONIC = (0, 2, 4, 7, 9)
_ROOM_SECONDS = 1.4


def hertz(semitones: float) -> float:
    """Return the pitch that many semitones above D, the key of the whole game."""
    return float(_D4_HERTZ * 2 ** (semitones / 12))


def degree(step: int) -> int:
    """Return the semitones of a step of the five-note scale, in which no two notes clash."""
    octave, index = divmod(step, len(_PENTATONIC))
    return 12 * octave + _PENTATONIC[index]


def strike(partials: Partials, semitones: float, seconds: float) -> Samples:
    """A struck note, whose higher partials die sooner."""
    time, pitch = _times(seconds), hertz(semitones)
    note = np.zeros_like(time)
    for multiple, loudness in partials:
        if pitch * multiple < RATE / 2:
            decay = np.exp(-time * (5 + 2 * multiple) / seconds)
            note += loudness * decay * np.sin(2 * np.pi * pitch * multiple * time)
    return np.asarray(
        note * np.minimum(time / 0.004, 1) / sum(strength for _, strength in partials), np.float32
    )


def swell(first: float, last: float, seconds: float) -> Samples:
    """Two voices, a little apart, that fade in and out while they glide between two notes."""
    time = _times(seconds)
    pitch = hertz(first) * 2 ** ((last - first) / 12 * time / seconds)
    phase = 2 * np.pi * (np.cumsum(pitch, dtype=np.float64) / RATE).astype(np.float32)
    voices = np.sin(phase) + 0.6 * np.sin(1.003 * phase) + 0.18 * np.sin(2 * phase)
    return np.asarray(voices / 1.8 * np.sin(np.pi * time / seconds) ** 2, np.float32)


def blow(partials: Partials, semitones: float, seconds: float) -> Samples:
    """A held note, which starts to waver as it goes on."""
    time = _times(seconds + 0.1)
    waver = 0.6 * np.minimum(time, 1) * np.sin(2 * np.pi * 5 * time)
    phase = 2 * np.pi * hertz(semitones) * time + waver
    note = sum(loudness * np.sin(multiple * phase) for multiple, loudness in partials)
    envelope = np.interp(time, (0, 0.07, seconds * 0.7, seconds + 0.1), (0, 1, 0.7, 0))
    return np.asarray(note * envelope / sum(strength for _, strength in partials), np.float32)


def chirp(first_hertz: float, last_hertz: float, seconds: float) -> Samples:
    """A quick glide, as of a bird or a drop of water."""
    time = _times(seconds)
    phase = 2 * np.pi * time * (first_hertz + (last_hertz - first_hertz) * time / seconds / 2)
    envelope = np.interp(time / seconds, (0, 0.15, 1), (0, 1, 0))
    return np.asarray(np.sin(phase) * envelope, np.float32)


def noise(centre_hertz: float, count: int, narrowness: float = 1.5) -> Samples:
    """Steady noise around a pitch. Its end runs on into its start."""
    frequencies = np.fft.rfftfreq(count, 1 / RATE) + 1
    band = np.exp(-(np.log2(frequencies / centre_hertz) ** 2) * narrowness)
    hiss = np.fft.irfft(np.fft.rfft(np.random.default_rng(1).normal(size=count)) * band, count)
    return np.asarray(hiss / np.abs(hiss).max(), np.float32)


def breath(centre_hertz: float, seconds: float, peak: float = 0.5) -> Samples:
    """Noise around a pitch, loudest at that share of its length."""
    count = len(_times(seconds))
    envelope = np.interp(np.linspace(0, 1, count), (0, peak, 1), (0, 1, 0)) ** 2
    return np.asarray(noise(centre_hertz, count) * envelope, np.float32)


def mix(*notes: Note) -> Samples:
    """Lay notes over each other."""
    mixed = np.zeros(max(int(start * RATE) + len(note) for start, _, note in notes), np.float32)
    for start, loudness, note in notes:
        mixed[int(start * RATE) :][: len(note)] += loudness * note
    return mixed


def looped(count: int, notes: Iterable[Note]) -> Samples:
    """Mix notes, none longer than the loop. What rings on past its end is laid over its start."""
    twice = np.zeros(2 * count, np.float32)
    for start, loudness, note in notes:
        twice[int(start * RATE) % count :][: len(note[:count])] += loudness * note[:count]
    return twice[:count] + twice[count:]


def run(partials: Partials, steps: Iterable[int], apart: float, seconds: float) -> Samples:
    """Steps of the scale, one after another."""
    notes = (strike(partials, degree(step), seconds) for step in steps)
    return mix(*((index * apart, 1.0, note) for index, note in enumerate(notes)))


def in_room(dry: Samples, wetness: float, is_loop: bool = False) -> NDArray[np.int16]:
    """Return stereo for the mixer. The echo of a loop's end falls on its start, leaving no seam."""
    echo = _room()
    count = len(dry) if is_loop else -(-(len(dry) + len(echo)) // 4096) * 4096
    spectrum = np.fft.rfft(dry, count)[:, np.newaxis]
    wet = spectrum * (1 + wetness * np.fft.rfft(echo, count, axis=0))
    heard = np.fft.irfft(wet, count * _OVERSAMPLING, axis=0) * _OVERSAMPLING
    return np.ascontiguousarray(np.tanh(heard) * 32767, dtype=np.int16)


@functools.cache
def _room() -> Samples:
    time = _times(_ROOM_SECONDS)
    hiss = np.random.default_rng(2).normal(size=(len(time), 2))
    dulled = hiss + np.roll(hiss, 1, axis=0) + np.roll(hiss, 2, axis=0)
    echo = dulled * (np.exp(-time * 4.5) * np.minimum(time / 0.03, 1))[:, np.newaxis]
    return np.asarray(echo / np.sqrt((echo**2).sum(axis=0)), dtype=np.float32)


def _times(seconds: float) -> Samples:
    return np.arange(int(seconds * RATE), dtype=np.float32) / np.float32(RATE)
