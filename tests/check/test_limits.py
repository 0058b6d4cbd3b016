"""A level with too many rows is refused before any of them is read."""

import pytest
from support import simulate, write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.basics import limits
from rephrased_sim.check.checking import check


@pytest.mark.parametrize(
    ("limit", "lists", "message"),
    [
        ("REACTIONS", "reactions = [{}, {}, {}]", "has 3 reactions"),
        ("THINGS", "runes = [{}, {}]\nmurals = [{}]", "has 3 things"),
    ],
)
def test_too_many_rows_are_the_only_problem(tmp_path, monkeypatch, limit, lists, message):
    level = write(tmp_path / "crowd.toml", lists)
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(BadInput) as refusal:
        Simulation(level)
    told = [f"{level}: {message}, which is past the limit of 2 in a level"]
    assert list(map(str, refusal.value.problems)) == told
    assert [str(problem) for problem in check([level])[0] if problem.file == str(level)] == told


def test_the_reactions_of_objects_count_too(monkeypatch):
    monkeypatch.setattr(limits, "REACTIONS", 2)
    beds = [f"place object bed{n} Swamp {3 * n} 5 device=reed_bed" for n in range(3)]
    simulate("\n".join(beds[:2]))
    with pytest.raises(BadInput, match="at most 2 reactions"):
        simulate("\n".join(beds))
