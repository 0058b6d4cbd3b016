import re
from pathlib import Path

import pytest
from qa.samples import OPENS, SLOW_DOORS
from support import PROJECT, write

pytestmark = pytest.mark.usefixtures("here")


def count(out, row):
    return re.search(rf"^ +{row} +(\d+/\d+)", out, re.MULTILINE)[1]


def test_the_shipped_scenarios_exercise_everything(command):
    status, out, err = command("coverage", PROJECT / "scenarios", "--fail-under", 100)
    assert (status, err) == (0, ""), out


def test_the_table_counts_what_ran_and_names_what_did_not(command):
    write(Path("scenarios/a.scenario"), f"{OPENS}use r_open\nuse r_door\nsettle")
    status, out, _ = command("coverage")
    assert status == 0
    counts = [count(out, row) for row in ("Door", "Light", "rejected", "door", "light")]
    assert counts == ["1/10", "0/6", "1/5", "1/3", "0/3"]
    # A bridge has both of these rules too.
    assert out.count("Close from Open to Closed") == 2
    assert out.count("Open from Closed to Open") == 1
    assert "ambiguous_rule" in out
    assert "no_rule" not in out


def test_fail_under_compares_the_total(command):
    write(Path("scenarios/a.scenario"), OPENS)
    assert command("coverage", "--fail-under", 0.5)[0] == 0
    status, _, err = command("coverage", "--fail-under", 50)
    assert status == 1
    assert re.fullmatch(r"coverage is [\d.]+%, under 50%\n", err)
    assert [command("coverage", "--fail-under", percent)[0] for percent in (101, -1, "nan")] == [
        2,
        2,
        2,
    ]


def test_a_scenario_that_fails_counts_for_nothing(command):
    write(Path("scenarios/a.scenario"), f"{OPENS}expect tick == 0")
    write(Path("scenarios/b.scenario"), "wait 1t")
    status, out, err = command("coverage")
    assert (status, count(out, "Door")) == (1, "0/10")
    assert "a.scenario:8: expected tick == 0" in err


def test_a_teams_rules_are_measured_and_a_performance_that_it_replaced_is_not(command):
    rule = '[words.Door]\nrules = [{ verb = "Water", from = "Closed", to = "Open" }]'
    write(Path("team/doors.toml"), f"{SLOW_DOORS}{rule}")
    write(Path("scenarios/a.scenario"), OPENS)
    out = command("coverage", "--content", "team", "--shipped")[1]
    assert (count(out, "Door"), count(out, "door")) == ("1/11", "1/3")
    assert "Water from Closed to Open" in out

    out = command("coverage", "--content", "team")[1]
    assert [count(out, row) for row in ("Door", "door", "Total")] == ["0/1", "1/1", "1/2"]


def test_a_team_is_measured_on_its_levels_and_the_rules_that_it_removed(command):
    team = PROJECT / "scenarios/team"
    options = ("--content", team / "orchard", "--fail-under", 100)
    status, out, _ = command("coverage", team, *options)
    counts = [count(out, row) for row in ("Removed rules", "Levels", "Total")]
    assert (status, counts) == (0, ["2/2", "3/3", "5/5"])

    write(Path("scenarios/a.scenario"), "level orchard_gate\nwait 1t")
    status, out, err = command("coverage", *options)
    assert (status, err) == (1, "coverage is 0%, under 100%\n")
    assert "Close from On is refused" in out


def test_a_noun_that_is_like_a_shipped_one_is_the_teams_own(command):
    noun = 'like = "Light"\ndevice = "torch"\nglyph.parts = ["rim1", "rim3", "corner2"]'
    device = 'like = "light"\nnoun = "Torch"'
    write(Path("team/torch.toml"), f"[words.Torch]\n{noun}\n[devices.torch]\n{device}")
    write(Path("team/levels/yard.toml"), "par = 0")
    write(Path("scenarios/a.scenario"), "level yard")
    out = command("coverage", "--content", "team")[1]
    assert [count(out, row) for row in ("Torch", "yard", "Total")] == ["0/6", "1/1", "1/7"]


def test_a_team_with_nothing_to_exercise_is_told_so(command):
    write(Path("team/tuning.toml"), "[tuning]\nwalk_speed = 3")
    write(Path("scenarios/a.scenario"), OPENS)
    status, out, _ = command("coverage", "--content", "team", "--fail-under", 100)
    assert (status, out.startswith("Your content adds no rule")) == (0, True)


def test_a_scenarios_own_content_earns_nothing_for_what_it_replaces(command):
    write(Path("scenarios/slow/doors.toml"), SLOW_DOORS)
    write(Path("scenarios/a.scenario"), f"content slow{OPENS}")
    out = command("coverage")[1]
    assert (count(out, "Door"), count(out, "door")) == ("1/10", "0/3")


def test_what_happened_in_an_earlier_level_counts(command):
    write(Path("scenarios/a.scenario"), f"{OPENS}level second_playable")
    assert count(command("coverage")[1], "door") == "1/3"
