"""The solver finds its way over each kind of device, and what it finds can be played."""

import pytest
from support import write

from rephrased_sim.cli.main import main

GAP, LEDGE, DAM = "....    ....", "....22222222", "...   222222"
ROOMS = {
    "a lowered bridge": (1, GAP, "Open Bridge", 'noun = "Bridge", x = 3.5'),
    "a turned bridge": (
        2,
        GAP,
        "Fall Rotate Bridge",
        'noun = "Bridge", device = "turning_bridge", x = 5.5, angle = 90',
    ),
    "a felled tree": (2, GAP, "Grow Fall Tree", 'noun = "Tree", device = "tinder_tree", x = 3'),
    "a growing crown": (1, LEDGE, "Water Tree", 'noun = "Tree", device = "table_tree", x = 2.5'),
    "ice on a surge": (2, DAM, "Freeze Rise Pool", 'noun = "Pool", x = 4'),
    "a woken pebble": (1, GAP, "Wake Stone", 'noun = "Stone", status = "Small", x = 3.5'),
    "a short platform": (
        1,
        GAP,
        "Grow Platform",
        'noun = "Platform", status = "Small", size = [4, 1], x = 5.5',
    ),
    "a toppled statue": (1, "....  ......", "Fall Statue", 'noun = "Statue", x = 3.8'),
    "a sunken stone": (1, "." * 12, "Fall Stone", 'noun = "Stone", size = 3, x = 4'),
    "a cracked stone": (
        1,
        "." * 12,
        "Break Stone",
        'noun = "Stone", device = "cracked_stone", size = 3, x = 4',
    ),
    "a sun sent aside": (1, "." * 12, "Move Sun", 'noun = "Sun", size = 4, x = 4, path = [[0, 5]]'),
}


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_is_solved_at_its_par(name, tmp_path, capsys):
    par, row, known, thing = ROOMS[name]
    room = write(
        tmp_path / "room.toml",
        f'start = [0, 1]\nknown = {known.split()}\nmap = """\n{row}\n{row}\n{row}\n"""\n'
        f'objects = [{{ id = "it", y = 1, {thing} }}]\nexits = [{{ id = "out", x = 11, y = 1 }}]',
    )
    assert main(["solve", str(room)]) == 0
    solution = capsys.readouterr().out
    assert f"is solved in {par} sentence" in solution
    assert main(["run", str(write(tmp_path / "room.scenario", solution))]) == 0
