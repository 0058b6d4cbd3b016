"""Plates, the lines that link things, timers, and the world's own verbs."""

import pytest
from pictures import CONTENT, changed, level, like
from rephrased_render.world import palette
from rephrased_render.world.figures.links import links_of
from support import simulate

ROOM = """
place zone still 0 0 size=9
place plate pad -3 0
place object gate Door 3 0
teleport 0 -4
"""
OPENS = 'place reaction opens Open gate when="pad.pressed == true"\n'
SHUTS = 'place reaction shuts Close gate when="pad.pressed == false" after=4s\n'
WEIGHT = "place rune gem Open -3.3 0.3 portable=on\n"
STYLES = [{}, {"high_contrast": True}, {"reduced_motion": True}]


def links(text):
    state = simulate(text).session.state
    found = links_of(state.scene.stage)
    return {(link.source.id, link.target.id): link.is_live(state) for link in found}


@pytest.mark.parametrize("reactions", [OPENS + SHUTS, SHUTS + OPENS])
def test_a_pair_of_reactions_is_one_link_that_lights_as_it_stirs_its_target(reactions):
    assert links(ROOM + reactions + "wait 1t") == {("pad", "gate"): False}
    assert links(ROOM + reactions + "walk pad") == {("pad", "gate"): True}


@pytest.mark.parametrize("joiner", ["and", "or"])
def test_of_two_plates_only_the_pressed_one_lights_its_line(joiner):
    when = f"pad.pressed == true {joiner} other.pressed == true"
    text = f'{ROOM}place plate other -3 2\nplace exit out 0 3 when="{when}"\nwalk pad'
    assert links(text) == {("pad", "out"): True, ("other", "out"): False}


def test_no_line_leads_to_what_is_carried_or_gives_away_a_rune():
    text = f"""{ROOM}
    place rune gem Open 0 1 portable=on when="pad.pressed == true"
    place rune secret Open 0 2 when="gate.status == Open"
    place rune prize Open 0 3 when="pad.pressed == true"
    """
    assert links(text) == {("pad", "prize"): False}


@pytest.mark.parametrize("name", ["embers", "the_long_shadow", "the_four_beacons"])
def test_the_campaigns_conditions_lay_no_lines(name):
    assert name in CONTENT.level_files
    assert links(f"level {name}") == {}


@pytest.mark.parametrize("style", STYLES)
def test_a_plate_and_its_line_show_whether_it_is_pressed(world, style):
    texts = (ROOM, ROOM + OPENS, ROOM + OPENS + WEIGHT)
    lines = [world(text + "wait 3s", **style).around(0, 0, reach=12) for text in texts]
    assert min(changed(lines[index - 1], lines[index]) for index in range(3)) > 15
    up, down = (world(text, **style).around(-2.8, -0.2) for text in (ROOM, ROOM + WEIGHT))
    assert changed(up, down) > 25


@pytest.mark.parametrize(("style", "flows"), [({}, True), ({"reduced_motion": True}, False)])
def test_the_arrows_of_a_live_line_flow(world, style, flows):
    room = world(ROOM + OPENS + WEIGHT + "wait 3s", high_contrast=True, **style)
    before = room.around(0, 0, reach=12)
    assert (changed(before, room.step(20).around(0, 0, reach=12)) > 3) == flows


def test_a_line_goes_round_water(world, tmp_path):
    yard = level(tmp_path, ".......\n...~...\n...~...", "start = [0, 2]")
    things = yard + "place plate pad 5 0\nplace object gate Door 0 0\n"
    pictures = [
        [world(things + more, high_contrast=True).around(3, y, reach=3) for more in ("", OPENS)]
        for y in (0, 2)
    ]
    assert [changed(*pair) > 5 for pair in pictures] == [False, True]


@pytest.mark.parametrize("style", STYLES)
def test_a_timer_runs_down_only_over_a_door_that_would_answer(world, style):
    def dial(status, reaction, wait):
        text = f"{ROOM}set gate.status {status}\n{reaction}wait {wait}"
        return world(text, **style).around(3, 0, 3.5, reach=11)

    assert changed(dial("Closed", "", "1s"), dial("Closed", SHUTS, "1s")) == 0
    assert changed(dial("Open", "", "1s"), dial("Open", SHUTS, "1s")) > 100
    assert changed(dial("Open", SHUTS, "1s"), dial("Open", SHUTS, "3s")) > 15


@pytest.mark.parametrize(
    ("verb", "noun", "seconds"),
    [("Rise", "Platform", 4), ("Fall", "Stone", 7), ("Wake", "Stone", 8)],
)
def test_a_timer_runs_until_a_thing_turns_back(world, monkeypatch, verb, noun, seconds):
    timers = []
    draw_timer = "rephrased_render.world.figures.reactions.draw_timer"
    monkeypatch.setattr(draw_timer, lambda *drawn: timers.append(drawn[-2:]))
    said = f"learn {verb} {noun}\nplace object thing {noun} 0 2\ndraw {verb}\ndraw {noun}"
    room, whole = world(said).step_to("performance.start"), seconds * 60
    for ticks in (1, whole - 2, 1):
        room.step(ticks).pixels()
    assert timers == [(whole - 1, whole), (1, whole)]


def test_a_ward_s_shield_does_not_hide_sol_on_top(world):
    def chest(keys):
        floor = world(f"place object deck Platform 0 0 {keys}\nwait 1t")
        return floor.around(0, 0, 0.9, reach=3)

    assert changed(chest(""), chest("drawn=nouns")) == 0


@pytest.mark.parametrize("style", STYLES)
def test_the_world_shows_its_verb_with_no_golden_flash(world, style):
    room = world(f"{ROOM}set gate.status Open\n{SHUTS}wait 235t", **style)
    before = room.around(3, 0, 1.5, reach=25)
    during = room.step_to("reaction").step(3).around(3, 0, 1.5, reach=25)
    assert like(during, palette.RUNE, 12).sum() <= like(before, palette.RUNE, 12).sum() + 5
    tablet = room.step(30).around(3, 0, 3.5, reach=8)
    assert changed(tablet, room.step(60).around(3, 0, 3.5, reach=8)) > 100


@pytest.mark.parametrize("corner", [(-3.45, 0.45, 0.15), (-2.55, -0.45, 0), (-3, 0, 0.15)])
def test_a_click_anywhere_on_a_plate_means_well_inside_it(world, corner):
    room = world(ROOM)
    room.pixels()
    x, y, z = room.view.pick(*room.pixel_of(*corner))
    assert (abs(x + 3000) <= 100, abs(y) <= 100, z) == (True, True, 0)
