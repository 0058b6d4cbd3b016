"""Sound, judged by what the mixer played."""

# ruff: noqa: E402

import itertools
import time

import numpy as np
import pytest
from graphics import require_opengl

require_opengl()

import pygame
from rephrased_render.preferences.settings import Settings
from rephrased_render.sound import music
from rephrased_render.sound.cues import CUES, cue_for
from rephrased_render.sound.motifs import motifs_of
from rephrased_render.sound.synthesis import RATE, degree, hertz, in_room

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR


@pytest.fixture
def listen(start, tmp_path, monkeypatch):
    """Return a function that plays with these settings, and returns what the mixer put out."""
    file = tmp_path / "played.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(file))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")

    def listen(act, seconds, **settings):
        player = start(OPEN_FLOOR, settings=Settings(**settings))
        act(player)
        enough = file.stat().st_size + seconds * RATE * 4
        while file.stat().st_size < enough:
            time.sleep(0.01)
        player.quit()
        return np.fromfile(file, np.int16)[::2] / 32768

    return listen


def use_a_rune(player):
    player.arrange("place rune r Open 1 0")
    player.tap("f")


def strength(samples, pitch):
    spectrum = abs(np.fft.rfft(samples))
    return spectrum[abs(np.fft.rfftfreq(len(samples), 1 / RATE) / pitch - 1) < 0.01].max()


def likeness(first, second):
    """Return how alike two sounds are in what pitch comes when, from 0 to 1."""
    pictures = [
        abs(np.fft.rfft(np.pad(sound, (0, 4 * RATE))[: 2 * RATE].reshape(20, -1))).ravel()
        for sound in (first, second)
    ]
    return pictures[0] @ pictures[1] / np.prod(np.linalg.norm(pictures, axis=1))


def test_using_a_rune_plays_its_motif_at_the_chosen_volume(listen):
    loud = listen(use_a_rune, 2, music_volume=0)
    notes = [degree(3 + step) for step in motifs_of(load_content(()))["Open"].steps]
    for note in notes:
        assert strength(loud, hertz(note)) > 8 * strength(loud, hertz(note + 1))
    quiet = listen(use_a_rune, 2, music_volume=0, effects_volume=40)
    assert np.linalg.norm(quiet) / np.linalg.norm(loud) == pytest.approx(0.25, abs=0.05)
    assert not listen(use_a_rune, 1, master_volume=0).any()


def test_quiet_music_plays_by_itself(listen):
    played = listen(lambda player: player.until(pygame.mixer.get_busy), 5, effects_volume=0)
    assert 0.01 < abs(played).max() < 0.25


def test_with_no_audio_device_the_game_plays_silently_and_still_has_captions(start):
    player = start(OPEN_FLOOR, settings=Settings(captions=True))
    use_a_rune(player)
    assert player.game.sounds.is_silent
    assert player.get("pending") == "Open"
    assert "A word sings, and waits" in player.game.hud.notices.captions


def test_each_link_of_the_chain_has_a_cue():
    text = """
        place rune open Open 1 0
        place rune close Close -3 0
        place object gate Door 0 3
        place object stuck Door 0 -4 status=Broken+Closed
        place exit way -6 0
        learn Door
        use close
        use open
        use open
        draw Door
        settle
        walk way
    """
    heard = set(map(cue_for, Simulation().run(text)))
    chain = "candidate pending discord stroke_on match sentence orb contact status refusal solved"
    assert set(chain.split()) <= heard <= {*CUES, None}


def test_no_two_cues_or_motifs_sound_alike_and_none_clips():
    sounds = {name: cue.make() * cue.loudness for name, cue in CUES.items()}
    sounds |= {word: motif.make() * 0.3 for word, motif in motifs_of(load_content(())).items()}
    for first, second in itertools.combinations(sounds, 2):
        assert likeness(sounds[first], sounds[second]) < 0.9, (first, second)
    for name, sound in sounds.items():
        assert 0.03 < abs(sound).max() < 0.8, name


def test_each_chapter_has_its_own_music_and_it_loops_without_a_click():
    pieces = [music.compose(chapter) for chapter in (1, 2, 3, 4, 5, music.PALACE)]
    for first, second in itertools.combinations(pieces, 2):
        assert likeness(first[4 * RATE :], second[4 * RATE :]) < 0.95
    loop = in_room(pieces[0], 0.7, is_loop=True)[:, 0].astype(int)
    assert abs(loop[0] - loop[-1]) <= np.percentile(abs(np.diff(loop)), 99.9)
