"""A team's theme in the picture."""

import typing

import numpy as np
import pytest
from gltf import png
from pictures import CLOSE, changed, level, like
from support import write

from rephrased_sim.content.schema.themes import PatternName

LEGEND = """theme = "own"
start = [0, 0]
legend = [{ symbol = "f", surface = "own" }, { symbol = "W", kind = "wall", surface = "own" }]"""
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def themed(world, tmp_path):
    def themed(keys, lines="", **options):
        look = (
            '{ status = "Normal", parts = [{ part = "body", mesh = "box", materials = ["own"] }] }'
        )
        text = f'[devices.stone]\nlooks = [{look}]\n[themes.own]\nlike = "common"\n{keys}'
        write(tmp_path / "team/theme.toml", text)
        (tmp_path / "team/halves.png").write_bytes(png([[RED], [BLUE]]))
        yard = level(tmp_path, "WW....\n......\n..ff..\n..ff..", LEGEND)
        return world(f'content "{(tmp_path / "team").as_posix()}"\n{yard}{CLOSE}{lines}', **options)

    return themed


def test_a_texture_lies_on_the_floor_with_its_top_to_the_north(themed):
    seen = themed('floors = [{ name = "own", texture = "halves.png", width = 1 }]')
    assert like(seen.around(3, 1, reach=1), (1, 0, 0)).all()
    assert like(seen.around(3, 0, reach=1), (0, 0, 1)).all()


def test_a_sky_is_a_picture(themed):
    pixels = themed('sky = "halves.png"', whole_level=True).pixels()
    assert (pixels[0, 0].argmax(), pixels[-1, 0].argmax()) == (0, 2)


def test_a_solved_room_changes_to_its_solved_theme(world, tmp_path):
    keys = 'theme = "summit"\nsolved_theme = "summit_dawn"\nexits = [{ id = "out", x = 4, y = 0 }]'
    yard = level(tmp_path, ".....", keys)
    night, day = (world(yard + lines).pixels()[0].mean() for lines in ("", "walk out\n"))
    assert day > 2 * night


@pytest.mark.parametrize("key", ["floors", "walls", "materials"])
def test_every_pattern_shows_on_every_kind_of_row(themed, key):
    def drawn(keys):
        shape = ', shape = "block"' * (key == "walls")
        row = f'{key} = [{{ name = "own", colour = "#8080ff"{shape}, {keys} }}]'
        return themed(row, "place object it Stone 1.2 1.2").pixels()

    plain = drawn('pattern = "plain"')
    coats = [f'pattern = "{name}"' for name in typing.get_args(PatternName)[1:]]
    coats.append('texture = "halves.png"')
    assert [coat for coat in coats if changed(drawn(coat), plain, by=6) < 30] == []


def test_a_material_can_burn(themed):
    def drawn(keys):
        return themed(
            f'materials = [{{ name = "own"{keys} }}]', "place object it Stone 4 2"
        ).pixels()

    assert changed(drawn(', effect = "flame"'), drawn("")) > 200


def test_high_contrast_drops_a_themes_floors_and_sky(themed):
    own = 'sky = "halves.png"\nfloors = [{ name = "own", texture = "halves.png" }]'
    assert np.array_equal(*(themed(keys, high_contrast=True).pixels() for keys in (own, "")))


def test_a_missing_texture_is_grey_and_the_cause_is_said_once(themed, capsys):
    seen = themed('floors = [{ name = "own", texture = "gone.png" }]')
    assert like(seen.around(3, 1), (0.78, 0.78, 0.78), 20).all()
    seen.step(3).pixels()
    (line,) = capsys.readouterr().err.splitlines()
    assert (
        'theme.toml:5: warning: themes.own.floors[1].texture: there is no file "gone.png"' in line
    )
