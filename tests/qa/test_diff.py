"""`rephrased diff`."""

import re
from pathlib import Path

import pytest
from support import PROJECT, write

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine import queries, skipping
from rephrased_sim.engine.values import NUMBER
from rephrased_sim.qa.comparing.lockstep import first_difference
from rephrased_sim.qa.comparing.runs import Run
from rephrased_sim.repl.facts import facts
from rephrased_sim.script.parser import read_scenario

DOOR = "place object gate Door 3 0\nlearn Open Door\ndraw Open\ndraw Door\nsettle\n"


@pytest.fixture
def diff(command):
    def run(first, second, *options):
        write(Path("a.scenario"), first)
        write(Path("b.scenario"), second)
        status, output, errors = command("diff", "a.scenario", "b.scenario", *options)
        return status, re.sub(" +", " ", output + errors)

    return run


def test_other_lines_that_give_the_same_play_are_the_same(diff):
    status, told = diff("move 1 0 1s\nwait 2s", "move 1 0 20t\nmove 1 0 40t\nsettle\nwait 120t")
    assert (status, told) == (0, "The runs are the same, for all 180 ticks.\n")


def test_it_names_the_tick_the_lines_and_the_values(diff):
    status, told = diff("wait 1s\nmove 1 0 1s", "wait 30t\n\nwait 1s")
    assert status == 1
    assert told.startswith("The runs first differ at tick 61 (1.017 s).\n")
    assert " A a.scenario:2: move 1 0 1s\n B b.scenario:3: wait 1s\n" in told
    assert re.search(r"\n player.x 0.0\d+ 0\n$", told)


def test_a_difference_in_mid_motion_that_makes_no_event_and_leaves_no_trace(diff):
    there_and_on = "place object ferry Platform 3 0 path=0,2;{}\nlearn Move Platform\n"
    play = "draw Move\ndraw Platform\nwait 1000s"
    status, told = diff(*(there_and_on.format(f"{x},3;0,4") + play for x in (1, -1)))
    assert status == 1
    assert re.search(r"\n ferry.x 3.0\d+ 2.9\d+\n$", told)


def test_against_content_goes_over_the_scenarios_own_and_past_a_failing_check(command):
    write(Path("own/a.toml"), "[tuning]\norb_duration = 1")
    write(Path("slow/a.toml"), "[tuning]\norb_duration = 2")
    write(Path("a.scenario"), f"content own\nexpect tick == 5\n{DOOR}")
    status, told, _ = command("diff", "a.scenario", "--against", "slow")
    assert status == 1
    assert re.search(r"orb.radius +0.1 +0.05\n", told)
    assert command("diff", "a.scenario", "--against", "own")[0] == 2


def test_events_count_where_no_query_differs(diff):
    status, told = diff("wait 5t\nreset", "wait 6t")
    assert status == 1
    assert told.endswith("Events of A:\n reset tick=6\n")


def test_a_thing_that_only_one_run_has(diff):
    status, told = diff(f"wait 9t\n{DOOR}", "wait 1s")
    assert status == 1
    assert "tick 9 " in told
    assert "gate.status Closed -\n" in told


def test_a_run_that_ends_or_fails_sooner_differs(diff):
    assert "until tick 60 (1 s), where one stops" in diff("wait 1s", "wait 2s")[1]
    status, told = diff("wait 1t\nrecall Open", "wait 1t")
    assert status == 1
    assert "fails: Open is not learned" in told


def test_a_new_query_counts_with_no_new_code(diff, monkeypatch):
    first, second = (f"place object gate Door 9 0 radius={radius}" for radius in (1, 2))
    assert diff(first, second)[0] == 0

    def read(state, id):
        return state.world.stage.receivers[id].radius

    query = queries.Query("ID.radius", NUMBER, ("level",), "", read, needs_receiver=True)
    monkeypatch.setitem(queries.QUERIES, "ID.radius", query)
    assert "gate.radius 1000 2000" in diff(first, second)[1]


def test_long_waits_are_skipped_and_a_difference_inside_one_is_found(diff, monkeypatch):
    steps, step = [], skipping.step
    monkeypatch.setattr(skipping, "step", lambda *given: steps.append(1) or step(*given))
    late = 'place object gate Door 3 0\nplace reaction r Open gate when="solved == false" after='
    status, told = diff(f"{late}90000s\nwait 100000s", f"{late}80000s\nwait 100000s")
    assert status == 1
    assert "tick 4800000 " in told
    assert "gate.status Closed Open" in told
    assert len(steps) < 2000


def test_cases_are_paired_in_order(diff):
    cases = "case x=1\ncase x={}\nmove {{x}} 0 1s"
    status, told = diff(cases.format(0), cases.format(-1))
    assert status == 1
    assert told.startswith("case x=1\nThe runs are the same")
    assert "case x=0 against case x=-1\nThe runs first differ at tick 1 " in told
    assert diff(cases.format(0), cases.format(-1), "--case", 1)[0] == 0


def test_bad_input(diff, command):
    assert diff("wait 1s", "wait 1t\nuse ghost") == (
        2,
        'b.scenario:2: unknown id "ghost"; there is none\n',
    )
    assert command("diff", "a.scenario")[0] == 2
    assert command("diff", "a.scenario", "--against", "nowhere")[0] == 2


def tick_by_tick(first, second):
    """Return the first tick in which any event or any of the REPL's facts differs."""
    while True:
        first.prepare(), second.prepare()
        if facts(first.state) != facts(second.state) or bool(first.held) != bool(second.held):
            return first.state.tick
        if not first.held:
            return None
        if first.advance(1) != second.advance(1) or facts(first.state) != facts(second.state):
            return first.state.tick


@pytest.mark.parametrize(
    "change",
    [
        "[tuning]\nwalk_speed = 4.001",
        "[tuning]\ndrawn_range = 6.002",
        "[tuning]\norb_duration = 1.02",
        "[devices.door]\nperformances = [{ to = ['Open'], duration = 1.6, animate = true }]",
    ],
)
def test_skipping_finds_the_tick_that_single_steps_do(here, change):
    changed = load_content([write(here / "change/a.toml", change).parent])
    ticks = []
    for name in ("reactions/frozen_open", "reactions/timed_gates", "campaign/shut_door"):
        lines = read_scenario(PROJECT / f"scenarios/{name}.scenario").cases[0].lines
        found = first_difference(Run(load_content(), lines), Run(changed, lines))
        ticks.append(tick_by_tick(Run(load_content(), lines), Run(changed, lines)))
        assert (found and found.tick) == ticks[-1]
    assert any(ticks)
