"""What `check` says of reactions and plates."""

import pytest
from support import write

from rephrased_sim.cli.main import main

ROOM = '''
map = """
......#...
......#...
"""
objects = [{ id = "gate", noun = "Door", x = 3, y = 0, collision = false, device = "DEVICE" }]
plates = [{ id = "p", x = 1, y = 1 }]
reactions = [
    { id = "opens", when = "p.pressed == true", verb = "Open", target = "gate" },
]
'''
AGAIN = '{ id = "again", when = "gate.status == Closed", verb = "Open", target = "gate" },'


def checked(capsys, path):
    status = main(["check", str(path)])
    return status, capsys.readouterr().err


@pytest.mark.parametrize(
    ("device", "change", "status", "message"),
    [
        ("door", ("", ""), 0, ""),
        (
            "door",
            ('"Open"', '"Rotate"'),
            1,
            "8: reactions[1]: the reaction opens never acts: Door has",
        ),
        ("door", ('"Open"', '"Close"'), 1, "gate is only ever Closed, from which there is no rule"),
        ("door", ("x = 1, y = 1", "x = 8, y = 1"), 1, "6: plates[1]: nothing can rest on p"),
        ("door", ("p.pressed == true", "player.x > 1"), 0, "no condition reads p.pressed"),
        ("door", ("p.pressed == true", "gate.status has On"), 1, "gate is a Door, and is never On"),
        ("door", ('target = "gate"', 'target = "gat"'), 2, "did you mean gate?"),
        ("sprung_gate", ("", ""), 0, "while p is pressed, the world never comes to rest"),
        (
            "sprung_gate",
            ("reactions = [", f"reactions = [{AGAIN}"),
            0,
            "from the start, the world never comes to rest",
        ),
    ],
)
def test_a_level(tmp_path, capsys, device, change, status, message):
    level = write(tmp_path / "room.toml", ROOM.replace("DEVICE", device).replace(*change))
    found, said = checked(capsys, level)
    assert (found, bool(said)) == (status, bool(message)), said
    assert message in said


@pytest.mark.parametrize(
    ("row", "status", "message"),
    [
        ('when = "self.status == Open", verb = "Rotate"', 1, "Door has no rule for Rotate"),
        ('when = "self.status == On", verb = "Close"', 1, "self is a Door, and is never On"),
        ('when = "self.stats == Open", verb = "Close"', 2, "did you mean self.status?"),
        ('when = "lever.lit == true and self.x < lever.x", verb = "Open"', 0, ""),
    ],
)
def test_a_device_that_no_level_has_yet(tmp_path, capsys, row, status, message):
    write(tmp_path / "d.toml", f'[devices.hatch]\nlike = "door"\nreactions = [{{ {row} }}]')
    found, said = checked(capsys, tmp_path)
    assert (found, "d.toml:3" in said) == (status, bool(message)), said
    assert message in said
