"""The ground, and paths over it."""

import math
import random

import pytest
from support import simulate, write

from rephrased_sim import Failure, Simulation
from rephrased_sim.basics import limits

TERRACE = '''
start = [1, 1]
map = """
#########
#..>>11.#
#.#  ####
#.#....2#
#.......#
#########
"""
'''


@pytest.fixture
def terrace(tmp_path):
    return Simulation(write(tmp_path / "terrace.toml", TERRACE))


def place_of(simulation):
    return tuple(simulation.get(f"player.{axis}") for axis in "xyz")


def test_the_player_slides_along_a_wall(terrace):
    terrace.run("move 1 -1 1s")
    assert place_of(terrace) == (3.828, 0.7, 0)


def test_stairs_are_climbed_and_a_ledge_is_not_left(terrace):
    terrace.run("teleport 1 4\nmove 1 0 3s")
    assert place_of(terrace) == (6.499, 4, 1)


def test_a_gap_and_a_high_floor_stop_the_player(terrace):
    terrace.run("teleport 3 2\nmove 0 1 1s\nexpect player.y == 2.499")
    terrace.run("teleport 5 2\nmove 1 0 1s\nexpect player.x == 6.3")


def test_tiles_that_meet_at_a_corner_are_not_joined(tmp_path):
    simulation = Simulation(write(tmp_path / "corner.toml", 'map = """\n .\n.\n"""'))
    simulation.run("move 1 1 2s")
    assert place_of(simulation) == (0.499, 0.499, 0)


def test_a_path_goes_round_walls_and_up_stairs_to_the_very_point(terrace):
    terrace.run("walk 6 1\nwalk 6.123 4.05")
    assert place_of(terrace) == (6.123, 4.05, 1)


@pytest.mark.parametrize("target", ["7 2", "7 4", "3 3", "2 2", "40 40"])
def test_a_place_with_no_way_to_it_is_a_failure_that_takes_no_time(terrace, target):
    with pytest.raises(Failure, match="no floor leads there"):
        terrace.run(f"walk {target}")
    assert terrace.get("tick") == 0


def test_the_failure_names_what_blocks_the_way(terrace):
    terrace.run("place object lamp Light 6 1\nplace object gate Door 1 3 angle=90")
    with pytest.raises(Failure, match="gate is Closed and blocks the way"):
        terrace.run("walk 5 4")


def test_a_walk_waits_for_a_door_that_is_about_to_open(terrace):
    terrace.run(
        "place object gate Door 1 3 angle=90\nlearn Open Door\ndraw Open\ndraw Door\nwalk 5 4"
    )
    assert place_of(terrace) == (5, 4, 1)


def test_a_pen_on_the_open_floor_is_found_to_be_shut():
    pen = "".join(
        f"place object s{n} Stone {x} {y} size={size}\n"
        for n, (x, y, size) in enumerate(
            [(8, 0, "1,5"), (12, 0, "1,5"), (10, 2, "5,1"), (10, -2, "5,1")]
        )
    )
    with pytest.raises(Failure, match="s0 is Normal and blocks the way"):
        simulate(f"{pen}walk 10 0")


def test_a_long_walk_goes_round_a_far_stone():
    simulation = simulate("place object rock Stone 500 500\nwalk 1000 1000")
    assert place_of(simulation) == (1000, 1000, 0)
    assert simulation.get("tick") < 1.02 * 1414 * 15


def test_a_rune_that_is_never_the_nearest_cannot_be_used():
    with pytest.raises(Failure, match="another rune is nearer wherever b is"):
        simulate("place rune a Open 3 0\nplace rune b Door 3 0\nuse b")


def test_teleporting_off_the_floor_is_a_failure(terrace):
    with pytest.raises(Failure, match="there is no floor at 0 0"):
        terrace.run("teleport 0 0")


@pytest.mark.parametrize("seed", range(12))
def test_a_path_is_found_exactly_when_the_tiles_join(tmp_path, seed):
    chance = random.Random(seed)
    tiles = {(x, y): chance.choice("......a#  1") for x in range(12) for y in range(12)}
    tiles[0, 0] = "."
    heights = {".": 0, "a": 0.4}
    joined, queue = {(0, 0)}, [(0, 0)]
    for x, y in queue:
        for place in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if tiles.get(place) in heights and place not in joined:
                joined.add(place)
                queue.append(place)
    picture = "\n".join("".join(tiles[x, y] for x in range(12)) for y in reversed(range(12)))
    level = tmp_path / "maze.toml"
    level.write_text(f'legend = [{{ symbol = "a", height = 0.4 }}]\nmap = """\n{picture}\n"""')

    simulation = Simulation(level)
    for x, y in chance.sample(sorted(tiles), 25):
        if (x, y) in joined:
            simulation.run(f"walk {x} {y}")
            assert place_of(simulation) == (x, y, heights[tiles[x, y]])
        else:
            with pytest.raises(Failure):
                simulation.run(f"walk {x} {y}")


@pytest.mark.parametrize("offset", [-0.3, -0.1, 0, 0.1, 0.3])
def test_the_player_can_walk_away_from_a_door_that_closed_on_them(terrace, offset):
    terrace.run(f"""
        place object gate Door 1 2.5 angle=90 status=Open
        learn Close Door
        teleport 1 {2.5 + offset}
        draw Close
        draw Door
        settle
    """)
    is_north = terrace.get("player.y") > 2.5
    assert abs(terrace.get("player.y") - 2.5) == pytest.approx(0.35)
    assert offset == 0 or is_north == (offset > 0)
    terrace.run("walk 5 4" if is_north else "walk 6 1")


def test_a_crushed_player_is_not_pushed_through_a_wall(tmp_path):
    level = """
        start = [5, 1]
        objects = [{ id = "rock", noun = "Stone", x = 1.8, y = 1, path = [[3, 0]] }]
        map = '''
        ##########
        #.....#..#
        ##########
        '''
    """
    simulation = Simulation(write(tmp_path / "crush.toml", level))
    simulation.run("learn Move Stone\ndraw Move\ndraw Stone\nsettle")
    assert 3 < simulation.get("player.x") < 3.8


def test_a_walk_finds_its_way_off_a_sliver_between_a_solid_and_a_ledge(tmp_path):
    level = 'map = "......"\nobjects = [{ id = "rock", noun = "Stone", x = 3, y = -0.52 }]'
    simulation = Simulation(write(tmp_path / "ledge.toml", level))
    simulation.run("teleport 3.5 0.49\nexpect player.y == 0.49\nwalk 5 0")
    assert place_of(simulation) == (5, 0, 0)


def test_a_long_way_among_pillars_is_found_without_trying_every_one(tmp_path, monkeypatch):
    dice = random.Random(0)
    rows = ["".join(dice.choices(".#", (9, 1), k=200)) for _ in range(198)]
    picture = "\n".join(("." * 200, *rows, "." * 200))
    simulation = Simulation(write(tmp_path / "pillars.toml", f'map = """\n{picture}\n"""'))
    monkeypatch.setattr(limits, "SEARCH_PATCHES", 1_000)
    simulation.run("walk 199 199")
    straight_ticks = 199 * math.sqrt(2) / 4 * 60
    assert simulation.get("tick") < 1.1 * straight_ticks


def test_a_rune_that_was_in_reach_before_a_teleport_is_not_waited_for_without_end(tmp_path):
    islands = write(tmp_path / "islands.toml", 'known = ["Move", "Platform"]\nmap = "..~~~~.."')
    simulation = Simulation(islands)
    simulation.run("place rune r_open Open 1 0\nplace object raft Platform 3 3 path=0,3")
    simulation.run("draw Move\ndraw Platform\nwait 1s\nteleport 7 0")
    assert (simulation.get("candidate"), simulation.get("raft.busy")) == ("r_open", True)
    with pytest.raises(Failure, match="no floor leads there"):
        simulation.run("reach r_open")
