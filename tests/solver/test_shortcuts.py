"""Rooms whose shortest way is easy to miss. The par of each is what real input has won it in."""

from pathlib import Path

import pytest
from support import write

from rephrased_sim import Simulation
from rephrased_sim.solver.solving import examine

FOLDER = Path(__file__).with_name("shortcuts")
ROOMS = sorted(FOLDER.glob("*.toml"))


@pytest.mark.parametrize("room", ROOMS, ids=lambda room: room.stem)
def test_it_finds_the_shortest_way_and_that_plays(room):
    findings = examine(room, content=FOLDER / "content", softlocks=False)
    assert findings.fewest == findings.par, findings.faults
    simulation = Simulation(room, content=FOLDER / "content")
    simulation.run("\n".join(findings.solution.lines))
    assert simulation.get("solved")


@pytest.mark.parametrize(("par", "is_spared"), [(1, False), (2, True)])
def test_a_level_with_a_shortcut_is_spared_the_longest_search(tmp_path, par, is_spared):
    text = (FOLDER / "pick_up_in_mid_motion.toml").read_text(encoding="utf-8")
    room = write(tmp_path / "room.toml", text.replace("par = 1", f"par = {par}"))
    findings = examine(room, content=FOLDER / "content")
    assert (findings.fewest, findings.is_shortcut) == (1, is_spared)
    assert any("on the way into a dead end" in kind for kind in findings.untried) == is_spared


def test_where_clips_count_it_says_that_it_does_not_enter_the_palace(tmp_path):
    room = """
    goal = "clip.2.stored == true"
    known = ["Rise", "Stone"]
    objects = [{ id = "stone", x = 0, y = 4, noun = "Stone" }]
    """
    findings = examine(write(tmp_path / "room.toml", room), softlocks=False)
    assert "entering the Palace while a clip is being recorded" in findings.untried
