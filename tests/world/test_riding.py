"""Whatever carries or pushes the player, and whenever they save, they get past nothing."""

import pytest
from support import kinds, simulate, write

from rephrased_sim.engine.space import riding

LAKE = '''
start = [0, 1]
known = ["Move", "Platform", "Stone"]
map = """
...~~~~{shore}
...~~~~{middle}
...~~~~{shore}
"""
objects = [{{ id = "ferry", noun = "Platform", x = 3.5, y = 1, path = [[{crossing}, 0]] }}, {more}]
'''
GATE = '{ id = "gate", noun = "Door", x = 9, y = 1, size = [0.1, 3] }'
SET_SAIL = "walk 3.5 1\ndraw Move\ndraw Platform\n"


def lake(folder, crossing=6.5, shore="~~~~...", middle=None, more=""):
    text = LAKE.format(shore=shore, middle=middle or shore, crossing=crossing, more=more)
    return write(folder / "lake.toml", text)


def place(world):
    return world.session.scene.player.position


def test_a_ferry_that_sails_into_a_locked_cell_leaves_its_rider_outside(tmp_path):
    level = lake(tmp_path, 5, shore="####", middle="#..#")
    world = simulate("place checkpoint cell 8 1 radius=0.9", level)
    happened = kinds(world.run(f"{SET_SAIL}settle"))
    assert happened.count("player.returned") == 1
    assert "checkpoint" not in happened
    assert world.session.state.save is None
    assert world.get("player.x") < 2.5


@pytest.mark.parametrize("is_gated", [False, True])
def test_a_ride_of_metres_a_tick_carries_its_rider_through_nothing(is_gated, tmp_path):
    level = lake(tmp_path, 600, more=GATE * is_gated)
    world = simulate(SET_SAIL, level)
    happened = kinds(world.run("settle"))
    assert world.get("ferry.x") == 603.5
    assert ("player.returned" in happened) == is_gated
    assert world.get("player.x") < 2.5 if is_gated else world.get("player.x") == 603.5


@pytest.mark.parametrize("ticks", [1, 30, 99, 110, 119])
@pytest.mark.parametrize("more", ["", GATE], ids=["open water", "gate"])
def test_a_save_in_mid_ride_loads_where_waiting_would_end(more, ticks, tmp_path):
    level = lake(tmp_path, more=more)
    waited = simulate(f"{SET_SAIL}settle", level)
    assert place(simulate(f"{SET_SAIL}wait {ticks}t\nsave\nreset", level)) == place(waited)
    assert (waited.get("player.x") < 9) == bool(more)


def test_a_save_in_the_path_of_a_stone_loads_where_the_stone_would_push():
    shove = "learn Move Stone\nplace object rock Stone -2 0 path=2.2,0\ndraw Move\ndraw Stone\n"
    pushed = place(simulate(f"{shove}settle"))
    assert pushed.x > 200
    assert place(simulate(f"{shove}wait 30t\nexpect no event player.pushed\nsave\nreset")) == pushed


def test_a_save_looks_ahead_only_at_the_ticks_that_can_move_the_player(monkeypatch):
    world = simulate("learn Move Stone\nplace object rock Stone -5 0 path=20,0")
    world.run("draw Move\ndraw Stone\nwait 1s\nteleport 14 0")
    looks, keep_footing = [], riding.keep_footing
    monkeypatch.setattr(riding, "keep_footing", lambda state: looks.append(keep_footing(state)))
    world.run("save")
    assert 0 < len(looks) < 30


CRUSHED_AT_THE_START = """
start = [0.3, 0]
known = ["Move", "Stone"]
map = "......"
objects = [{ id = "rock", noun = "Stone", x = 1.3, y = 0, path = [[-0.9, 0]] }]
"""


def test_a_solid_that_covers_all_of_the_players_ground_does_not_let_them_past(tmp_path):
    level = write(tmp_path / "crushed.toml", CRUSHED_AT_THE_START)
    simulation = simulate("draw Move\ndraw Stone\nsettle\nboard close\nmove 1 0 2s", level)
    for going_on in ("wait 1t", "save\nreset", "restart"):
        simulation.run(f"{going_on}\nexpect player.x < 0.4")
    simulation.run("draw Move\ndraw Stone\nsettle\nwalk 0.2 0\nexpect player.x == 0.2")


def test_a_checkpoint_that_is_covered_sends_the_player_to_the_start(tmp_path):
    level = write(
        tmp_path / "covered.toml",
        """
        start = [1, 2]
        known = ["Move", "Stone"]
        map = "#.#####\\n#.#####\\n#......"
        objects = [
            { id = "stone", noun = "Stone", x = 2.3, y = 0, size = [1.6, 1], path = [[-0.9, 0]] },
            { id = "plug", noun = "Stone", x = 0, y = 1, size = 1, path = [[1, 0]] },
        ]
        checkpoints = [{ id = "mark", x = 1.3, y = 0, radius = 0.1 }]
        """,
    )
    simulation = simulate("walk 1.29 0\nreset\ndraw Move\ndraw Stone\nsettle", level)
    assert (simulation.get("player.x"), simulation.get("player.y")) == (1, 2)
