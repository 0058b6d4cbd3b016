"""`rephrased play --watch` follows edits, and keeps what the player has done."""

import time

import pytest
from rephrased_render.app.carrying_over import carry_over
from support import rephrased, write

from rephrased_sim import Simulation
from rephrased_sim.engine.staging import build_stage

ROOM = '''\
start = [1, 1]
known = ["Freeze"]
map = """
..........~~~~~~..
..........~~~~~~..
..........~~~~~~..
..........~~~~~~..
"""
runes = [
    { id = "r_open", word = "Open", x = 2, y = 1 },
    { id = "r_door", word = "Door", x = 4, y = 1 },
    { id = "r_move", word = "Move", x = 6, y = 0, portable = true },
    { id = "r_platform", word = "Platform", x = 9, y = 0 },
]
objects = [
    { id = "gate", noun = "Door", x = 6, y = 2.5 },
    { id = "ferry", noun = "Platform", x = 10.5, y = 1, path = [[4, 0]] },
]
checkpoints = [{ id = "camp", x = 8, y = 3 }]
'''
OPENING = "use r_open\nuse r_door\nsettle\nwalk 4 3"


def after(tmp_path, played, *edits):
    path, text = tmp_path / "room.toml", ROOM
    write(path, text)
    game = Simulation(path)
    game.run(played)
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    write(path, text)
    content = game.session.playthrough.content
    carry_over(game.session.state, build_stage(content, content.read_level(path)))
    return game


def values(game, *queries):
    return [game.get(query) for query in queries]


def test_a_moved_thing_keeps_its_status_and_sol_his_place(tmp_path):
    game = after(tmp_path, OPENING, ("x = 6, y = 2.5", "x = 7, y = 2.5"))
    assert values(game, "gate.x", "gate.status", "player.x", "player.y") == [7, "Open", 4, 3]
    assert game.get("Open.learned")


def test_an_edited_first_status_shows_also_after_a_reset(tmp_path):
    edit = ('noun = "Door",', 'noun = "Door", status = "Broken+Closed",')
    game = after(tmp_path, f"{OPENING}\nwalk camp", edit)
    assert game.get("gate.status") == "Broken+Closed"
    game.run("reset")
    assert values(game, "gate.status", "checkpoint") == ["Broken+Closed", "camp"]


@pytest.mark.parametrize(("row", "place"), [("....#.....~", [3, 3, 0]), ("....2.....~", [4, 3, 2])])
def test_sol_stays_on_the_floor(tmp_path, row, place):
    game = after(tmp_path, OPENING, ('"""\n..........~', f'"""\n{row}'))
    assert values(game, "player.x", "player.y", "player.z") == place


def test_sol_moves_with_a_map_that_grew_to_the_south(tmp_path):
    ys = [(f"y = {y}{end}", f"y = {y + 10}{end}") for y, end in ((3, " "), (2.5, " "))]
    ys += [("y = 0", "y = 10"), ("y = 1 ", "y = 11 "), ("y = 1,", "y = 11,")]
    game = after(
        tmp_path, OPENING, *ys, ("[1, 1]", "[1, 11]"), ('.\n"""', "." + "\n." * 10 + '\n"""')
    )
    assert values(game, "player.x", "player.y") == [4, 13]


def test_a_rider_ends_the_ride_aboard(tmp_path):
    ride = "use r_move\nwalk 9.8 0.6\nuse r_platform\nwait 1.5s\nexpect ferry.busy == true"
    game = after(tmp_path, ride, ("x = 2, y = 1", "x = 2, y = 2"))
    assert values(game, "ferry.x", "player.x") == [14.5, pytest.approx(13.8)]


def test_a_carried_rune_goes_home_only_if_it_was_moved(tmp_path):
    played = "walk 6 0\npickup"
    assert after(tmp_path, played, ("x = 2,", "x = 3,")).get("player.carrying") == "r_move"
    assert after(tmp_path, played, ("x = 6, y = 0", "x = 5, y = 0")).get("player.carrying") is None


def test_a_word_that_is_no_longer_granted_is_forgotten(tmp_path):
    game = after(tmp_path, OPENING, ('["Freeze"]', '["Rise"]'))
    assert values(game, "Freeze.learned", "Rise.learned") == [False, True]


def eventually(player, holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        player.frame()
    player.frame(draw=True)


def test_the_window_follows_edits_and_outlasts_mistakes(start, tmp_path):
    room, words = tmp_path / "loose" / "room.toml", tmp_path / "team" / "words.toml"
    write(room, ROOM)
    write(words, '[words.Door]\ndefinition = "Old."')
    player = start(room, content=[words.parent], watch=True)
    player.arrange(OPENING)

    write(room, ROOM.replace("x = 6, y = 2.5", 'x = "six", y = 2.5'))
    eventually(player, lambda: player.game.hud.notices.messages)
    player.game.pen.now += 60
    player.frame(draw=True)
    assert list(player.game.hud.notices.messages) == [
        'room.toml:16: objects[1].x: expected a number, found "six"'
    ]
    assert player.get("gate.x") == 6

    write(room, ROOM.replace("x = 6, y = 2.5", "x = 7, y = 2.5"))
    eventually(player, lambda: player.get("gate.x") == 7)
    assert not player.game.hud.notices.messages

    write(words, '[words.Door]\ndefinition = "New."')
    eventually(player, lambda: player.game.pen.content.words["Door"].definition == "New.")
    assert values(player, "gate.status", "player.x", "player.y") == ["Open", 4, 3]
    player.tap("e")
    assert player.get("board.open")


def test_an_exit_to_a_broken_level_leaves_sol_where_he_is(start, campaign):
    dusk = write(campaign[0] / "levels" / "dusk.toml", "start = [")
    player = start("dawn", content=campaign, watch=True)
    player.arrange("teleport 1 4")
    eventually(player, lambda: player.game.hud.notices.messages)
    assert player.get("level") == "dawn"
    assert next(iter(player.game.hud.notices.messages)).startswith("dusk.toml:1: is not valid TOML")
    write(dusk, "start = [0, 0]")
    eventually(player, lambda: not player.game.hud.notices.messages)
    player.arrange("teleport 1 0")
    player.arrange("teleport 1 4")
    eventually(player, lambda: player.get("level") == "dusk")


def test_the_campaign_can_be_watched_with_no_saves(start, campaign):
    player = start(content=campaign, watch=True, saves=None)
    write(campaign[0] / "levels" / "dusk.toml", 'title = "Evening"\nchapter = 2')
    eventually(player, lambda: player.game.rooms[1].title == "Evening")
    assert player.get("level") == "dawn"


@pytest.mark.parametrize("arguments", [["--saves", "here"], ["--wipe"], ["--record", "a.scenario"]])
def test_watching_touches_no_save(arguments, tmp_path):
    result = rephrased("play", "--watch", *arguments, cwd=tmp_path)
    assert (result.returncode, "--watch keeps nothing" in result.stderr) == (2, True)
