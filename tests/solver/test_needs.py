"""The things that no solution needs."""

from support import rephrased, simulate, write

from rephrased_sim.solver.needs import need_of, needs
from rephrased_sim.solver.solving import starting_state

ROOM = '''\
start = [1, 1]
board = false
map = """
......#......#...
.................
......#......#...
"""
runes = [
    { id = "r_open", word = "Open", x = 1, y = 2 },
    { id = "r_door", word = "Door", x = 3, y = 2 },
    { id = "r_twin", word = "Door", x = 3, y = 0 },
]
objects = [
    { id = "gate", noun = "Door", x = 6, y = 1 },
    { id = "inner", noun = "Door", x = 13, y = 1, collision = false },
    { id = "lamp", noun = "Light", x = 16, y = 2, collision = false },
    { id = "statue", noun = "Light", x = 0, y = 0, enabled = false },
]
plates = [{ id = "step", x = 9, y = 1 }, { id = "idle", x = 10, y = 2 }]
reactions = [
    { id = "opens", when = "step.pressed == true", verb = "Open", target = "inner" },
    { id = "lights", when = "idle.pressed == true", verb = "Open", target = "lamp" },
]
inscriptions = [{ id = "sign", x = 14, y = 0, text = "Lit.", when = "lamp.status == On" }]
exits = [{ id = "out", x = 15, y = 1, when = "inner.status == Open" }]
'''


def test_each_thing_is_tried_without(tmp_path):
    start = starting_state(write(tmp_path / "room.toml", ROOM), None, ())
    assert {need.id: need.verdict for need in needs(start, 1)} == {
        "r_open": "needed",
        "r_door": "spare",
        "r_twin": "spare",
        "gate": "obstacle",
        "inner": "needed",
        "lamp": "spare",
        "step": "needed",
        "idle": "spare",
        "opens": "needed",
        "lights": "spare",
    }
    lines = need_of(start, "R_DOOR", 1).solution.lines
    assert "use r_twin" in lines
    assert simulate("\n".join(lines), tmp_path / "room.toml").get("solved")
    assert need_of(start, "r_door", 1, limit=1).verdict == "undecided"


def test_solve_fails_on_a_spare_thing_and_still_prints_a_scenario(tmp_path):
    result = rephrased("solve", write(tmp_path / "room.toml", ROOM), "--needs")
    assert (result.returncode, result.stderr.count("no solution needs")) == (1, 5)
    assert "# gate is in the way: without it the room is solved in 0 sentences." in result.stdout
    assert simulate(result.stdout).get("solved")
