"""The checks on how the world moves the player fail on each fault, and pass on the true engine."""

import pytest
from fuzz.planted_bugs import BUGS
from support import write

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.knowledge import saves
from rephrased_sim.qa.fuzz.cases import read_level
from rephrased_sim.qa.fuzz.invariants.layout import Layout, can_walk
from rephrased_sim.qa.fuzz.invariants.violation import Violation
from rephrased_sim.qa.fuzz.runs import Run, play_run
from rephrased_sim.qa.fuzz.trial import Trial, replay
from rephrased_sim.script.parser import parse_scenario

CONTENT = load_content()

GATE_IN_A_LAKE = '''
start = [0, 1]
known = ["Move", "Platform"]
map = """
...~~~~~~~~...
...~~~~~~~~...
...~~~~~~~~...
"""
objects = [
    { id = "ferry", noun = "Platform", x = 3.5, y = 1, path = [[6.5, 0]] },
    { id = "gate", noun = "Door", x = 9, y = 1, size = [0.5, 3] },
]
'''

SEALED_CELL = '''
start = [0, 1]
known = ["Move", "Platform"]
map = """
...~~~~####
...~~~~#..#
...~~~~####
"""
objects = [{ id = "ferry", noun = "Platform", x = 3.5, y = 1, path = [[5, 0]] }]
checkpoints = [{ id = "cell", x = 8, y = 1 }]
'''

TRAY = """
    [devices.tray]
    noun = "Door"
    parts = [{ name = "deck", size = [2, 2, 0.2], solid = true, walkable = true }]
    performances = [{ to = ["Open", "Closed"], duration = 2, animate = true }]
    looks = [
        { status = "Closed" },
        { status = "Open", parts = [{ part = "deck", offset = [5, 0, 0] }] },
    ]
    """


def ride(level, *then):
    trial = Trial(CONTENT)
    trial.start(read_level(level, CONTENT))
    for line in ("walk 3.5 1", "draw Move", "draw Platform", *then):
        assert trial.attempt(line)
    return trial.referee.tally


@pytest.mark.parametrize("level", [GATE_IN_A_LAKE, SEALED_CELL], ids=["gate", "cell"])
@pytest.mark.parametrize(
    ("bug", "message"),
    [
        ("a_push_goes_through_anything", "where they could not have walked"),
        ("firm_ground_is_always_the_start", "went back to 0 1 0, but was last on firm ground at 2"),
    ],
)
def test_a_rider_who_is_scraped_off_must_go_back_to_firm_ground(level, bug, message, monkeypatch):
    assert ride(level, "settle")["player.returned"] == 1
    BUGS[bug].plant(monkeypatch)
    with pytest.raises(Violation, match=message):
        ride(level, "settle")


def test_going_back_with_a_free_spot_at_hand_is_caught(monkeypatch):
    scenario = parse_scenario("""
        place object rock Stone 2 0
        learn Move Stone
        walk 4 0
        draw Move
        draw Stone
        settle
        """)
    replay(CONTENT, scenario)
    monkeypatch.setattr("rephrased_sim.engine.space.riding._nearest_free_spot", lambda *_: None)
    with pytest.raises(Failure, match=r"return: the player at 4 0 0 went back, though .* is free"):
        replay(CONTENT, scenario)


def test_a_save_in_mid_ride_must_not_load_beyond_the_gate(monkeypatch):
    ride(GATE_IN_A_LAKE, "wait 30t", "save")
    monkeypatch.setattr(saves, "place_at_rest", lambda _: Vector(10_000, 1000, 0))
    with pytest.raises(Violation, match=r"far side: the player saved at .* loads at 10 1 0"):
        ride(GATE_IN_A_LAKE, "wait 30t", "save")


def test_the_bots_ride_a_teams_sliding_part(tmp_path, monkeypatch):
    # One tray among all the shipped devices would take hundreds of runs to meet.
    trays = "".join(TRAY.replace("tray", f"tray{number}") for number in range(50))
    content = load_content([write(tmp_path / "devices.toml", trays).parent])
    BUGS["a_rider_is_only_lifted"].plant(monkeypatch)
    findings = (play_run(content, Run(seed, None, 4000)).finding for seed in range(100))
    assert any(
        finding.violation.invariant == "riding"
        and any("device=tray" in line for line in finding.case.lines)
        and "draw Door" in finding.case.lines[-4:]
        for finding in findings
        if finding
    )


@pytest.mark.parametrize(("gap", "is_a_way"), [(0.4, True), (0.399, False)])
def test_a_way_is_found_to_the_millimetre(gap, is_a_way):
    trial = Trial(CONTENT)
    trial.start(read_level('map = ".....\\n.....\\n....."', CONTENT))
    trial.attempt("place object south Stone 2 -0.163 size=1,2")
    trial.attempt(f"place object north Stone 2 {1.837 + gap:.3f} size=1,2")
    assert can_walk([Layout.of(trial.session.scene)], [Vector()], Vector(4000, 0, 0)) == is_a_way
