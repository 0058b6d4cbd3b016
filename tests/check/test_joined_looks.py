"""A team's device for a shipped noun needs no look for what it can join, or never becomes."""

from support import write

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.poses import PATH_END

CRATE = """
[devices.crate]
noun = "Stone"
parts = [{ name = "body", size = [1, 1, 1], solid = true }]
looks = [
    { status = "Normal" },
    { status = "Moved", moved = true },
    { status = "Frozen" },
    { status = "Frozen+Moved" },
    { status = "Broken", parts = [{ part = "body", solid = false }] },
]
"""
ROOM = """known = ["Grow", "Stone"]
[[objects]]
id = "it"
noun = "Stone"
device = "crate"
x = 2
y = 0
"""


def test_a_status_joins_the_looks_of_its_tags_unless_it_has_its_own(tmp_path):
    write(tmp_path / "crate.toml", CRATE)
    crate = load_content([tmp_path]).devices["crate"]
    joined = crate.look("Broken+Moved")
    assert (joined.travel, joined.styles[0].solid) == (PATH_END, False)
    assert crate.look("Frozen+Moved").travel == 0


def test_a_look_for_small_is_wanted_only_where_a_level_places_it_so(reported):
    assert reported({"crate.toml": CRATE, "levels/room.toml": ROOM}) == []
    (problem,) = reported({"levels/room.toml": f'{ROOM}status = "Small"'})
    assert "room.toml:2: objects[1]: the device crate has no look for Small" in problem
