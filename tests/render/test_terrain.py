"""The ruins that a tile map becomes."""

import itertools

import numpy as np
import pytest
from pictures import changed, cloak, level


def test_each_chapter_has_its_own_colours(world, tmp_path):
    yard = "#####\n#...#\n#...#\n#####"
    texts = (
        level(tmp_path, yard, f"chapter = {chapter}\nstart = [2, 1]") for chapter in range(1, 6)
    )
    means = [world(text).pixels().mean(axis=(0, 1)) for text in texts]
    assert all(np.abs(a - b).max() > 20 for a, b in itertools.combinations(means, 2))


@pytest.mark.parametrize("place", [(1, 1), (7, 1), (7, 2), (3, 1), (3, 4), (5, 3), (7, 5)])
def test_walls_do_not_hide_sol(world, tmp_path, place):
    yard = "#########\n#...#...#\n#...#...#\n#.......#\n#...#...#\n#...#...#\n#########"
    text = level(tmp_path, yard, "start = [2, 2]") + "teleport {} {}".format(*place)
    assert cloak(world(text).pixels()).sum() > 0.75 * cloak(world("").pixels()).sum()


def test_sol_and_glyphs_show_through_high_ground(world, tmp_path):
    text = level(tmp_path, ".........\n" * 3 + "999999999\n" * 3, "start = [1, 3]")
    hidden = world(text + "place rune word Open 4 3")
    assert not cloak(hidden.pixels()).any()
    sol, beside = (hidden.around(x, y, 0.5, 1).mean(axis=(0, 1)) for x, y in ((1, 3), (2, 4)))
    assert sol.sum() < beside.sum() - 100
    assert np.ptp(hidden.glyph("word", 0.6).sum(axis=2)) > 250


LEDGE = "############\n" + "#....~~~22.#\n" * 3 + "############"
CLIFF = ".........\n" * 3 + "999999999\n" * 3


@pytest.mark.parametrize("noun", ["Platform", "Door", "Light", "Stone", "Mirror", "Swamp"])
@pytest.mark.parametrize(
    ("ground", "x", "y"), [(LEDGE, 6.5, 1.5), (CLIFF, 4, 3.6)], ids=["wall", "cliff"]
)
def test_a_device_shows_through_walls_and_high_ground(world, tmp_path, noun, ground, x, y):
    text = level(tmp_path, ground, "start = [2, 3]")
    bare, furnished = (
        world(text + line, whole_level=True).around(x, y, 0.2, 12)
        for line in ("", f"place object thing {noun} {x} {y}")
    )
    assert changed(bare, furnished) > 60


def test_a_device_that_a_scenario_puts_behind_a_tall_ruin_shows_through_it(world, tmp_path):
    text = level(tmp_path, "~~~~~~~~~\n" * 8 + "#########\n" + ".........\n" * 2, "start = [1, 0]")
    bare, furnished = (
        world(text + line, whole_level=True).around(4, 4, 0, 5)
        for line in ("", "place object raft Platform 4 4")
    )
    assert changed(bare, furnished) > 0.6 * bare[..., 0].size


def test_what_a_hidden_device_has_sunk_into_the_floor_does_not_show(world, tmp_path):
    text = level(tmp_path, CLIFF, "start = [1, 5]")
    bare, furnished = (
        world(text + line, whole_level=True).around(4, 3.6, -1.3, 4)
        for line in ("", "place object gate Door 4 3.6 status=Open")
    )
    assert changed(bare, furnished) == 0


def test_a_pillar_in_a_wide_device_that_is_plain_to_see_stays_solid(world, tmp_path):
    ground = ".........\n" * 4 + "....3....\n" + ".........\n" * 4
    bare, furnished = (
        world(level(tmp_path, ground) + line, whole_level=True).around(4.4, 3.6, 2, 4)
        for line in ("", "place object bog Swamp 4 4 z=0 size=7")
    )
    assert changed(bare, furnished) == 0


def test_a_level_stands_on_foundations(world, tmp_path):
    island = world(level(tmp_path, "....\n" * 4, "start = [1, 1]"))
    under, sky = island.around(1.5, -0.5, -1.5, 10), island.around(-3, -3, 0, 10)
    assert np.ptp(under.sum(axis=2)) > 100 > np.ptp(sky.sum(axis=2))


def test_each_surface_looks_different(world, tmp_path):
    pictures = []
    for surface in ("paving", "grass", "mosaic", "planks", "water"):
        rest = f'legend = [{{ symbol = "x", surface = "{surface}" }}]'
        pictures.append(world(level(tmp_path, "xxxxx\n" * 5, rest)).around(3, 2, reach=12))
    assert all(changed(a, b) > 100 for a, b in itertools.combinations(pictures, 2))
