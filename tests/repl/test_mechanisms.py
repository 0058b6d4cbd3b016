"""Plates and reactions in the REPL's views."""

import re

import pytest


@pytest.fixture
def hall(repl):
    repl("""
        place plate pad 3 0 size=3,1
        place object gate Door 7 0
        place reaction opens Open gate when="pad.pressed == true"
        place reaction shuts Close gate when="pad.pressed == false" after=4s
    """)
    return repl


def test_the_map_shows_a_plate_and_whether_it_is_pressed(hall):
    assert "---1--" in hall("map")
    hall("place rune gem Open 3 2 portable=on\nteleport 4 0\nwait 1t")
    picture = hall("map")
    assert "___1@" in picture
    assert "plate, pressed" in picture


@pytest.mark.parametrize("view", ["look", "map", "inspect gate", "inspect pad"])
def test_each_view_tells_the_time_that_a_reaction_has_left(hall, view):
    assert re.search("shuts.* Close to gate .*refused: no_rule", hall(view))
    hall("walk pad\nwait 2s\nteleport 0 0\nwait 1t\nwait 1s")
    shown = hall(view)
    assert re.search(r"shuts.* Close to gate .*in 2.983 s \(179t\)", shown)
    assert re.search("opens.* Open to gate .*idle", shown)


def test_inspect_names_what_is_on_a_plate(hall):
    hall("place rune gem Open 2 0 portable=on\nwalk 4 0")
    assert re.search("under +gem, Sol", hall("inspect pad"))


def test_of_many_reactions_the_next_to_act_comes_first(hall):
    for number in range(20):
        hall(f'place reaction r{number} Open gate when="solved == false" after={30 - number}s')
    lines = [line for line in hall("look").splitlines() if " to gate" in line or "more" in line]
    assert (lines[0].split()[0], len(lines), lines[-1]) == ("r19", 11, "12 more reactions")
