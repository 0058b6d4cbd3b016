"""Every room can be got to from the start of a new game."""

import pytest

from rephrased_sim.content.loading.folders import load_content

FIRST, SECOND, *_, ENDING, LAST = load_content().rooms()


def room(chapter=None, to=None):
    keys = "par = 0\n" if chapter is None else f"chapter = {chapter}\n"
    return keys + (f'exits = [{{ id = "out", x = 3, y = 0, to = "{to}" }}]' if to else "")


@pytest.fixture
def cut_off(reported):
    def check(**levels):
        problems = reported({f"levels/{name}.toml": text for name, text in levels.items()})
        return [problem for problem in problems if "no exits lead" in problem]

    return check


def test_rooms_that_nothing_leads_to_are_reported_once(cut_off):
    assert cut_off(shore=room(5, "cave"), cave=room(5)) == [
        f"fault team/levels/shore.toml:1: chapter: no exits lead to shore, of chapter 5, from "
        f"{FIRST.name}, where a new game starts; the rooms that lead nowhere: "
        f"{ENDING.name}, {LAST.name}, cave"
    ]


def test_rooms_that_only_lead_to_each_other_are_cut_off(cut_off):
    assert len(cut_off(shore=room(6, "cave"), cave=room(6, "shore"))) == 1


def test_the_last_room_leads_into_a_further_chapter(cut_off):
    assert cut_off(shore=room(6, "cave"), cave=room(6)) == []


def test_the_way_may_pass_through_a_level_with_no_chapter(cut_off):
    assert cut_off(**{LAST.name: room(5, "ferry")}, ferry=room(to="shore"), shore=room(6)) == []


def test_a_team_room_that_breaks_the_shipped_chain_is_blamed(cut_off):
    (problem,) = cut_off(**{SECOND.name: room(1)})
    assert problem.startswith(f"fault team/levels/{SECOND.name}.toml:")
    assert SECOND.name in problem.partition("lead nowhere: ")[2]


def test_a_new_first_room_must_lead_on(cut_off):
    (problem,) = cut_off(prologue=room(0))
    assert problem.startswith("fault team/levels/prologue.toml:")
    assert cut_off(prologue=room(0, FIRST.name)) == []


def test_an_exit_that_cannot_be_read_is_not_held_against_later_rooms(cut_off):
    assert cut_off(**{SECOND.name: room(1, "nowhere")}) == []


EXIT = 'exits = [{ id = "out", x = 3, y = 0 }]\n'
RAISES = EXIT + 'flags = [{ flag = "key", when = "player.x > 1" }]'
RING = '[words.Ring]\nlike = "Open"\nglyph.parts = ["half1", "half2", "core", "rim7", "rim8"]\n'
RINGS = '[words.Door]\nrules = [{ verb = "Ring", from = "Closed", to = "Open" }]\n'
TEACHES = """
runes = [{ id = "r", word = "Ring", x = 1, y = 1 }]
objects = [{ id = "gate", noun = "Door", x = 0, y = 3 }]
"""


@pytest.fixture
def faults(reported):
    def check(rooms, more="", **levels):
        text = f'[chapters.own]\nareas = [{{ name = "all", rooms = [{rooms}] }}]\n'
        files = {
            f"levels/{name}.toml": text for name, text in ({"a": EXIT, "b": EXIT} | levels).items()
        }
        found = reported({"own.toml": f'{text}[flags]\nkey = "Found."\n{more}', **files})
        return [problem for problem in found if not problem.startswith("warning")]

    return check


@pytest.mark.parametrize(
    ("rooms", "levels", "told"),
    [
        ('"a", "b", "a"', {}, "own.toml:2: chapters.own.areas[1].rooms: a is listed twice"),
        ('"a", "embers"', {}, "own.toml:2: chapters.own.areas[1].rooms: embers is listed twice"),
        (
            '{ level = "a", after = ["b"] }, "b"',
            {},
            "own.toml:2: chapters.own.areas[1].rooms[1]: these rooms wait in a ring: a waits for b "
            "waits for a",
        ),
        ('{ level = "a", after = ["own"] }', {}, "wait in a ring: a waits for a"),
        ('{ level = "a", flags = ["key"] }, "b"', {"b": RAISES}, "no level before it raises key"),
        ('"a", "b"', {"a": "par = 0"}, "a.toml:1: nothing opens b: it waits for a, which has no"),
        ('"a", "b"', {"a": f"chapter = 6\n{EXIT}"}, "a level that has a chapter key leads on only"),
    ],
)
def test_one_mistake_in_a_chapter_is_one_fault(faults, rooms, levels, told):
    (problem,) = faults(rooms, **levels)
    assert problem.startswith("fault team/")
    assert told in problem


def test_a_flag_from_an_optional_room_opens_another(faults):
    assert (
        faults('{ level = "a", optional = true }, { level = "b", flags = ["key"] }', a=RAISES) == []
    )


@pytest.mark.parametrize(
    ("rooms", "count"),
    [
        ('"a", "b"', 0),
        ('"b", "a"', 1),
        ('{ level = "a", optional = true }, "b"', 1),
        ('{ level = "a", optional = true }, { level = "b", after = ["a"] }', 0),
    ],
)
def test_a_word_is_known_only_from_a_room_that_is_waited_for(faults, rooms, count):
    found = faults(rooms, RING + RINGS, a=EXIT + TEACHES, b=EXIT + 'known = ["Ring"]')
    assert [problem.partition("]: ")[2] for problem in found] == [
        "no earlier level teaches Ring"
    ] * count
