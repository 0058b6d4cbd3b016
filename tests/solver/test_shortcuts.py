"""Rooms whose shortest way is easy to miss. The par of each is what real input has won it in."""

from pathlib import Path

import pytest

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
