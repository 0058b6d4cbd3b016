"""The fuzzer finds bugs that are planted in the engine, and shrinks them to what replays."""

import typing

import pytest
from fuzz.planted_bugs import BUGS
from support import PROJECT

from rephrased_sim.basics.problems import Failure
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.fuzz.findings import write_finding
from rephrased_sim.qa.fuzz.invariants.violation import Invariant
from rephrased_sim.qa.fuzz.runs import Run, play_run
from rephrased_sim.qa.fuzz.shrinking import shrink
from rephrased_sim.qa.fuzz.trial import replay
from rephrased_sim.script.parser import parse_scenario, read_scenario
from rephrased_sim.script.runner import play

CONTENT = load_content()
FERRY = (PROJECT / "tests/fuzz/ferry.toml").as_posix()
GATE = (PROJECT / "scenarios/regressions/through-the-gate.toml").as_posix()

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

# Bots take too many runs to come on these.
STAGED = {
    "unsay_goes_back_two_sentences": """
        place object gate Door 3 0
        learn Open Close Door
        draw Open
        draw Door
        settle
        draw Close
        draw Door
        settle
        unsay
        """,
    "firm_ground_is_always_the_start": f"""
        level "{GATE}"
        walk 3.5 1
        draw Move
        draw Platform
        settle
        """,
    "a_rune_weighs_nothing": """
        place plate scale 3 0
        place rune r Water 3 0 portable=on
        """,
    "a_solid_presses_only_once_it_has_stopped": """
        place plate scale 5 3
        place object rock Stone 5 0 path=0,6
        place reaction rolls Move rock when="rock.status == Normal"
        settle
        """,
    "a_break_does_not_end_a_count": """
        place plate scale 2 0
        place object gate Door 5 3
        place reaction opens Open gate when="scale.pressed == true" after=3
        walk 4 0
        """,
    "a_target_that_wakes_is_not_spoken_to": """
        place object gate Door 5 0 when="player.y > 1"
        place reaction opens Open gate when="solved == false"
        walk 0 3
        """,
    "one_that_has_waited_does_not_look_again": """
        place object glass Mirror 5 0
        place reaction turns Rotate glass when="glass.angle != 90"
        wait 10s
        """,
    "the_furthest_neighbour_goes_first": """
        place object near Swamp 5 2
        place object far Swamp 5 -3
        place object reeds Swamp 5 0 device=reed_bed status=Dirty
        wait 2s
        """,
}


# Generated levels seldom have what these need, so the bots are given a level that does.
LEVELS = {
    "a_mirror_image_contacts_again": "workshop_reflection",
    "a_push_goes_through_anything": GATE,
    "a_rune_can_be_left_on_a_platform": FERRY,
    "a_save_loses_frozen_poses": FERRY,
    "freezing_forgets_the_pose": FERRY,
    "only_a_rider_is_moved_by_the_world": "workshop_drawbridge",
}


def first_failure(name, longer_than=0):
    invariant = BUGS[name].invariant
    for seed in range(300):
        result = play_run(CONTENT, Run(seed, LEVELS.get(name), 4000))
        found = result.finding
        if found and found.violation.invariant == invariant and len(found.case.lines) > longer_than:
            return result
    pytest.fail(f"no run broke the invariant {invariant}")


def test_every_invariant_has_a_bug_that_breaks_it():
    assert {bug.invariant for bug in BUGS.values()} == set(typing.get_args(Invariant))


@pytest.mark.parametrize("name", [name for name in BUGS if name not in (*SHRUNK, *STAGED)])
def test_a_planted_bug_is_caught_and_recurs_from_its_seed(name, monkeypatch):
    BUGS[name].plant(monkeypatch)
    first = first_failure(name)
    again = play_run(CONTENT, first.run).finding
    assert (again.case, str(again.violation)) == (first.finding.case, str(first.finding.violation))


@pytest.mark.parametrize("name", STAGED)
def test_a_planted_bug_is_caught_in_a_scenario(name, monkeypatch):
    scenario = parse_scenario(STAGED[name])
    replay(CONTENT, scenario)
    BUGS[name].plant(monkeypatch)
    with pytest.raises(Failure, match=f"{BUGS[name].invariant}: "):
        replay(CONTENT, scenario)


@pytest.mark.parametrize("name", SHRUNK)
def test_a_planted_bug_shrinks_to_a_short_scenario_that_stands_alone(name, monkeypatch, tmp_path):
    BUGS[name].plant(monkeypatch)
    result = first_failure(name, longer_than=15)
    shrunk = shrink(CONTENT, result.finding)
    assert len(shrunk.case.lines) <= min(20, len(result.finding.case.lines) - 1)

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
    finding = first_failure("a_diagonal_is_faster").finding
    monkeypatch.undo()
    assert shrink(CONTENT, finding) is finding
