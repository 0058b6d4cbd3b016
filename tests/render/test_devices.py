"""Devices, beams and the orb."""

import itertools

import numpy as np
import pytest
from pictures import CLOSE, CONTENT, changed, like, patch
from rephrased_render.world import palette
from support import write

STANDARD = [str(word.device) for word in CONTENT.words.values() if word.device]


@pytest.mark.parametrize("name", [*STANDARD, "turning_bridge", "table_tree", "cracked_stone"])
def test_each_status_of_a_device_looks_different(world, name):
    device = CONTENT.devices[name]
    view = "place zone still 0 0 size=8\nteleport -3 -3\nwait 1t\n"
    pictures = [world(view).pixels()]
    z = 1.1 if device.noun == "Pool" else 0.1  # This floor has no hole for it.
    for status in (look.status for look in device.looks):
        thing = f"place object thing {device.noun} -1 0 z={z} device={name} status={status}"
        pictures.append(world(view + thing).pixels())
    assert min(changed(a, b) for a, b in itertools.combinations(pictures, 2)) > 30


def test_a_shadow_follows_its_device(world):
    def light_beside(status):
        floor = world(f"place object thing Stone 0 3 status={status}", high_contrast=True)
        return floor.around(1.2, 3.6, reach=1).mean()

    assert light_beside("Normal") < light_beside("Moved") - 20


def test_unknown_meshes_and_materials_are_drawn(world, tmp_path):
    write(
        tmp_path / "devices.toml",
        """
        [devices.idol]
        noun = "Stone"
        parts = [
            { name = "a", size = [1, 1, 1], mesh = "idol", materials = ["#ff00ff"] },
            { name = "b", size = [1, 1, 1], at = [2, 0], materials = ["jade", "gold", "tin"] },
            { name = "c", size = [1, 1, 1], at = [0, 2], materials = [] },
        ]
        """,
    )
    bare = world("").around(2, 3, 1, 2)
    idol = world("place object thing Stone 0 3 device=idol", content=tmp_path)
    assert like(idol.around(0, 3, 1, 2), (1, 0, 1)).all()
    assert changed(idol.around(2, 3, 1, 2), bare) > 20


def test_wards_and_sleep_show_before_any_word_is_said(world):
    keys = ("", "drawn=off", "drawn=verbs", "drawn=nouns", "enabled=false")
    pictures = [
        world(f"{CLOSE}place object thing Stone 1.5 1.5 {key}\nwait 1t").pixels() for key in keys
    ]
    assert min(changed(a, b) for a, b in itertools.combinations(pictures, 2)) > 20
    assert [like(picture, palette.WARD).sum() > 30 for picture in pictures] == [
        False,
        True,
        True,
        True,
        False,
    ]


def test_a_route_is_pale_within_dark(world):
    bare, marked = (
        world(f"{CLOSE}place object thing Stone -3 0 {path}\nwait 1t").pixels().sum(axis=-1)
        for path in ("", "path=6,0")
    )
    assert (marked > bare + 60).sum() > 10
    assert (marked < bare - 60).sum() > 10


def test_a_swamp_burns_and_then_is_out(world):
    swamp = world("learn Ignite Swamp\nplace object thing Swamp 2 2\ndraw Ignite\ndraw Swamp")
    assert like(swamp.step(80).pixels(), palette.FIRE).sum() > 150
    assert like(swamp.step_to("performance.end").pixels(), palette.FIRE).sum() < 5


def test_a_beam_turns_at_a_mirror(world):
    text = "place object lamp Light -4 2 status=On\nplace object glass Mirror 2 2 angle=225"
    lit = world(text, high_contrast=True)
    is_lit = [
        like(lit.around(*place, 1, 1), palette.RUNE).any() for place in ((-2, 2), (2, -1), (5, 2))
    ]
    assert is_lit == [True, True, False]


def sentence(world, status, **options):
    door = f"place object door Door 2 2 status={status}"
    return world(f"learn Open Door\n{door}\ndraw Open\ndraw Door", **options).step_to("orb.contact")


def test_a_contact_flashes_unless_flashes_are_reduced(world):
    brightness = [
        sentence(world, "Closed", reduced_flash=is_on).around(2.2, 2, 1.6).mean()
        for is_on in (False, True)
    ]
    assert brightness[0] > brightness[1] + 50


def test_a_refusal_shows_a_cross_and_passes(world):
    door = sentence(world, "Broken+Closed")
    assert like(door.step(10).around(2, 2, 1.4, 14), palette.REFUSED, 25).sum() > 20
    assert like(door.step(160).around(2, 2, 1.4, 14), palette.REFUSED, 25).sum() == 0


def edge_distance(floor, way):
    """Return how far from the origin the floor is brightest, in that direction."""
    pixels, steps = floor.pixels(), np.arange(1.5, 6.5, 0.02)
    light = [patch(pixels, *floor.pixel_of(*np.multiply(way, step)), 0).sum() for step in steps]
    return steps[np.argmax(light)]


@pytest.mark.parametrize("ticks", [25, 40, 55])
def test_the_drawn_edge_is_the_delivery_edge(world, ticks):
    floor = world("learn Open Door\ndraw Open\ndraw Door", high_contrast=True).step(ticks)
    radius = floor.simulation.get("orb.radius")
    for way in ((1, 0), (0, -1)):
        assert edge_distance(floor, way) == pytest.approx(radius - 0.06, abs=0.12)


def test_an_orb_also_grows_from_its_mirror_image(world):
    def beyond(status):
        mirror = f"place object glass Mirror 3 0 angle=180 status={status}"
        text = f"learn Open Door\n{mirror}\ndraw Open\ndraw Door\nwait 20t"
        return world(text, high_contrast=True).around(6, -1.95, reach=2).max()

    assert beyond("Normal") > beyond("Broken") + 40
