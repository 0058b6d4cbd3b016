import io
import os
from pathlib import Path

import pytest
from qa.samples import FAILS, OPENS, SLOW_DOORS
from support import write


@pytest.fixture
def review(command, monkeypatch):
    def run(answers, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
        return command("review", *options)

    return run


@pytest.fixture
def changed(review):
    """Three accepted scenarios, each of which has since been edited."""
    for name in "abc":
        write(Path(f"scenarios/{name}.scenario"), OPENS)
    assert review("aaa")[0] == 0
    for name in "abc":
        write(Path(f"scenarios/{name}.scenario"), OPENS.replace("settle", "wait 3s"))


def updated():
    return "".join(
        path.stem for path in sorted(Path("golden").iterdir()) if "wait 3s" in path.read_text()
    )


@pytest.mark.usefixtures("changed")
def test_the_goldens_of_a_change_can_be_decided_one_by_one(review):
    status, out, _ = review(["e", "r", "", "what", "e", " ACCEPT ", "r"])
    assert (status, updated()) == (1, "b")
    assert f"scenarios{os.sep}a.scenario:6: the trace differs from its golden at line 11" in out
    assert "-settle\n+wait 3s\n" in out
    assert out.endswith("1 accepted, 2 rejected, 0 left.\n")
    assert (review("a")[0], updated()) == (0, "abc")
    assert review("") == (0, "Every golden is up to date.\n", "")


@pytest.mark.usefixtures("changed")
@pytest.mark.parametrize("answers", ["ea", "eaqa"])
def test_quitting_or_the_end_of_input_leaves_the_rest(review, answers):
    status, out, _ = review(answers)
    assert (status, updated()) == (1, "a")
    assert out.endswith("1 accepted, 0 rejected, 2 left.\n")


@pytest.mark.usefixtures("changed")
def test_a_scenario_that_fails_cannot_be_accepted_and_hides_no_other(review):
    write(Path("scenarios/a.scenario"), f"wait 3s\n{FAILS}")
    status, out, err = review("aaa")
    assert (status, updated()) == (1, "bc")
    assert "a.scenario:3: expected tick == 2" in err
    assert out.endswith("1 could not be reviewed.\n")


@pytest.mark.usefixtures("changed")
def test_an_orphan_is_offered_for_deletion_only_in_a_full_review(review):
    Path("scenarios/c.scenario").unlink()
    assert "Delete" not in review("aa", "scenarios/a.scenario")[1]
    assert "scenario is gone" in review("ar")[1]
    assert Path("golden/c.trace").exists()
    assert review("a")[0] == 0
    assert not Path("golden/c.trace").exists()


@pytest.mark.usefixtures("changed")
def test_a_golden_that_changes_while_the_question_waits_is_left_alone(command, monkeypatch):
    def answer(prompt):
        write(Path("golden/a.trace"), "from a merge")
        return "a"

    monkeypatch.setattr("builtins.input", answer)
    status, _, err = command("review", "scenarios/a.scenario")
    assert (status, Path("golden/a.trace").read_text()) == (2, "from a merge")
    assert "changed during the review" in err


def test_a_long_diff_says_that_it_is_cut_and_can_be_seen_whole(review):
    write(Path("scenarios/[red]a.scenario"), "".join(f"wait {n}t\n" for n in range(1, 100)))
    short, whole = review("r")[1], review("dr")[1]
    assert "... and more" in short
    assert "[red]a.trace" in short
    assert ("+wait 99t" in short, "+wait 99t" in whole) == (False, True)


def test_a_golden_that_cannot_be_written_is_reported(review):
    write(Path("scenarios/a.scenario"), "wait 1t")
    write(Path("golden"), "a file in the way")
    status, _, err = review("a")
    assert status == 2
    assert "a.trace: cannot be written" in err


def test_a_folder_with_no_scenarios_is_bad_input(review):
    status, _, err = review("")
    assert status == 2
    assert err.startswith("scenarios: cannot be read")


RISES = "learn Rise Stone\nplace object rock Stone -2 0\ndraw Rise\ndraw Stone\nsettle\n"
HIGHER = """
[[devices.stone.performances]]
to = ["Normal", "Moved"]
verb = "Rise"
behaviour = { kind = "rise", height = 3, ramp = 1 }
"""
SLOWER = "timing: gate settles 90 ticks later, in 3 goldens (also hatch)"
RAISED = "outcome: rock will rise to -2 0 (height [2 -> 3]) in 60t, in 2 goldens"


@pytest.fixture
def written(review):
    """Doors have become slower and stones rise higher. It returns the goldens written since."""
    texts = {"gate": OPENS, "hatch": OPENS.replace("gate", "hatch"), "rock": RISES}
    for name, text in (texts | {"both": OPENS + RISES, "idle": "wait 1s"}).items():
        write(Path(f"scenarios/{name}.scenario"), text)
    assert review("", "--accept-all")[0] == 0
    write(Path("team/devices.toml"), SLOW_DOORS + HIGHER)
    write(Path("rephrased.toml"), 'content = ["team"]')
    before = {path: path.read_text() for path in sorted(Path("golden").iterdir())}
    return lambda: [path.stem for path, text in before.items() if path.read_text() != text]


@pytest.mark.parametrize(
    ("answers", "goldens", "summary"),
    [
        ("aa", ["both", "gate", "hatch", "rock"], "4 accepted, 0 rejected, 0 left."),
        ("ar", ["rock"], "1 accepted, 3 rejected, 0 left."),
        ("ra", ["gate", "hatch"], "2 accepted, 2 rejected, 0 left."),
        ("aq", ["rock"], "1 accepted, 0 rejected, 3 left."),
    ],
)
def test_a_golden_with_two_changes_is_written_only_once_both_are_accepted(
    review, written, answers, goldens, summary
):
    status, out, _ = review(answers)
    assert out.startswith(f"2 changes in 4 goldens:\n  1. {RAISED}\n  2. {SLOWER}\n")
    assert (status, written(), out.splitlines()[-1]) == (int(answers != "aa"), goldens, summary)


def test_a_second_change_is_shown_where_it_is_in_the_golden(review, written):
    out = review("ear")[1]
    assert f"scenarios{os.sep}both.scenario:12: the trace differs from its golden" in out


def test_accepting_all_takes_no_scenario_that_fails(review, written):
    write(Path("scenarios/gate.scenario"), OPENS + FAILS)
    status, out, err = review("", "--accept-all")
    assert (status, written()) == (1, ["both", "hatch", "rock"])
    assert "expected tick == 2" in err
    assert out.endswith("3 accepted, 0 rejected, 0 left; 1 could not be reviewed.\n")
