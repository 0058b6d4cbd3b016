"""The view as the window uses it: qualities, projection, picking and options."""

import attrs
import numpy as np
import pytest
from pictures import CLOSE, SIZE, changed, cloak, like
from rephrased_render.world import palette
from rephrased_render.world.figures import debug
from rephrased_render.world.options import QUALITIES
from rephrased_render.world.projection import SCREEN_RIGHT, SCREEN_UP

from rephrased_sim import Input
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.hashing import digest


@pytest.mark.parametrize("quality", QUALITIES)
def test_each_quality_shows_sol_and_a_glyph_where_they_are_projected(world, quality):
    court = world("level second_playable\nwait 1s", quality=quality)
    assert cloak(court.around(3, 3, 0.5, reach=2)).mean() > 0.7
    assert like(court.glyph("r_door"), palette.RUNE).sum() > 10
    assert court.studio.context.error == "GL_NO_ERROR"


def test_a_picture_depends_on_the_state_alone_and_leaves_it_alone(world):
    text = "level second_playable\nuse r_open\nuse r_door\nwait 50t"
    court = world(text)
    before, first = digest(court.state), court.pixels()
    assert digest(court.state) == before
    world("place object stone Stone 2 2").pixels()
    world("palace enter").pixels()
    assert np.array_equal(world(text).pixels(), first)


@pytest.mark.parametrize(("way", "expected"), [(SCREEN_UP, (0, -1)), (SCREEN_RIGHT, (1, 0))])
def test_screen_directions_are_up_and_right(world, way, expected):
    floor = world("")
    floor.pixels()
    moved = np.subtract(floor.pixel_of(*way), floor.pixel_of(0, 0))
    assert moved / np.linalg.norm(moved) == pytest.approx(expected, abs=0.01)


def test_sol_is_drawn_between_ticks(world):
    floor = world(CLOSE).step(40).step(5, Input(move=SCREEN_RIGHT))
    xs = [np.nonzero(cloak(floor.pixels(fraction)))[1].mean() for fraction in (0, 0.5, 1)]
    assert xs[0] + 0.4 < xs[1] < xs[2] - 0.4


def test_it_fills_only_the_viewport_and_an_empty_one_is_safe(world, studio):
    view, target = world("").view, studio.context.simple_framebuffer((64, 64))
    target.clear(0, 0, 0)
    for viewport in ((0, 0, 0, 0), (32, 0, 31, 1), (32, 0, 32, 64)):
        target.viewport = viewport
        view.draw(target)
    pixels = np.frombuffer(target.read((0, 0, 64, 64)), np.uint8).reshape(64, 64, 3)
    assert pixels[:, :32].max() == 0
    assert pixels[:, 32:].sum(axis=2).min() > 0


def test_picking_finds_floors_glyphs_platforms_and_sky(world):
    court = world("level second_playable\nplace object raft Platform 4 4 z=0.3\nwait 1s")
    court.pixels()
    for point in (Vector(7200, 2600, 0), Vector(6000, 12_200, 1000), Vector(4000, 4000, 300)):
        assert court.view.pick(*court.view.project(point)) == pytest.approx(point, abs=2)
    assert court.view.pick(*court.view.glyph_circle("r_door")[:2]) == (8000, 5000, 0)
    assert court.view.pick(5, 5) is None


def test_picking_finds_a_rune_by_the_device_that_bears_it_but_not_by_the_floor_behind(world):
    floor = world("place rune rock Stone 3 3 origin=environmental noun=Stone\nwait 1t")
    floor.pixels()
    assert floor.view.pick(*floor.pixel_of(3.4, 2.6, 0.6)) == (3000, 3000, 0)
    assert floor.view.pick(*floor.pixel_of(1, 3)) == pytest.approx((1000, 3000, 0), abs=2)


def test_a_scissor_on_the_target_leaves_no_old_shadows(world, studio):
    floor, target = world("place object rock Stone 2 2"), studio.context.simple_framebuffer(SIZE)
    target.scissor = (0, 0, *SIZE)
    floor.view.draw(target)
    floor.simulation.run("learn Move Stone\ndraw Move\ndraw Stone\nsettle")
    floor.step().view.draw(target)
    through_scissor = floor.pixels()
    floor.view.options = attrs.evolve(floor.view.options, quality="medium")
    floor.pixels()  # Another quality has a shadow map of its own.
    floor.view.options = attrs.evolve(floor.view.options, quality="low")
    assert changed(through_scissor, floor.pixels(), by=8) == 0


def test_far_out_on_the_open_floor_there_is_still_a_picture(world):
    far = world("teleport 90000 -90000")
    assert cloak(far.around(90000, -90000, 0.5, reach=2)).mean() > 0.7


def test_reduced_motion_stills_the_world(world):
    for is_reduced in (True, False):
        court = world("level second_playable\nwait 1s", reduced_motion=is_reduced)
        assert (changed(court.pixels(), court.step(20).pixels(), by=0) == 0) == is_reduced


def test_the_overlay_draws_each_range_at_its_radius(world):
    text = (
        "place rune thing Door 0 1 command=3 deactivation=5\nplace zone area 0 0 size=14\nwait 1t"
    )
    floor = world(text, debug=True)
    marks = {
        debug.INTERACTION: (1.5, 1),
        debug.COMMAND: (3, 1),
        debug.DEACTIVATION: (5, 1),
        debug.COLLISION: (0.2, 0),
        debug.ZONE: (-7, 0),
    }
    for colour, place in marks.items():
        assert like(floor.around(*place, reach=2), colour).any()
    assert not like(world(text).pixels(), debug.DEACTIVATION).any()
