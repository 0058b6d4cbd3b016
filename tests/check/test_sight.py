"""The things that the camera cannot see."""

import pytest
from support import rephrased, write

from rephrased_sim import Simulation
from rephrased_sim.check.sight import unseen_things

MAP = '''\
start = [2, 2]
map = """
...........                         .
...........
....555....
...........
...........
....#......
...........
"""
'''


def lamp(x, y, more=""):
    return f'{{ id = "lamp", noun = "Light", x = {x}, y = {y}{more} }}'


def mirror(angle):
    return f'objects = [{{ id = "glass", noun = "Mirror", x = 2, y = 4, angle = {angle} }}]'


GATE = '{ id = "gate", noun = "Door", x = 9, y = 2, angle = 315 }'
ZONE = 'zones = [{ id = "hall", x = 18, y = 3, size = [40, 9] }]'


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        (f"objects = [{lamp(4, 5)}]", "lamp: 100% of it is hidden, mostly behind the high ground"),
        (f"objects = [{lamp(6, 3)}]", None),
        (f"objects = [{lamp(5, 4)}]", None),
        (f"objects = [{lamp(4, 5, ', enabled = false')}]", None),
        (f"objects = [{GATE}, {lamp(8.2, 2.8)}]", "lamp: 100% of it is hidden, mostly behind gate"),
        (f"objects = [{GATE}, {lamp(9.9, 1.1)}]", None),
        ('runes = [{ id = "r", word = "Open", x = 4, y = 5 }]', "r: 100% of it is hidden"),
        ('exits = [{ id = "out", x = 4, y = 5 }]', "out: 100% of it is hidden"),
        ('exits = [{ id = "out", x = 3, y = 2 }]', None),
        ('plates = [{ id = "p", x = 3.3, y = 1.7, size = 0.3 }]', "mostly behind the wall at 4 1"),
        (mirror(45), "glass: the mirror is seen edge on"),
        (mirror(225), "glass: the mirror is seen edge on"),
        (mirror(0), None),
        (f"objects = [{lamp(36, 6)}]", "lamp: it is outside the frame wherever the player"),
        (f"objects = [{lamp(36, 6)}]\n{ZONE}", "lamp: it is outside the frame of its zone, hall"),
        (f"objects = [{lamp(14, 3)}]", None),
    ],
)
def test_what_is_unseen(tmp_path, things, expected):
    stage = Simulation(write(tmp_path / "room.toml", MAP + things)).session.state.scene.stage
    found = [f"{thing.id}: {thing.reason}" for thing in unseen_things(stage)]
    assert [expected in text for text in found] == [True] if expected else found == []


def test_check_reports_it_with_its_line(tmp_path):
    write(tmp_path / "room.toml", MAP + mirror(45))
    result = rephrased("check", "--camera", "room.toml", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("room.toml:11: objects[1]: the camera cannot see glass:")
