"""The model of the ground against the movement code, in rooms that no one designed."""

import random

import pytest
from support import simulate, write

from rephrased_sim import Failure, Input, Simulation
from rephrased_sim.basics import limits
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.space.geometry import Rect
from rephrased_sim.engine.space.ground import ground_now
from rephrased_sim.engine.space.movement import footing
from rephrased_sim.engine.space.riding import surfaces
from rephrased_sim.navigation import goals, large_maps, search
from rephrased_sim.navigation.routes import find_route

WHOLE_ROOM = Rect(-3000, -3000, 11_000, 11_000)


def cluttered(seed, folder, side=8, solids=7):
    dice = random.Random(seed)
    rows = [[dice.choice(".......ab1# ") for _ in range(side)] for _ in range(side)]
    rows[-1][0] = "."
    objects = [
        f'{{ id = "o{number}", noun = "{dice.choice(["Stone", "Platform", "Light", "Swamp"])}", '
        f"x = {dice.uniform(1.5, side - 1):.3f}, y = {dice.uniform(1.5, side - 1):.3f}, "
        f"z = {dice.choice([0, 0, 0.3, 0.7, -1.2, 2.2])}, "
        f"size = [{dice.uniform(0.1, 2):.3f}, {dice.uniform(0.1, 2):.3f}] }}"
        for number in range(solids)
    ]
    picture = "\n".join(map("".join, rows))
    text = 'legend = [{ symbol = "a", height = 0.4 }, { symbol = "b", height = 0.7 }]\n'
    text += f'map = """\n{picture}\n"""\nobjects = [{", ".join(objects)}]\n'
    return Simulation(write(folder / f"room{seed}.toml", text)), dice


def region(scene):
    ground = ground_now(scene)
    return ground.flood([ground.patch_at(scene.player.position)])


@pytest.mark.parametrize("seed", range(20))
def test_a_patch_is_exactly_where_the_player_can_stand(seed, tmp_path):
    scene = cluttered(seed, tmp_path)[0].session.scene
    ground = ground_now(scene)
    edges = {
        (x + by_x, y + by_y)
        for west, south, east, north in (patch.area for patch in ground.within(WHOLE_ROOM))
        for x, y in ((west, south), (east, north), (west, north), (east, south))
        for by_x in (-1, 0, 1)
        for by_y in (-1, 0, 1)
    }
    assert len(edges) > 200
    for x, y in edges:
        for z in surfaces(scene, x, y):
            found, patch = footing(scene, x, y, z), ground.patch_at(Vector(x, y, z))
            assert bool(found and found[0] == z) == bool(patch), (x, y, z)
            if patch:
                assert (found[1] and found[1][0]) == (patch.mount and patch.mount.id)


@pytest.mark.parametrize("seed", range(20))
def test_a_stick_never_leaves_the_region_and_a_route_leads_to_all_of_it(seed, tmp_path):
    simulation, dice = cluttered(seed, tmp_path)
    scene = simulation.session.scene
    patches = region(scene)
    for _ in range(150):
        input = Input(move=(dice.uniform(-1, 1), dice.uniform(-1, 1)))
        for _ in range(dice.randint(1, 30)):
            simulation.step(input)
        assert ground_now(scene).patch_at(scene.player.position) in patches
    for patch in dice.sample(patches, min(len(patches), 15)):
        x, y = dice.choice(patch.area[::2]), dice.choice(patch.area[1::2])
        simulation.run(f"walk {x / 1000} {y / 1000}")
        assert scene.player.position[:2] == (x, y)


@pytest.mark.parametrize("offset", [0, 0.026, 0.25, 0.5, 0.87])
@pytest.mark.parametrize(
    ("width", "is_a_way"), [(0.398, False), (0.4, True), (0.404, True), (0.85, True)]
)
def test_any_gap_that_sol_fits_is_a_way(tmp_path, offset, width, is_a_way):
    south, north = 0.9 + offset / 2, 4.9 + offset / 2 + width
    picture = "\n".join(["........."] * 7)
    simulation = Simulation(write(tmp_path / "gap.toml", f'map = """\n{picture}"""'))
    simulation.run(f"""
        place object a Stone 4 {south:.4f} size=1,4
        place object b Stone 4 {north:.3f} size=1,4
        place exit out 8 6
    """)
    assert simulation.get("out.reachable") == is_a_way
    if is_a_way:
        simulation.run("walk out\nexpect solved == true")


@pytest.mark.parametrize(("crack", "is_a_way"), [(30, True), (67, True), (68, False)])
def test_a_crack_that_one_step_crosses_is_a_way(tmp_path, crack, is_a_way):
    simulation = Simulation(write(tmp_path / "shore.toml", 'map = "..   "'))
    simulation.run(f"place object raft Platform {2.499 + crack / 1000:.3f} 0")
    start = simulation.snapshot()
    crossed = []
    for lead in range(70):
        simulation.restore(start)
        simulation.run(f"teleport {lead / 1000} 0\nmove 1 0 1s")
        crossed.append(simulation.get("player.x") > 2)
    assert any(crossed) == is_a_way
    simulation.restore(start)
    if is_a_way:
        simulation.run("walk 3 0\nwalk 0 0.3\nexpect player.y == 0.3")
    else:
        with pytest.raises(Failure, match="no floor leads there"):
            simulation.run("walk 3 0")


@pytest.mark.parametrize("seed", range(6))
def test_a_large_map_is_cut_off_just_where_a_search_finds_no_way(seed, tmp_path, monkeypatch):
    simulation, dice = cluttered(seed, tmp_path, side=30, solids=25)
    scene = simulation.session.scene
    ground, verdicts = ground_now(scene), set()
    monkeypatch.setattr(search, "_PATCHES_BEFORE_DOUBT", 10**9)
    monkeypatch.setattr(large_maps, "_SMALL_MAP_TILES", 900)
    monkeypatch.setattr(large_maps, "_MOST_BUSY_SHARE", 10)
    patches = list(ground.within(Rect(0, 0, 70_000, 70_000)))
    simulation.run(
        "teleport {} {}".format(
            *(
                axis / 1000
                for axis in max(
                    dice.sample(patches, 20), key=lambda patch: len(ground.flood([patch]))
                ).area[:2]
            )
        )
    )
    reached = region(scene)
    for patch in (
        *dice.sample(sorted(set(patches) - set(reached), key=lambda patch: patch.area), 12),
        *dice.sample(reached, 4),
    ):
        goal = goals.at_point(*patch.area[:2])
        is_cut_off = large_maps.regions_of(scene).way(ground, scene.player.position, goal) is None
        assert is_cut_off == (find_route(scene, goal) is None)
        verdicts.add(is_cut_off)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("things", "line", "cause"),
    [
        ("place object gate Door 5 150 angle=90", "walk 290 290", "gate is Closed and blocks"),
        ("place object rock Stone 40 2", "walk 40 2", "rock is Normal and blocks"),
        ("place exit out 5 150\nplace rune far Open 290 290", "use far", "through the exit out"),
    ],
)
def test_what_cuts_a_large_map_off_is_named_without_a_search_of_it(
    things, line, cause, tmp_path, monkeypatch
):
    rows = ["." * 300 if row % 2 else "..#" * 100 for row in range(300)]
    rows[149] = "#####." + "#" * 294
    rows[148] = rows[150] = "." * 300
    level = write(tmp_path / "wide.toml", 'map = """\n{}\n"""'.format("\n".join(rows)))
    simulation = simulate(f"place object lamp Light 1 0\n{things}", level)
    monkeypatch.setattr(limits, "SEARCH_PATCHES", 200)
    with pytest.raises(Failure, match=cause):
        simulation.run(line)


EXIT_BETWEEN = "place rune r Open 8 0\nplace exit out 4 0\n"


@pytest.mark.parametrize("line", ["use r", "walk r", "walk 8 0", "walk 5.2 0.1"])
def test_a_path_goes_round_an_exit_that_is_not_its_goal(line):
    assert not simulate(EXIT_BETWEEN + line).get("solved")


@pytest.mark.parametrize("line", ["walk out", "walk 4.5 0"])
def test_a_path_goes_into_an_exit_that_is_its_goal(line):
    assert simulate(EXIT_BETWEEN + line).get("solved")


def test_only_a_walk_to_a_place_goes_through_an_exit_that_fills_the_way(tmp_path):
    simulation = simulate(EXIT_BETWEEN, write(tmp_path / "lane.toml", 'map = "........."'))
    assert not simulation.get("r.reachable")
    with pytest.raises(Failure, match="the only way there leads through the exit out"):
        simulation.run("use r")
    assert simulation.get("tick") == 0
    simulation.run("walk 8 0\nexpect solved == true")
