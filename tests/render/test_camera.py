"""Zones, cinematics and the Mind Palace's close-up."""

import numpy as np
import pytest
from pictures import HEIGHT, WIDTH, changed, cloak
from rephrased_render.world.figures import palace
from rephrased_render.world.projection import SCREEN_RIGHT, metres


def metre(floor):
    floor.pixels()
    return floor.pixel_of(*SCREEN_RIGHT)[0] - floor.pixel_of(0, 0)[0]


def test_a_zone_blends_in_over_its_own_time(world):
    floor = world("place zone near 0 0 size=6 zoom=2 blend=1")
    scales = [metre(floor), *(metre(floor.step(21)) for _ in range(4))]
    assert scales[0] < scales[1] < scales[2] < scales[3] == pytest.approx(scales[4])
    assert scales[4] > 2 * scales[0]


def test_a_zone_larger_than_the_view_keeps_sol_in_it(world):
    floor = world("place zone plain 0 0 size=200\nteleport 90 -70\nwait 1t")
    assert cloak(floor.pixels()).sum() > 50


def test_a_cinematic_takes_the_view_and_gives_it_back(world):
    text = (
        "learn Repair Door\nplace object door Door 3 3 status=Broken+Open\ndraw Repair\ndraw Door"
    )
    floor = world(text)
    before = metre(floor)
    assert metre(floor.step_to("camera").step(40)) > 1.3 * before
    assert floor.pixel_of(3, 3)[0] == pytest.approx(WIDTH / 2, abs=1)
    assert metre(floor.step_to("camera").step(40)) == pytest.approx(before)


def test_plaques_show_their_pictures_upright_until_the_palace_is_left(world):
    hall = world("learn Open\npalace enter\nuse pedestal_Open")
    colours = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], np.uint8)
    image = colours.repeat(91, axis=0).repeat(161, axis=1)[:181, :321]

    def quarters(index):
        pixels, scale = hall.pixels(), metre(hall)
        plaque = palace.plaques(metres(hall.state.scene.stage.runes["pedestal_Open"].home))[index]
        x, y = hall.pixel_of(*plaque.middle)
        assert y + plaque.half_height * scale < 0.82 * HEIGHT
        across, up = plaque.half_width * scale / 2, plaque.half_height * scale / 2
        return np.array(
            [[pixels[int(y + j * up), int(x + i * across)] for i in (-1, 1)] for j in (-1, 1)]
        )

    for index in (0, 3):
        hall.view.set_plaque("Open", index, image)
        assert changed(quarters(index), colours) == 0
    assert changed(quarters(1), colours) == 4
    hall.view.set_plaque("Open", 3, None)
    assert changed(quarters(3), colours) == 4
    for text in ("palace leave", "palace enter\nuse pedestal_Open"):
        hall.simulation.run(text)
        hall.view.observe(hall.state)
    assert changed(quarters(0), colours) == 4
