"""The fuzzer finds bugs that are planted in the engine, and shrinks them to what replays."""

import typing

import pytest
from fuzz.planted_bugs import BUGS

from rephrased_sim.basics.problems import Failure
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.fuzz.findings import write_finding
from rephrased_sim.qa.fuzz.invariants.violation import Invariant
from rephrased_sim.qa.fuzz.runs import Run, play_run
from rephrased_sim.qa.fuzz.shrinking import shrink
from rephrased_sim.qa.fuzz.trial import replay
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play

CONTENT = load_content()

SHRUNK = (
    "a_second_orb_is_let_out",
    "a_mirror_image_contacts_again",
    "a_busy_receiver_obeys",
    "ice_replaces_the_other_tags",
    "only_a_rider_is_moved_by_the_world",
    "a_push_pins_the_player",
    "a_push_goes_through_anything",
    "snapshots_share_their_performances",
    "skipping_passes_over_a_push",
    "a_save_loses_frozen_poses",
    "a_beam_follows_only_its_lamp",
    "a_condition_misses_the_player_moving",
)


def first_failure(invariant, longer_than=0):
    for seed in range(200):
        result = play_run(CONTENT, Run(seed, None, 4000))
        found = result.finding
        if found and found.violation.invariant == invariant and len(found.case.lines) > longer_than:
            return result
    pytest.fail(f"no run broke the invariant {invariant}")


def test_every_invariant_has_a_bug_that_breaks_it():
    assert {bug.invariant for bug in BUGS.values()} == set(typing.get_args(Invariant))


@pytest.mark.parametrize("name", [name for name in BUGS if name not in SHRUNK])
def test_a_planted_bug_is_caught_and_recurs_from_its_seed(name, monkeypatch):
    BUGS[name].plant(monkeypatch)
    first = first_failure(BUGS[name].invariant)
    again = play_run(CONTENT, first.run).finding
    assert (again.case, str(again.violation)) == (first.finding.case, str(first.finding.violation))


@pytest.mark.parametrize("name", SHRUNK)
def test_a_planted_bug_shrinks_to_a_short_scenario_that_stands_alone(name, monkeypatch, tmp_path):
    bug = BUGS[name]
    bug.plant(monkeypatch)
    result = first_failure(bug.invariant, longer_than=14)
    shrunk = shrink(CONTENT, result.finding)
    assert len(shrunk.case.lines) <= 14

    scenario = read_scenario(next(iter(write_finding(tmp_path, CONTENT, result.run, shrunk))))
    with pytest.raises(Failure) as caught:
        replay(CONTENT, scenario)
    [problem] = caught.value.problems
    assert (problem.message, problem.line) == (str(shrunk.violation), scenario.lines[-1].number)

    monkeypatch.undo()
    replay(CONTENT, scenario)
    assert play(scenario, CONTENT).error is None


def test_a_failure_that_does_not_recur_is_kept_whole(monkeypatch):
    BUGS["a_diagonal_is_faster"].plant(monkeypatch)
    finding = first_failure("pace").finding
    monkeypatch.undo()
    assert shrink(CONTENT, finding) is finding
