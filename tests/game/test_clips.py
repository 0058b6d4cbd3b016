"""Clips: taken from the game view, kept, and played on the plaques of the Mind Palace."""

# ruff: noqa: E402

from pathlib import Path

import numpy as np
import pytest
from graphics import require_opengl

require_opengl()

import pygame
from PIL import Image
from players import TICK
from rephrased_render.clips.capture import Camera, encoded
from rephrased_render.clips.plaques import decoded

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.levels import OPEN_FLOOR

CORNERS = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]]


def open_the_gate(player):
    player.arrange("use r_open\nreach r_door")
    player.tap("f")
    while player.state.recording:
        player.frame(5 * TICK, draw=True)


def zoom_in(player):
    """Return the large plaque of Open, once its clip has loaded."""
    player.tap("m")
    player.arrange("reach pedestal_Open")
    player.tap("f")
    player.until(lambda: all(plaque.clip.done() for plaque in player.game.plaques.by_word["Open"]))
    player.wait(1.5)
    return next(iter(player.game.plaques.by_word["Open"]), None)


def frames_shown(player, plaque, seconds):
    shown = []
    for _ in range(round(seconds * 20)):
        player.wait(0.05)
        shown.append(plaque.frame.seconds)
    return shown


def on_the_plaque(player):
    return player.picture()[80:120, 100:180]


@pytest.mark.parametrize("source", [(321, 181), (900, 300), (200, 400)])
def test_four_coloured_corners_decode_in_place_at_an_odd_size(start, source):
    context = start(OPEN_FLOOR).game.window.context
    rows, columns = (np.arange(side) * 2 // side for side in source[::-1])
    top_first = np.array(CORNERS, np.uint8)[rows][:, columns]
    camera = Camera(context, (321, 181))
    jpeg = camera.shoot(context.texture(source, 3, top_first[::-1].tobytes()))
    assert not jpeg.done()
    camera.close()
    image = decoded(jpeg.result()).astype(int)
    assert image.shape == (181, 321, 3)
    for rows, columns in (((0, -1), (0, -1)), ((85, 96), (155, 166))):
        assert abs(image[np.ix_(rows, columns)] - CORNERS).max() < 25


def test_a_clip_closes_in_on_sol_and_the_door_and_leaves_out_the_rest(start):
    player = start(OPEN_FLOOR, size=(160, 90))
    picture, areas = player.game.picture, []
    shoot = picture.camera.shoot
    picture.camera.shoot = lambda texture, area: areas.append(area) or shoot(texture, area)
    player.arrange("place object d Door 2 2\nplace object s Stone -2 -2\nlearn Open Door")
    player.arrange("draw Open\ndraw Door")
    player.picture()
    ((left, top, right, bottom),) = areas
    places = (picture.view.project(Vector(way, way, 0)) for way in (0, 2000, -2000))
    assert [left < x < right and top < y < bottom for x, y in places] == [True, True, False]

    red_corner = np.array(CORNERS, np.uint8).repeat(45, 0).repeat(80, 1)[::-1]
    texture = player.game.window.context.texture((160, 90), 3, red_corner.tobytes())
    jpeg = shoot(texture, (-20, 0, 30, 30))
    picture.camera.finish()
    assert abs(decoded(jpeg.result()).astype(int) - CORNERS[0][0]).max() < 25


def test_a_frame_that_the_first_release_stored_still_decodes():
    image = decoded(Path(__file__).with_name("released_frame.jpg").read_bytes()).astype(int)
    assert image.shape == (36, 64, 3)
    assert abs(image[np.ix_((0, -1), (0, -1))] - CORNERS).max() < 25


@pytest.mark.parametrize(("least", "width"), [(0, 640), (100, 160), (321, 640), (5000, 640)])
def test_a_frame_is_decoded_no_smaller_than_was_asked(least, width):
    assert decoded(encoded(Image.new("L", (640, 360))), least).shape == (width * 9 // 16, width, 3)


def test_a_frame_that_is_cut_short_or_huge_is_left_out():
    whole = encoded(Image.effect_noise((64, 36), 50))
    for length in range(0, len(whole) - 20, 7):
        assert decoded(whole[:length]) is None
    assert decoded(encoded(Image.new("L", (2049, 1)))) is None


def test_after_a_quit_the_plaque_loops_the_clip_until_the_player_zooms_out(start, tmp_path):
    open_the_gate(start("second_playable", saves=tmp_path / "saves"))
    player = start("second_playable", saves=tmp_path / "saves")
    plaque = zoom_in(player)
    clip = plaque.clip.result()
    assert 2 <= clip.seconds <= 3
    assert len({frame.jpeg for frame in clip.frames}) > 20

    shown = frames_shown(player, plaque, 2 * clip.seconds)
    assert sum(np.diff(shown) < 0) == 2
    assert len(set(shown)) > 20

    # With the game paused nothing else moves, so these pixels are the clip's.
    player.tap("p")
    player.wait(0.5)
    before = player.picture()
    player.wait(1)
    assert (abs(player.picture() - before).max(axis=-1) > 20).sum() > 50

    player.tap("p", "escape")
    assert set(frames_shown(player, plaque, 3)) == {plaque.frame.seconds}


def test_a_throw_away_store_plays_its_clips_too_by_their_timestamps(start):
    player = start("second_playable")
    player.arrange("use r_open\nreach r_door")
    player.tap("f")
    for hitch in (0, 2):  # No frame is drawn for two seconds.
        player.wait(hitch)
        player.wait(0.3, draw=True)
    player.wait(1)
    plaque = zoom_in(player)
    shown = frames_shown(player, plaque, plaque.clip.result().seconds)
    assert max(map(shown.count, shown)) == pytest.approx(41, abs=1)


def test_a_clip_shows_neither_the_board_nor_the_hud(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.arrange("learn Open Door\nplace object door Door 2 2\ndraw Open\ndraw Door")
    player.tap("e")
    player.wait(0.6)
    on_screen = player.picture()
    player.wait(3)
    frame = player.game.run.store.read_clip(1).frames[-1]
    in_clip = decoded(frame.jpeg)
    assert on_screen[:, 400:].mean() < 70 < 100 < in_clip[:, 400:].mean()


def test_minimising_while_recording_is_safe(start):
    player = start("second_playable")
    player.arrange("use r_open\nreach r_door")
    player.tap("f")
    for event, seconds in ((pygame.WINDOWMINIMIZED, 2), (pygame.WINDOWRESTORED, 0.2)):
        player.post(event)
        player.wait(seconds, draw=True)
    player.wait(1)
    frames = player.game.run.store.read_clip(1).frames
    assert [frame.seconds > 2 for frame in frames] == [True] * 4


@pytest.mark.parametrize("damage", [b"", b"PK not a clip"])
def test_a_missing_or_damaged_clip_leaves_an_empty_plaque(start, tmp_path, damage):
    player = start("second_playable", saves=tmp_path / "saves")
    player.arrange("use r_open\nuse r_door")
    player.wait(0.2, draw=True)
    player.wait(3)
    player = start("second_playable", saves=tmp_path / "saves")
    whole = zoom_in(player) and on_the_plaque(player)
    player.quit()

    (file,) = (tmp_path / "saves").glob("clip-*")
    file.write_bytes(damage) if damage else file.unlink()
    player = start("second_playable", saves=tmp_path / "saves")
    zoom_in(player)
    assert on_the_plaque(player).mean() < 60 < whole.mean()
    assert player.get("palace.focus") == "Open"
