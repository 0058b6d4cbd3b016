"""Timelines, judged by the pictures."""

import typing

import numpy as np
import pytest
from pictures import HEIGHT, WIDTH, changed, like
from rephrased_render.world import palette
from rephrased_render.world.cinema.timing import EASINGS
from support import write

from rephrased_sim.content.schema.timelines import Ease, EffectKind

GREEN = (0, 0.85, 0)
DEVICE = """
[devices.idol]
noun = "Door"
parts = [{ name = "head", size = [1, 1, 1], materials = ["#00e000"], solid = true }]
looks = [{ status = "Open", parts = [{ part = "head", offset = [0, 0, 2] }] }]
performances = [{ to = ["Open"], duration = 4, cinematic = true, timeline = "show" }]
[timelines.show]
"""
SET_UP = """
place rune open Open 0 -1
place rune door Door -1 0
place rune freeze Freeze 0 1
place object idol Door 3 2 device=idol
use open
use door
"""
ALL = """
shots = [{ length = 3, part = "head", zoom = 2 }]
shakes = [{ length = 3 }]
moves = [{ length = 3, part = "head", orbits = 1, spins = 1, arc = 1 }]
lights = [{ length = 3, tint = "#4040ff" }]
glows = [{ length = 3, part = "head" }]
effects = [{ length = 3, kind = "motes" }]
captions = [{ text = "It stirs" }]
"""


@pytest.fixture
def show(world, tmp_path):
    """Return a function that gives a first look at the world, some seconds into a timeline."""

    def show(cues, seconds, then="", **options):
        write(tmp_path / "team" / "idol.toml", DEVICE + cues)
        floor = world(SET_UP, tmp_path / "team", **options).step_to("performance.start")
        floor.simulation.run(f"wait {round(seconds * 60)}t\n{then}" if seconds else "")
        floor.view.observe(floor.state)
        floor.view.cut()
        return floor

    return show


def head(floor):
    """Return the middle of the green pixels, and how many there are."""
    red, green, blue = np.moveaxis(floor.pixels(), -1, 0)
    rows, columns = np.nonzero((green > 3 * red + 30) & (green > 3 * blue + 30))
    return (columns.mean(), rows.mean()), len(rows)


@pytest.mark.parametrize("name", typing.get_args(Ease))
def test_an_easing_runs_from_nought_to_one_with_no_jump(name):
    shares = np.array([EASINGS[name](step / 500) for step in range(501)])
    assert shares[[0, -1]] == pytest.approx([0, 1])
    assert abs(np.diff(shares)).max() < 0.02


def test_a_part_waits_in_its_old_look_and_moves_on_cue(show):
    cues = """
        shots = [{ length = 0 }]
        moves = [{ start = 1, length = 2, part = "HE*", ease = "linear" }]
    """
    for seconds, height in ((0.9, 0.5), (2, 1.5), (3.5, 2.5), (4.5, 2.5)):
        floor = show(cues, seconds)
        assert head(floor)[0] == pytest.approx(floor.pixel_of(3, 2, height), abs=2)


def test_a_shot_cuts_between_two_frames_and_the_view_is_given_back_by_the_end(show):
    cues = 'shots = [{ start = 1, length = 0, part = "head", zoom = 2 }]'
    usual, size = head(show("shots = [{ start = 3.9, length = 0.1 }]", 0.9))
    floor = show(cues, 59 / 60)
    assert head(floor)[0] == pytest.approx(usual, abs=1)
    middle, close_size = head(floor.step())
    assert middle == pytest.approx((WIDTH / 2, HEIGHT / 2), abs=2)
    assert close_size == pytest.approx(4 * size, rel=0.2)
    for ticks in (179, 1, 15):
        assert head(floor.step(ticks))[0] == pytest.approx(usual, abs=1)


def test_the_picture_is_the_same_however_the_moment_was_reached(show):
    watched = show(ALL, 0).step(120).pixels()
    assert changed(show(ALL, 2).pixels(), watched, by=2) == 0
    assert changed(show(ALL, 2.1).pixels(), watched) > 1000


def test_freeze_leaves_a_timeline_playing_and_a_reset_leaves_nothing_of_it(show):
    frozen = show(ALL, 0.6, "use freeze\nuse door\nwait 1.5s")
    assert frozen.simulation.get("idol.status") == "Frozen+Open"
    red, _, blue = frozen.pixels()[HEIGHT // 3, :40].mean(axis=0)
    assert blue > red
    reset = show(ALL, 2, "reset").pixels()
    assert changed(show("", 2, "reset").pixels(), reset, by=0) == 0


def test_light_darkens_the_world_and_a_glow_lights_its_own_place(show):
    plain, dark = show("", 2), "lights = [{ brightness = 0.3 }]\n"
    before, spot = plain.pixels(), plain.around(5, 2).mean()
    assert show(dark, 2).pixels().mean() == pytest.approx(0.3 * before.mean(), rel=0.15)
    lit = show(dark + 'glows = [{ length = 3, at = [2, 0], colour = "#ffffff", radius = 2 }]', 2)
    assert lit.around(5, 2).mean() > 0.9 * spot
    assert lit.around(5, 6).mean() < 0.4 * spot


@pytest.mark.parametrize("kind", typing.get_args(EffectKind))
def test_an_effect_shows_only_in_its_own_time(show, kind):
    word = 'word = "Open", ' if kind == "glyph" else ""
    cues = f'effects = [{{ kind = "{kind}", {word}start = 1, at = [2, 0, 1], colour = "#0000ff" }}]'
    assert changed(show(cues, 1.4).pixels(), show("", 1.4).pixels()) > 30
    assert changed(show(cues, 2.1).pixels(), show("", 2.1).pixels(), by=0) == 0


def test_a_veil_covers_the_world_but_not_a_caption_whatever_its_text(show):
    text = r"{0} %s \u0000\u001b[2J <b>\n" + "long " * 50
    cues = f'veils = [{{ length = 0, colour = "#00d900" }}]\ncaptions = [{{ text = "{text}" }}]'
    is_veil = like(show(cues, 2).pixels(), GREEN, 4)
    assert is_veil[: HEIGHT // 2].all()
    assert is_veil[:, :20].all()
    assert is_veil[:, -20:].all()
    assert (~is_veil).sum() > 5000


def test_the_player_s_settings_are_respected(show):
    camera = "shots = [{ zoom = 3 }]\nshakes = [{ length = 3, strength = 1 }]"
    still = show("", 2, reduced_motion=True).pixels()
    assert changed(show(camera, 2, reduced_motion=True).pixels(), still, by=0) == 0
    stark = show("", 2, high_contrast=True).pixels()
    assert (
        changed(show("lights = [{ brightness = 0 }]", 2, high_contrast=True).pixels(), stark) == 0
    )
    flash = "lights = [{ start = 1.9, length = 0, brightness = 2 }]"
    usual = show("", 2).pixels().mean()
    assert show(flash, 2).pixels().mean() > 1.2 * usual
    assert show(flash, 2, reduced_flash=True).pixels().mean() < 1.02 * usual


def test_a_part_is_drawn_though_its_device_s_foot_is_far_out_of_view(show):
    cues = """
        shots = [{ length = 0, part = "head", zoom = 3 }]
        moves = [{ length = 0, part = "head", offset = [0, 0, 40] }]
    """
    assert head(show(cues, 2))[0] == pytest.approx((WIDTH / 2, HEIGHT / 2), abs=3)


def test_links_keep_out_of_a_cinematics_shots(show):
    def link_pixels(cues):
        things = "place plate pad 5 0\nplace exit out 5 4"
        linked = f'{things} when="pad.pressed == false"'
        return changed(*(show(cues, 2, text).pixels() for text in (things, linked)))

    assert link_pixels('shots = [{ length = 3, part = "head" }]') == 0
    assert link_pixels('captions = [{ text = "It stirs" }]') > 10


def test_wards_keep_out_of_a_cinematics_shots(show):
    def ward_pixels(cues, **options):
        floor = show(cues, 2, "place object rock Stone 3 0 drawn=off", **options)
        return like(floor.pixels(), palette.WARD).sum()

    shot = 'shots = [{ length = 3, part = "head" }]'
    assert ward_pixels(shot) == 0
    assert ward_pixels(shot, reduced_motion=True) > 30
    assert ward_pixels('captions = [{ text = "It stirs" }]') > 30
