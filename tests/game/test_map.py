"""The map of the mountain, on campaigns of any size."""

# ruff: noqa: E402

import itertools
import math

import pytest
from graphics import require_opengl
from mountains import write_mountain

require_opengl()

from players import Pad, replayed
from rephrased_render.ui.mountain.trail import lay_trail
from rephrased_render.ui.screens.menu import Question

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.hashing import digest

FLAG = 'flags = [{ flag = "seen", when = "player.x > 6" }]'


def walk_out(player):
    room = player.get("level")
    player.arrange("teleport 1 2")
    player.until(lambda: player.get("level") != room)


def marks(player):
    return {room.name: mark for room, mark in player.screen.marks.items()}


@pytest.mark.parametrize("size", [(1, 1, 1), (5, 5, 3), (9, 2, 2), (2, 1, 30), (2, 4, 8)])
def test_every_room_has_a_place_of_its_own_on_the_mountain(tmp_path, size):
    campaign = load_content(write_mountain(tmp_path, *size)).campaign
    stops = lay_trail(campaign)
    assert [stop.room for stop in stops] == list(campaign.rooms.values())
    assert all(0.1 < share < 0.95 for stop in stops for share in stop.at)
    assert all(math.dist(a.at, b.at) > 0.02 for a, b in itertools.combinations(stops, 2))


def test_an_optional_room_is_announced_and_the_map_opens_on_it(start, tmp_path):
    player, told = start(content=write_mountain(tmp_path / "team")), []
    player.game.hud.notices.note = lambda text, *_: told.append(text)
    pad = Pad(player)
    pad.tap("a")
    player.arrange("teleport 4 4.5")
    player.wait(0.1)
    walk_out(player)
    walk_out(player)
    player.wait(3)
    assert (player.get("level"), told) == ("r1_2_1", ["New room on the map"])
    pad.tap("start")
    assert [row.value for row in player.screen.rows() if row.label == "Map"] == ["1 new"]
    pad.choose("Map")
    seen = marks(player)
    assert [name for name in seen if seen[name].is_done] == ["r1_1_1", "r1_1_2"]
    assert [mark.unread for mark in seen.values()][:5] == [1, 2, 2, 2, 0]
    pad.tap("a")
    assert (player.get("level"), player.state.save.level) == ("r1_1_3", "r1_1_3")
    assert "r1_1_3" in player.game.journal.reached
    walk_out(player)
    assert player.get("level") == "r1_2_1"


def test_a_click_on_the_mountain_goes_there_and_no_flag_is_lost(start, tmp_path):
    content = write_mountain(tmp_path / "team", more=FLAG)
    (tmp_path / "team/flags.toml").write_text('[flags]\nseen = "Sol went east."', "utf-8")
    player = start(content=content)
    player.tap("return")
    player.arrange("teleport 7 0\nwait 1t")
    walk_out(player)
    player.arrange("use r_open\nuse r_door\nsettle")
    player.tap("m", "p")
    player.choose("Map")
    player.wait(0.4)
    player.picture()
    first = lay_trail(player.game.pen.content.campaign)[0]
    player.click(player.pixel_of(player.screen.place_of(first.at)))
    assert isinstance(player.screen, Question)
    player.choose("Go to")
    player.wait(0.1)
    assert (player.get("level"), player.get("Door.learned")) == ("r1_1_1", True)
    assert player.state.save.puzzle.flags == {"seen", "done.r1_1_1"}


@pytest.mark.parametrize("ticks_before", [0, 5])
def test_a_recording_replays_a_jump(start, tmp_path, ticks_before):
    player = start(record=tmp_path / "play.scenario")
    if ticks_before:
        player.tap("return", *"w" * ticks_before)
    player.game.start_room(player.game.rooms[1])
    player.tap("d", "d", "r")
    last = digest(player.state)
    player.quit()
    assert digest(replayed(tmp_path / "play.scenario")) == last
