"""Solved, unsolvable and undecided each mean what they say."""

import pytest
from support import simulate, write

from rephrased_sim.engine.things.checkpoint import WorldCheckpoint
from rephrased_sim.solver.solving import Solver, examine, starting_state


def solved(level, **options):
    findings = examine(level, softlocks=False, **options)
    assert simulate("\n".join(findings.solution.lines), level).get("solved")
    return findings


@pytest.mark.parametrize(
    ("name", "fewest"),
    [("gap", 0), ("candidate", 0), ("word_used", 1), ("pushed", 1), ("bystanders", 1)],
)
def test_it_solves_what_real_input_can(levels, name, fewest):
    assert solved(levels / f"{name}.toml").fewest == fewest


@pytest.mark.parametrize(("gap", "verdict"), [(0.4, "solved"), (0.399, "unsolvable")])
@pytest.mark.parametrize("offset", [0, 0.163, 0.301])
def test_a_gap_is_a_way_to_the_millimetre(tmp_path, gap, verdict, offset):
    level = write(
        tmp_path / "gap.toml",
        f"""
        map = ".......\\n.......\\n......."
        objects = [
            {{ id = "south", noun = "Stone", x = 3, y = {-offset}, size = [1, 2] }},
            {{ id = "north", noun = "Stone", x = 3, y = {2 - offset + gap:.3f}, size = [1, 2] }},
        ]
        exits = [{{ id = "out", x = 6, y = 0 }}]
        """,
    )
    assert examine(level).verdict == verdict


def test_a_ferry_takes_no_one_through_a_shut_gate(levels):
    findings = examine(levels / "gate_on_the_lake.toml")
    assert findings.verdict == "unsolvable"
    assert "no way leads to the exit out" in findings.out_of_reach


@pytest.mark.parametrize(
    ("name", "mechanic"),
    [
        ("pushed_to_the_goal", "push"),
        ("ferry_to_ferry", "two motions"),
        ("learn_and_replay", "replay"),
        ("learn_and_unsay", "unsay"),
    ],
)
def test_it_finds_moves_that_a_designer_may_not_think_of(levels, name, mechanic):
    findings = solved(levels / f"{name}.toml")
    assert findings.fewest == findings.par
    assert mechanic in findings.solution.mechanics


@pytest.mark.parametrize(
    "name", ["against_the_drift", "over_a_crack", "past_the_lift", "second_chance", "let_it_go_by"]
)
def test_it_wins_the_tight_races_that_a_quick_player_can(levels, name):
    findings = solved(levels / f"{name}.toml")
    assert findings.fewest == findings.par


@pytest.mark.parametrize("name", ["slow_fingers", "too_far_to_board"])
def test_a_race_that_it_lost_proves_nothing(levels, name):
    findings = examine(levels / f"{name}.toml")
    assert (findings.verdict, findings.gave_up, findings.out_of_reach) == ("undecided", None, ())
    assert findings.untried
    assert all(kind in findings.faults[0] for kind in findings.untried)


def test_a_kind_of_trigger_that_it_was_not_taught_leaves_a_room_undecided(tmp_path, monkeypatch):
    level = write(
        tmp_path / "walled.toml",
        """
        map = "...#."
        checkpoints = [{ id = "plate", x = 2, y = 0 }]
        exits = [{ id = "out", x = 4, y = 0, radius = 0.4 }]
        """,
    )
    assert examine(level).verdict == "unsolvable"
    monkeypatch.setattr(WorldCheckpoint, "only_saves", False)
    findings = examine(level)
    assert findings.verdict == "undecided"
    assert findings.untried == ("entering plate, a checkpoint, which it cannot model",)


def test_it_names_the_untried_moves_that_a_room_allows_and_no_others(levels):
    assert examine(levels / "gap.toml").untried == ()
    untried = examine(levels / "frozen_ferry.toml").untried
    assert "stopping a motion between two quarter seconds" in untried
    assert "putting a rune down in mid-motion" not in untried


def test_it_says_when_the_par_needs_quick_hands(levels, tmp_path):
    text = (levels / "slow_fingers.toml").read_text("utf-8").replace("y < 1.2", "y < 6")
    assert examine(write(tmp_path / "room.toml", text), softlocks=False).needs_quick_hands
    assert not examine("workshop_ferry", softlocks=False).needs_quick_hands


def test_things_that_stand_apart_add_no_states_and_are_named(levels, tmp_path):
    crowded = levels / "bystanders.toml"
    lines = crowded.read_text(encoding="utf-8").splitlines()
    empty = write(tmp_path / "empty.toml", "\n".join(line for line in lines if '"p' not in line))
    findings = examine(crowded)
    assert findings.states == examine(empty).states
    assert (
        "speaking to p0, p1, p2 and 17 more, which stand apart from the puzzle" in findings.untried
    )


def test_the_limit_bounds_all_of_its_work_and_progress_is_told():
    told = []
    findings = Solver(starting_state("the_wandering_word", None, ()), 300, told.append).run(True)
    assert findings.gave_up == "at the limit of 300 states"
    assert len(told) > 5
    assert told[-1].states <= 300
