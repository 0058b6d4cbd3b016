"""A save outlives edits to its level."""

import pytest
from support import write

from rephrased_sim import Simulation

FLOOR = "#########\n#.......#\n#.......#\n#.......#\n#########"
GATE = '{ id = "gate", noun = "Door", x = 5, y = 3 }'
LAMP = '{ id = "lamp", noun = "Light", x = 3, y = 3 }'
KEY = '{ id = "key", word = "Door", x = 1, y = 1, portable = true }'


@pytest.fixture
def edited(tmp_path):
    """Save with the gate open, the lamp on and the key in hand, and return a way to play again."""

    def start(objects, runes=(KEY,), map=FLOOR):
        text = f'start = [1, 1]\nmap = """\n{map}\n"""\n'
        text += f"objects = [{', '.join(objects)}]\nrunes = [{', '.join(runes)}]\n"
        return Simulation(write(tmp_path / "room.toml", text), saves=tmp_path / "saves")

    with start([GATE, LAMP]) as game:
        game.run("set gate.status Open\nset lamp.status On\nwait 1t\npickup\nwalk 7 1\nsave")
    return start


def test_objects_reordered_and_added(edited):
    with edited(['{ id = "new", noun = "Door", x = 1, y = 3 }', LAMP, GATE]) as game:
        statuses = [game.get(f"{id}.status") for id in ("gate", "lamp", "new")]
        assert statuses == ["Open", "On", "Closed"]
        assert (game.get("player.x"), game.get("player.carrying")) == (7, "key")


def test_entries_for_removed_objects_are_kept_until_they_return(edited):
    with edited([LAMP], runes=()) as game:
        game.run("expect player.carrying == none\ndrop\nwalk 6 1\nsave")
    with edited([GATE, LAMP]) as game:
        game.run("expect gate.status == Open\nexpect player.x == 6")


def test_an_id_that_is_now_another_kind_of_thing_starts_in_its_default(edited):
    with edited([GATE.replace("Door", "Stone")], [KEY.replace("true", "false")]) as game:
        game.run("expect gate.status == Normal\nexpect player.carrying == none")
        game.run("walk 1 1\ninteract\nexpect pending == Door")


@pytest.mark.parametrize("map", [FLOOR.replace("..#", "###"), FLOOR.replace(".......", "111111 ")])
def test_a_player_saved_where_there_is_no_longer_floor_can_walk_away(edited, map):
    with edited([], map=map) as game:
        assert game.get("player.x") < 7
        game.run("walk 1 1")
