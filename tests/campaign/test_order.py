"""Chapters as data: the order, what opens what, and where an exit leads."""

import json
import re

import pytest
from support import PROJECT, simulate, write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.cli.main import main
from rephrased_sim.content.campaign.progress import Progress, done_flag
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.playthrough import progress_of

SHIPPED = list(load_content().campaign.rooms)
NEEDED = [name for name, room in load_content().campaign.rooms.items() if not room.is_optional]
ORCHARD = PROJECT / "scenarios/team/orchard"
EXIT = 'exits = [{ id = "out", x = 3, y = 0 }]'
TWO_WINGS = """
[flags]
key = "Found."
[chapters.house]
areas = [
    { name = "hall", rooms = ["a", { level = "b", optional = true }] },
    { name = "west", rooms = ["c"] },
    { name = "east", rooms = ["d"], after = ["hall"] },
    { name = "cellar", rooms = ["e", "f"], optional = true, after = ["a"], flags = ["key"] },
    { name = "roof", rooms = ["g"], after = ["west", "d"] },
]
"""


def chapter(name, *rooms, keys=""):
    return (
        f'[chapters.{name}]\n{keys}\nareas = [{{ name = "{name}_area", rooms = {list(rooms)} }}]\n'
    )


@pytest.fixture
def team(tmp_path):
    def folder(text, **levels):
        for name, level in (dict.fromkeys("abcdefg", EXIT) | levels).items():
            write(tmp_path / f"team/levels/{name}.toml", level)
        return write(tmp_path / "team/chapters.toml", text).parent

    return folder


def level_of(simulation):
    return simulation.session.state.world.stage.level


def leave(simulation):
    """Take the exit, whatever it waits for, and return the level that follows."""
    exit = level_of(simulation).exits[0]
    simulation.run(f"teleport {exit.x / 1000} {exit.y / 1000}\nwait 2t")
    return level_of(simulation).name


def progress(content, done, *flags):
    return Progress(content.campaign, {*map(done_flag, done), *flags})


def open_rooms(progress):
    rooms = progress.campaign.rooms.values()
    return "".join(room.name for room in rooms if progress.is_open(room) and len(room.name) == 1)


@pytest.mark.parametrize(
    ("keys", "place", "number"),
    [
        ("", 75, 6),
        ('follows = "Waking"', 15, 2),
        ('precedes = "marsh"', 30, 3),
        ("number = 0", 0, 1),
    ],
)
def test_a_chapter_goes_where_it_says_and_the_others_count_on(team, keys, place, number):
    campaign = load_content([team(chapter("own", "a", "b", keys=keys))]).campaign
    assert list(campaign.rooms) == [*SHIPPED[:place], "a", "b", *SHIPPED[place:]]
    assert list(campaign.chapters) == [1, 2, 3, 4, 5, 6]
    assert campaign.rooms["a"].number == number


def test_the_game_leads_into_an_added_chapter_and_on_from_it(team):
    folder = team(chapter("own", "a", "b", keys='follows = "height_and_time"'))
    simulation = Simulation("the_drowned_keeper", content=folder)
    simulation.run("set lighthouse.status On")
    assert [leave(simulation) for _ in range(3)] == ["a", "b", "marsh_edge"]


def test_a_later_folder_retitles_adds_to_and_empties_shipped_chapters(team):
    text = """
        [chapters.waking]
        title = "Dawn"
        areas = [
            { name = "attic", rooms = ["b"] },
            { name = "Courtyards", rooms = ["waking", "a"] },
        ]
        [chapters.height_and_time]
        areas = []
        [chapters.marsh]
        title = "Fen"
    """
    campaign = load_content([team(text)]).campaign
    assert list(campaign.rooms) == ["waking", "a", *SHIPPED[3:15], "b", *SHIPPED[30:]]
    assert [(number, rooms[0].chapter.title) for number, rooms in campaign.chapters.items()][
        :2
    ] == [
        (1, "Dawn"),
        (2, "Fen"),
    ]


@pytest.mark.parametrize(
    ("done", "flags", "opened"),
    [
        ("", [], ""),
        (SHIPPED[-1:], ["key"], "a"),
        ("a", [], "abcd"),
        ("a", ["key"], "abcde"),
        ("ac", [], "abcd"),
        ("acd", [], "abcdg"),
        ("ae", [], "abcdef"),
    ],
)
def test_what_is_open_follows_from_what_is_done(team, done, flags, opened):
    assert open_rooms(progress(load_content([team(TWO_WINGS)]), done, *flags)) == opened


@pytest.mark.parametrize(
    ("done", "onward"),
    [("a", "c"), ("ab", "c"), ("ac", "d"), ("ad", "c"), ("adc", "g"), ("ae", "f"), ("aef", "c"),
     ("acdga", "c"), ("acdg", None)],
)  # fmt: skip
def test_an_exit_leads_to_the_next_open_room_that_is_needed(team, done, onward):
    content = load_content([team(TWO_WINGS)])
    player, last = progress(content, done, "key"), content.campaign.rooms[done[-1]]
    found = player.onward(last)
    assert (found and found.name) == onward
    assert player.is_ended_by(last) == ("g" in done)


def test_an_exit_waits_while_the_next_room_wants_a_flag(team):
    folder = team(
        '[flags]\nkey = "Found."\n' + chapter("x", "a") + chapter("y", "b", keys='flags = ["key"]')
    )
    simulation = Simulation("a", content=folder)
    assert leave(simulation) == "a"
    player = progress_of(simulation.session.state)
    assert not player.is_ended_by(player.campaign.rooms["a"])
    simulation.run("set flag.key true\nteleport 0 0\nwait 1t")
    assert leave(simulation) == "b"


def test_what_is_done_outlasts_a_crash_a_replay_and_the_last_exit(team, tmp_path):
    options = {"content": team(chapter("own", "a", "b")), "saves": tmp_path / "saves"}
    with Simulation("a", **options) as simulation:
        assert leave(simulation) == "b"
        simulation.run("restart\nreplay")
        assert leave(simulation) == "b"
    with Simulation("b", **options) as simulation:
        player = progress_of(simulation.session.state)
        assert [name for name, room in player.campaign.rooms.items() if player.is_done(room)] == [
            "a",
            "b",
        ]
        assert not simulation.get("solved")


def test_a_released_game_shuts_nothing_and_is_not_sent_back_to_an_added_chapter():
    campaign = load_content([ORCHARD]).campaign
    player = Progress(campaign, frozenset(), reached=NEEDED[:13])
    rooms = campaign.rooms.values()
    assert [room.name for room in rooms if player.is_done(room)] == NEEDED[:12]
    assert {room.name for room in rooms if player.is_open(room)} == {
        *("orchard_gate", "orchard_lamp", *SHIPPED[:19])
    }
    assert leave(Simulation("under_and_over", content=ORCHARD)) == "mind_your_head"


def test_levels_with_chapter_and_to_go_where_they_went(team):
    def room(number, to=""):
        return f"chapter = {number}\n" + EXIT.replace(" }", f', to = "{to}" }}' if to else " }")

    levels = {"first_light": room(1, "a"), "a": room(1, "fallen_gate"), "c": room(7, "b")}
    folder = team("", **levels, the_four_beacons=room(5, "c"), b=room(7))
    campaign = load_content([folder]).campaign
    assert list(campaign.rooms) == [*SHIPPED[:2], "a", *SHIPPED[2:], "c", "b"]
    assert list(campaign.chapters) == [1, 2, 3, 4, 5, 7]
    simulation = Simulation("waking", content=folder)
    assert [leave(simulation) for _ in range(3)] == ["first_light", "a", "fallen_gate"]
    player = Progress(campaign, frozenset())
    assert [player.is_ended_by(campaign.rooms[name]) for name in "abc"] == [False, True, False]


def test_the_last_room_leads_into_a_chapter_that_only_levels_name(team):
    folder = team("", a=f"chapter = 6\n{EXIT}")
    campaign = load_content([folder]).campaign
    player = Progress(campaign, {done_flag(SHIPPED[-1])})
    assert player.onward(campaign.rooms[SHIPPED[-1]]).name == "a"


def test_another_file_of_a_rooms_name_is_no_room(tmp_path):
    assert leave(Simulation(write(tmp_path / "marsh_edge.toml", EXIT))) == "marsh_edge"
    assert leave(Simulation(load_content().level_files["marsh_edge"])) == "drowned_spring"


def test_an_unreadable_draft_does_not_stop_an_exit(team):
    assert leave(simulate("", "waking", content=team("", a="[["))) == "first_light"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            chapter("x", "a", keys='follows = "marhs"'),
            ':2: chapters.x.follows: unknown chapter "ma',
        ),
        (chapter("x", "a", keys='follows = "x"'), "in a ring: x"),
        (
            chapter("x", "a", keys='follows = "y"') + chapter("y", "b", keys='precedes = "x"'),
            ":5: chapters.y.precedes: these are placed by each other in a ring: y, x",
        ),
        (chapter("x", "a", keys='follows = "marsh"\nprecedes = "summit"'), "but not both"),
        (chapter("x", "a", keys="number = 3"), ":2: chapters.x.number: marsh has that number"),
        (chapter("x", "embres"), ':3: chapters.x.areas[1].rooms: unknown level "embres"; did you'),
        (chapter("x", "a", keys='after = ["peek"]'), 'or chapter "peek"; did you mean peak?'),
        (chapter("x", "a", keys='after = ["waking"]'), "write room.waking or chapter.waking"),
        (chapter("x", "a", keys='flags = ["key"]'), 'unknown flag "key"'),
        (chapter("x", "a").replace("x_area", "peak"), "there is already an area peak"),
    ],
)
def test_a_mistake_is_an_error_at_its_line(team, text, told):
    with pytest.raises(BadInput) as caught:
        load_content([team(text)])
    (problem,) = caught.value.problems
    assert told in str(problem)


def test_levels_lists_the_places(capsys):
    assert main(["levels", "--format=json", f"--content={ORCHARD}"]) == 0
    lamp, loft, ascent = json.loads(capsys.readouterr().out)[16:19]
    assert (lamp["chapter"], lamp["area_title"]) == (2, "The Walled Garden")
    assert (lamp["leads_to"], ascent["chapter"]) == (["first_ascent"], 3)
    assert (loft["optional"], loft["after"], loft["flags"]) == (
        True,
        ["orchard_lamp"],
        ["orchard_lit"],
    )


def test_the_manuals_examples_are_true():
    page = (PROJECT / "docs/campaign.md").read_text("utf-8")
    chapter, program = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    assert chapter in (ORCHARD / "chapters.toml").read_text("utf-8")
    exec(program, {})
