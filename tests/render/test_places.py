"""A theme's scenery and weather in the picture."""

import itertools
import typing

import numpy as np
import pytest
from pictures import CONTENT, changed, level, like
from support import write

from rephrased_sim.content.schema.themes import Architecture, Plants, Surround, Weather

COURT = """\
 T#W#C##W
 #......#
 #.ww~~.T
 #.ww~~.#
 #......C
 W##..#T#"""
LEGEND = """start = [2, 1]
zones = [{ id = "all", x = 4.5, y = 2.5, size = [9, 7] }]
legend = [
    { symbol = "w", surface = "water" },
    { symbol = "T", kind = "wall", surface = "tree" },
    { symbol = "W", kind = "wall", surface = "tower" },
    { symbol = "C", kind = "wall", surface = "column" },
]"""
PLACES = ["waking", "height_and_time", "marsh", "hall_of_mirrors", "summit", "summit_dawn"]


@pytest.fixture
def court(world, tmp_path):
    def court(keys="", model="common", lines="", picture=COURT, **options):
        write(tmp_path / "team/theme.toml", f'[themes.own]\nlike = "{model}"\n{keys}')
        yard = level(tmp_path, picture, f'theme = "own"\n{LEGEND}')
        return world(f'content "{(tmp_path / "team").as_posix()}"\n{yard}{lines}', **options)

    return court


@pytest.mark.parametrize(
    ("key", "kind"), [("surround", Surround), ("architecture", Architecture), ("plants", Plants)]
)
def test_each_kind_of_scenery_has_its_own_look_and_hides_no_more_floor(court, key, kind):
    floor = 'floors = [{ name = "standard", colour = "#ff00ff", pattern = "glow" }]'
    pictures = [court(f'{key} = "{name}"\n{floor}').pixels() for name in typing.get_args(kind)]
    assert min(changed(*pair) for pair in itertools.combinations(pictures, 2)) > 300
    usual, *others = (like(picture, (1, 0, 1), 90).sum() for picture in pictures)
    assert min(others) > 0.93 * usual > 2000


def test_all_weather_shows_and_none_moves_with_reduced_motion(court):
    names, sea = typing.get_args(Weather), 'surround = "sea"\n'
    calm = court(sea).pixels()
    seen = {name: court(f'{sea}weather = ["{name}"]').pixels() for name in names}
    assert [name for name in names if changed(seen[name], calm, by=6) < 10] == []
    still = court(f"{sea}weather = {list(names)}", reduced_motion=True)
    assert np.array_equal(still.pixels(), still.step(30).pixels())


def test_a_dim_light_dims_the_shadows_too(court):
    keys = "overgrowth = 0\nbrightness = "
    day, dusk = (court(f"{keys}{share}").around(2.2, 3.5) for share in (1, 0.5))
    assert dusk.mean() == pytest.approx(day.mean() / 2, rel=0.1)


def test_high_contrast_has_no_scenery_or_weather(court):
    plain, wet = (court(model=name, high_contrast=True).pixels() for name in ("common", "marsh"))
    assert np.array_equal(plain, wet)


@pytest.mark.parametrize("name", PLACES)
def test_floor_and_shallows_stand_out_from_deep_water(court, name):
    seen = court("weather = []\novergrowth = 0", name, picture=COURT.replace("#", " "))
    floor, shallow, deep = (
        seen.around(*at).mean() for at in ((3.5, 4), (3.5, 2.5), (5.5, 2.5, -0.3))
    )
    assert min(floor, shallow) > deep + 30


def test_the_sea_leaves_a_drained_pool_dry(court):
    hole = ".......\n" + "..   ..\n" * 3 + ".......\n" * 2
    pool = "place object basin Pool 3 3 status=Dry"
    pictures = [
        court(keys, lines=pool, picture=hole).around(3.2, 3.4, -1, reach=3)
        for keys in ("", 'surround = "sea"')
    ]
    assert changed(*pictures) == 0


def test_the_summit_nears_and_gains_lights_as_the_afterglow_fades():
    outdoors = [CONTENT.themes[name] for name in PLACES[:5] if name != "hall_of_mirrors"]
    assert [(theme.sun, theme.beacons) for theme in outdoors] == [(0, 1), (0, 2), (0, 3), (0, 5)]
    for lower, higher in itertools.pairwise(outdoors):
        assert 0 < lower.peak < higher.peak
        assert lower.afterglow > higher.afterglow
