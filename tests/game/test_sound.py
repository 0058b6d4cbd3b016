"""Sound, judged by what the mixer played."""

# ruff: noqa: E402

import itertools
import sys
import time
import typing

import numpy as np
import pytest
from graphics import require_opengl

require_opengl()

import pygame
import soundfile
from rephrased_render.preferences.settings import Settings
from rephrased_render.sound import music
from rephrased_render.sound.cues import CUES, cue_for
from rephrased_render.sound.hooks import Hooks
from rephrased_render.sound.motifs import motifs_of
from rephrased_render.sound.shelf import Shelf
from rephrased_render.sound.synthesis import MIXER_RATE, RATE, degree, hertz
from support import write

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.content.schema.scores import Ambience, Score
from rephrased_sim.content.schema.sounds import BuiltInSound

PLAYED = "2"


@pytest.fixture
def listen(start, tmp_path, monkeypatch):
    """Return a function that plays with these settings, and returns what the mixer put out."""
    # On Windows, SDL reads each variable into one buffer, so the delay overwrites the file's name.
    delay = name = PLAYED
    file = tmp_path / name
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", name)
    monkeypatch.setenv("SDL_DISKAUDIODELAY", delay)

    def listen(act, seconds, level=OPEN_FLOOR, content=(), **settings):
        player = start(level, content=content, settings=Settings(**settings))
        act(player)
        # This mixer runs ahead of the clock, so count from when the worker has begun every sound.
        player.game.sounds._singer.submit(lambda: None).result()
        enough = file.stat().st_size + seconds * MIXER_RATE * 4
        while file.stat().st_size < enough:
            time.sleep(0.01)
        player.quit()
        return np.fromfile(file, np.int16)[::2] / 32768

    return listen


def use_a_rune(player):
    player.arrange("place rune r Open 1 0")
    player.tap("f")


def wait_for_music(player):
    """Its fade follows the wall's clock, and this mixer does not."""
    channel = pygame.Channel(1)
    player.until(lambda: channel.get_busy() and channel.get_volume() > 0.9)


def strength(samples, pitch):
    spectrum = abs(np.fft.rfft(samples))
    return spectrum[abs(np.fft.rfftfreq(len(samples), 1 / MIXER_RATE) / pitch - 1) < 0.01].max()


def likeness(first, second):
    """Return how alike two sounds are in what pitch comes when, from 0 to 1."""
    pictures = [
        abs(np.fft.rfft(np.pad(sound, (0, 4 * RATE))[: 2 * RATE].reshape(20, -1))).ravel()
        for sound in (first, second)
    ]
    return pictures[0] @ pictures[1] / np.prod(np.linalg.norm(pictures, axis=1))


def test_using_a_rune_plays_its_motif_at_the_chosen_volume(listen):
    loud = listen(use_a_rune, 3, music_volume=0)
    notes = [degree(3 + step) for step in motifs_of(load_content(()))["Open"].steps]
    for note in notes:
        assert strength(loud, hertz(note)) > 8 * strength(loud, hertz(note + 1))
    quiet = listen(use_a_rune, 3, music_volume=0, effects_volume=40)
    # The cues share the first note, and add to it or cancel it according to when each began.
    last = hertz(notes[-1])
    assert strength(quiet, last) / strength(loud, last) == pytest.approx(0.25, abs=0.02)
    assert not listen(use_a_rune, 1, master_volume=0).any()


def test_quiet_music_plays_by_itself(listen):
    played = listen(wait_for_music, 5, effects_volume=0)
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


def test_a_plate_and_the_worlds_verb_are_heard_without_an_orb():
    text = """
        place plate pad 2 0
        place object gate Door 0 3
        place reaction opens Open gate when="pad.pressed == true"
        walk 4 0
    """
    heard = [cue for cue in map(cue_for, Simulation().run(text)) if cue]
    assert heard == ["plate_down", "reaction", "status", "plate_up"]


def test_no_two_cues_or_motifs_sound_alike_and_none_clips():
    sounds = {name: cue.make() * cue.loudness for name, cue in CUES.items()}
    sounds |= {word: motif.make() * 0.3 for word, motif in motifs_of(load_content(())).items()}
    for first, second in itertools.combinations(sounds, 2):
        assert likeness(sounds[first], sounds[second]) < 0.9, (first, second)
    for name, sound in sounds.items():
        assert 0.03 < abs(sound).max() < 0.8, name


def test_each_chapter_has_its_own_music_and_it_loops_without_a_click():
    content = load_content(())
    themes = [
        *(chapter.theme for chapter in content.chapters.values()),
        "summit_dawn",
        "mind_palace",
    ]
    pieces = [music.compose(content.themes[name].score) for name in dict.fromkeys(themes)]
    for first, second in itertools.combinations(pieces, 2):
        assert likeness(first[4 * RATE :], second[4 * RATE :]) < 0.95
    for piece in pieces:
        assert 0.05 < abs(piece).max() < 0.25
        assert abs(piece[0] - piece[-1]) <= np.percentile(abs(np.diff(piece)), 99.9)


@pytest.mark.parametrize(("mode", "first_note"), [("major", 0), ("dorian", 2), ("minor", -3)])
def test_a_score_s_first_chord_stands_on_its_mode_s_own_note(mode, first_note):
    piece = music.compose(Score(mode, (1, 1), tempo=120, beats=4, busyness=0))
    loudness = abs(np.fft.rfft(piece))
    lowest = np.argmax(loudness > loudness.max() / 2) * RATE / len(piece)
    assert lowest == pytest.approx(hertz(first_note - 12), rel=0.02)


@pytest.mark.parametrize("ambience", typing.get_args(Ambience)[1:])
def test_every_ambience_is_heard_in_the_shortest_loop_and_stays_under_the_music(ambience):
    quick = {"chords": (1, 4), "tempo": 200, "beats": 3}
    dry, wet = (music.compose(Score(**quick, ambience=one)) for one in ("none", ambience))
    assert 0.001 < (wet - dry).std() < dry.std()


def test_content_can_name_every_built_in_sound():
    assert set(typing.get_args(BuiltInSound)) == set(CUES)


@pytest.fixture
def team(tmp_path):
    """Return a function that writes a content folder, with steady tones named by their pitch."""

    def team(text, *pitches, seconds=1):
        folder = write(tmp_path / "team" / "sounds.toml", text).parent
        for pitch in pitches:
            tone = 0.2 * np.sin(np.arange(seconds * 44_100) * 2 * np.pi * pitch / 44_100)
            soundfile.write(folder / f"{pitch}.wav", tone, 44_100)
        return [folder]

    return team


def seconds_of(played, pitch):
    """Return how long a tone was heard for."""
    tenths = played[: len(played) // 4800 * 4800].reshape(-1, 4800)
    return sum(strength(tenth, pitch) > 150 for tenth in tenths) / 10


def open_a_door(player):
    player.arrange("place rune v Open 1 0\nplace rune n Door -2 0\nplace object gate Door 0 3")
    player.arrange("use v\nwalk n")
    player.tap("f")
    player.until(lambda: player.get("gate.busy"))


def test_files_play_for_events_and_words_once_each_and_at_their_own_pitch(listen, team):
    text = """
        sounds.creak = { file = "15000.wav", device = "door" }
        sounds.door = { file = "9000.wav", word = "Door" }
        sounds.shut = { file = "7000.wav", device = "door", where.verb = "Close" }
    """
    played = listen(open_a_door, 3, content=team(text, 15_000, 9000, 7000), music_volume=0)
    lengths = [seconds_of(played, pitch) for pitch in (15_000, 9000, 7000)]
    assert lengths == pytest.approx([1, 1, 0], abs=0.15)


def test_the_narrowest_hook_is_chosen_and_gives_the_caption(team):
    text = """
        [sounds]
        narrow = { file = "c", device = "door", where.from = "closed", caption = "Creak" }
        door = { file = "b", device = "door" }
        any = { file = "a", event = "rule" }
        stuck = { file = "d", event = "rejected", where.status = "Closed + Broken" }
        touch = { file = "e", replaces = "contact" }
    """
    simulation = Simulation(content=team(text))
    hooks = Hooks(simulation.session.state.scene.stage.content)
    happened = simulation.run("""
        learn Open Close Door Light
        place object gate Door 0 2
        place object lamp Light 2 0
        place object stuck Door 0 -4 status=Broken+Closed
        draw Open
        draw Door
        settle
        draw Close
        draw Door
        settle
        draw Open
        draw Light
        settle
    """)
    choices = [hooks.for_event(simulation.session.state.scene.stage, event) for event in happened]
    own = [(choice.own.file, choice.caption) for choice in choices if choice.own]
    assert "".join(file for file, _ in own) == "eceed" + "ebeed" + "eeae"
    assert {("c", "Creak"), ("b", "Something shifts")} <= set(own)


def test_a_timeline_keeps_its_volume_and_caption_whatever_plays_for_it(start, team):
    text = """
        sounds.own = { file = "9000.wav", replaces = "thud", volume = 0.5, caption = "Boom" }
        timelines.fall.sounds = [{ sound = "thud", file = "gone", volume = 0.4, caption = "Crash" }]
    """
    content, problems = load_content(team(text, 9000)), []
    hooks = Hooks(content)
    choice = hooks.for_cue(content.timelines["fall"].sounds[0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        start(OPEN_FLOOR)
    frames, volume = Shelf(content, hooks, problems.append).frames(choice)
    assert (len(frames), volume) == pytest.approx((MIXER_RATE, 0.2), rel=0.001)
    assert (choice.caption, len(problems)) == ("Crash", 1)


def test_a_chapter_s_music_plays_in_a_level_whose_own_cannot(listen, team):
    content = team('chapters.marsh.music = "9000.wav"', 9000)
    write(content[0] / "levels" / "hall.toml", 'chapter = 3\nmusic = "gone.ogg"')
    played = listen(wait_for_music, 2, "hall", content, music_volume=100, effects_volume=0)
    assert seconds_of(played, 9000) > 1


def test_a_level_s_music_loops_and_follows_the_music_volume(listen, team):
    content = team("", 9000)
    write(content[0] / "levels" / "hall.toml", 'music = "9000.wav"')
    played = listen(wait_for_music, 5, "hall", content, music_volume=100, effects_volume=0)
    assert seconds_of(played, 9000) > 3
    assert not listen(wait_for_music, 0, "hall", content, music_volume=0).any()


def test_bad_files_give_way_to_the_built_in_sounds_and_are_told_of_once(listen, team, capsys):
    content = team('sounds.open = { file = "torn.ogg", word = "Open" }')
    (content[0] / "torn.ogg").write_bytes(b"OggS" + bytes(100))
    write(content[0] / "levels" / "hall.toml", 'music = "gone.ogg"')

    def act(player):
        player.until(pygame.Channel(1).get_busy)
        use_a_rune(player)
        player.until(lambda: len(player.game.hud.notices.messages) == 2)

    played = listen(act, 2, "hall", content, music_volume=0)
    note = degree(3 + motifs_of(load_content(()))["Open"].steps[0])
    assert strength(played, hertz(note)) > 8 * strength(played, hertz(note + 1))
    told = capsys.readouterr().err
    assert (told.count('"torn.ogg" is damaged'), told.count('no file "gone.ogg"')) == (1, 1)


@pytest.mark.skipif(
    sys.platform == "win32", reason="SDL lets nobody read the file that it plays to"
)
def test_a_timeline_s_sound_waits_in_a_pause_and_stops_at_a_reset(listen, team, tmp_path):
    text = """
        [devices.door]
        performances = [{ to = ["Open"], verb = "Open", duration = 60, timeline = "grind" }]
        [timelines.grind]
        sounds = [{ start = 0.5, file = "9000.wav", caption = "Grinding" }]
    """
    file, heard = tmp_path / PLAYED, []

    def note(player):
        """Let frames pass for a second of sound, and note whether the last of it had the tone."""
        enough = file.stat().st_size + MIXER_RATE * 4
        while file.stat().st_size < enough:
            player.frame(0.0002)
            time.sleep(0.002)
        heard.append(seconds_of(np.fromfile(file, np.int16)[::2][-9600:] / 32768, 9000) > 0)

    def act(player):
        open_a_door(player)
        note(player)
        player.until(lambda: "Grinding" in player.game.hud.notices.captions)
        player.until(lambda: note(player) or heard.pop())
        player.tap("escape")
        note(player)
        player.game.resume()
        note(player)
        player.arrange("reset")
        time.sleep(0.2)  # It fades for less than this, by the wall's clock.
        note(player)

    listen(act, 0, content=team(text, 9000, seconds=60), music_volume=0)
    assert heard == [False, False, True, False]
