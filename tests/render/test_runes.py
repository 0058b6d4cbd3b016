"""Runes, drawn words and markers."""

import itertools
import math

import numpy as np
import pytest
from pictures import CLOSE, CONTENT, changed, cloak, like, patch
from rephrased_render.glyphs import extent, glyph_lines, part_line
from rephrased_render.world import palette

from rephrased_sim import Input


@pytest.mark.parametrize("word", CONTENT.words)
def test_a_glyph_shows_its_lit_parts_and_no_others(world, word):
    text = (
        f"place zone close 0 0 size=2 zoom=1.2\nplace rune thing {word} 1 1 interaction=0\nwait 1t"
    )
    floor, board, glyph = world(text), CONTENT.board, CONTENT.words[word].glyph
    pixels, lit = floor.pixels(), glyph_lines(board, glyph)
    x, y, radius = floor.view.glyph_circle("thing")
    scale = radius * 0.96 * 0.8 / max(1.1, extent(lit))
    ink = np.concatenate(
        [np.linspace(*ends, 20) for line in lit for ends in itertools.pairwise(line)]
    )
    for part in board.parts:
        line = np.array(part_line(part))
        middle = (line[len(line) // 2] + line[(len(line) - 1) // 2]) / 2
        gap = np.linalg.norm(ink - middle, axis=1).min()
        brightest = patch(pixels, x + middle[0] * scale, y - middle[1] * scale, 2).min(axis=2).max()
        if gap < 0.03:
            assert brightest > 150, part.id
        elif gap > 0.3 and np.linalg.norm(middle) * scale < radius * 0.75:
            assert brightest < 120, part.id


def test_rune_states_differ_in_shape_as_well_as_colour(world):
    runes = "place rune thing Open 1 1\nplace rune other {} -1 -1\n"
    near, far = "teleport 0.5 0.5\n", "teleport -1 -1\n"
    moods = {
        "idle": ("Door", far, False),
        "candidate": ("Door", near, False),
        "pending": ("Door", near, True),
        "active": ("Door", f"{far}interact\n{near}", True),
        "rejected": ("Close", f"{far}interact\n{near}", True),
    }
    outlines, colours = {}, {}
    for mood, (other, text, is_used) in moods.items():
        floor = world(CLOSE + runes.format(other) + text + "wait 1t", reduced_flash=True)
        floor.step(1, Input(interact=is_used)).step(36 if mood != "active" else 5)
        pixels = floor.pixels()
        x, y, radius = floor.view.glyph_circle("thing")
        turns, spans = np.meshgrid(np.linspace(0, 6.28, 96), np.linspace(1.05, 1.5, 12) * radius)
        ring = pixels[
            (y + spans * np.sin(turns)).astype(int), (x + spans * np.cos(turns)).astype(int)
        ]
        outlines[mood], colours[mood] = ring.sum(axis=2) < 330, floor.glyph("thing", 0.65)
    for one, other in itertools.combinations(moods, 2):
        assert (outlines[one] != outlines[other]).mean() > 0.03, (one, other)
    for mood, colour in (("pending", palette.PENDING), ("rejected", palette.REFUSED)):
        assert [other for other in moods if like(colours[other], colour, 20).sum() > 20] == [mood]


def test_forms_and_dormant_runes_look_different(world):
    forms = (f"form={form}" for form in ("carving", "object", "structure", "shadow", "natural"))
    others = ("portable=true", "origin=environmental status=Broken", 'when="solved == true"')
    texts = (f"{CLOSE}place rune thing Open 2 2 {keys}\nwait 1t" for keys in (*forms, *others))
    pictures = [world(text).pixels() for text in texts]
    assert min(changed(a, b) for a, b in itertools.combinations(pictures, 2)) > 200


def test_the_brightest_colour_is_in_a_glyph(world):
    court = world("level second_playable\nwait 1s")
    pixels, (x, y, radius) = court.pixels().sum(axis=2), court.view.glyph_circle("r_door")
    assert patch(pixels, x, y, radius).max() > np.percentile(pixels, 99.7)


@pytest.mark.parametrize(
    ("word", "carved"),
    [
        ("Open", "half2,core,limb3,side4"),
        # The diamond and the bar are single strokes that lie on both sides of the middle.
        ("Freeze", "half2,core,diamond"),
        ("Pool", "side4,side3,bar"),
    ],
)
def test_a_mirror_completes_a_half_rune(world, word, carved):
    def strokes(status):
        text = (
            f"{CLOSE}place rune thing {word} 2 2 carved={carved}\n"
            f"place object glass Mirror -3 2 status={status}\nwait 1t"
        )
        glyph = world(text).glyph("thing", 0.65).sum(axis=2) > 560
        return glyph[:, : len(glyph) // 2 - 2].sum(), glyph[:, len(glyph) // 2 + 3 :].sum()

    (left, right), (_, completed) = strokes("Broken"), strokes("Normal")
    assert right == 0
    assert completed > left * 0.7 > 10


def test_glyphs_keep_clear_of_sol_and_of_each_other(world):
    whole = cloak(world("wait 1t").pixels()).sum()
    floor = world("place rune a Open 0.8 -0.8\nplace rune b Door 0.9 -0.7\nwait 1t")
    assert cloak(floor.pixels()).sum() > 0.8 * whole
    (*one, radius), (*other, other_radius) = map(floor.view.glyph_circle, "ab")
    assert np.linalg.norm(np.subtract(one, other)) > 0.98 * (radius + other_radius)


@pytest.mark.parametrize("other", [(-2, 2), (-2.5, 1.5), (-3, 3), (-1, 3)])
def test_a_glyph_stays_nearer_its_own_rune_than_another_wherever_sol_walks(world, other):
    floor = world("place rune near Open 0 0\nplace rune far Door {} {}".format(*other))
    for step in range(16):
        floor.simulation.run(f"teleport {-step / 4} {step / 4}")
        floor.step().pixels()
        glyph = floor.view.glyph_circle("near")[:2]
        own, others = (math.dist(glyph, floor.pixel_of(*foot, 1.9)) for foot in ((0, 0), other))
        assert own < 0.7 * others


def test_sol_shows_through_a_glyph_that_cannot_rise_clear(world):
    def redness(text):
        red, green, _ = world(CLOSE + text).around(0, 0, 0.6, 6).mean(axis=(0, 1))
        return red - green

    assert redness("place rune word Door 1.5 -1.5\nwait 1t") > 0.5 * redness("wait 1t")


def test_a_drawn_word_waits_at_sols_side_and_hides_nothing_ahead(world):
    def change_at(*place):
        drawn, bare = (
            world(f"learn Open\n{text}").around(*place, 8) for text in ("draw Open", "board open")
        )
        return changed(drawn, bare)

    assert change_at(-0.55, -0.55, 0.8) > 50
    assert change_at(0, 0, 2.65) == 0


def test_a_sleeping_exit_and_a_reached_checkpoint_look_different(world):
    things = (
        "exit thing 3 0",
        'exit thing 3 0 when="solved == true"',
        "checkpoint thing 3 0",
        "checkpoint thing 3 0\nteleport 3 0\nwait 1t\nteleport 0 0",
    )
    pictures = [world(f"place {thing}").around(3, 0, reach=20) for thing in things]
    assert min(changed(a, b) for a, b in itertools.combinations(pictures, 2)) > 100


def test_an_exits_star_does_not_hide_sol_when_he_stands_in_it(world):
    def gold(x):
        floor = world(f"place zone still 0 0 size=9\nplace exit onward 3 0\nteleport {x} 0")
        return like(floor.around(3, 0, 1.9, reach=6), palette.GOLD).sum()

    assert gold(0) > 5 + 2 * gold(3)


def test_a_click_on_an_exits_star_means_the_exit(world):
    floor = world("place exit onward 3 0")
    floor.pixels()
    assert floor.view.pick(*floor.pixel_of(3, 0, 1.7)) == (3000, 0, 0)
