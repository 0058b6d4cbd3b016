"""`rephrased.toml` gives every command and pytest the same content."""

import io
import shlex
import sys
from pathlib import Path

import pytest
from qa.samples import OPENS, SLOW_DOORS
from support import rephrased, write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.basics.wording import shell_command
from rephrased_sim.qa.running.watching import Watcher

SLOW = "+205t  gate settles"


@pytest.fixture(autouse=True)
def project(command, run, pytester, monkeypatch):
    pytester.chdir()
    monkeypatch.setattr("sys.stdin", io.StringIO("a\n"))
    write(Path("rephrased.toml"), 'content = ["team"]')
    write(Path("team/doors.toml"), SLOW_DOORS)
    write(Path("team/levels/hall.toml"), 'title = "Our hall"')
    write(Path("scenarios/deep/a.scenario"), f"level hall\n{OPENS}")


@pytest.mark.parametrize("folder", [".", "scenarios/deep"])
def test_every_command_and_pytest_use_it_from_any_folder_below(command, run, monkeypatch, folder):
    golden = Path("golden/deep/a.trace").absolute()
    monkeypatch.chdir(folder)
    assert SLOW in command("run", ".", "--jobs", 2)[1]
    assert "Our hall" in command("levels")[1]
    for tool in ("check", "coverage", "review"):
        assert command(tool, ".")[::2] == (0, "")
    assert SLOW in golden.read_text()
    run().assert_outcomes(passed=1)
    assert "level is hall" in rephrased("repl", "hall", input="show level\n").stdout


def test_a_simulation_does_not_read_it():
    with pytest.raises(BadInput, match='unknown level "hall"'):
        Simulation("hall")


def test_the_nearest_one_decides_and_content_options_go_on_top(command, monkeypatch):
    write(Path("other/levels/hall.toml"), 'title = "Their hall"')
    assert "Their hall" in command("levels", "--content", "other")[1]
    write(Path("scenarios/rephrased.toml"), 'content = ["../other"]')
    monkeypatch.chdir("scenarios/deep")
    assert "Their hall" in command("levels")[1]
    assert SLOW not in command("run", ".")[1]


def test_a_folder_that_is_named_again_changes_nothing(command):
    write(Path("a.scenario"), OPENS)
    write(Path("b.scenario"), f"content scenarios/../team\n{OPENS}")
    first = command("run", "a.scenario", "--quiet", "--hash")
    assert command("run", "b.scenario", "--quiet", "--hash") == first
    assert (
        command("run", "a.scenario", "-q", "--hash", "--content", Path("team").absolute()) == first
    )


def test_an_export_plays_the_same_inside_the_project_and_outside(command, tmp_path):
    typed = rephrased("repl", "hall", input=f"{OPENS}export out.scenario\nhash\n")
    arguments = ("run", Path("out.scenario").absolute(), "--quiet", "--hash")
    for folder in (Path(), tmp_path):
        assert rephrased(*arguments, cwd=folder).stdout.strip() == typed.stdout.split()[-1]


def test_check_gives_scenarios_no_content_that_run_would_not(command):
    write(Path("pyproject.toml"), "[project]\nname = 'ours'")
    write(Path("spare/levels/attic.toml"), "par = true")
    write(Path("scenarios/b.scenario"), "level attic")
    status, _, errors = command("check", ".")
    places = [line.split(":")[0].replace("\\", "/") for line in errors.splitlines()]
    assert (status, places) == (2, ["scenarios/b.scenario", "spare/levels/attic.toml"])
    assert command("check", "rephrased.toml")[0] == 0


def test_the_project_may_be_its_own_content_folder(command):
    write(Path("team/rephrased.toml"), 'content = ["."]')
    assert "Our hall" in rephrased("levels", cwd="team").stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('contnet = ["team"]', 'rephrased.toml:1: contnet: unknown key "contnet"; did you mean'),
        ('content = "team"', "rephrased.toml:1: content: expected a list"),
        ("content = [1]", "rephrased.toml:1: content: expected text in quotes"),
        ('content = [""]', "rephrased.toml:1: content[1]: the path is empty"),
        ('\ncontent = ["team", "taem"]', "content[2]: the content folder taem cannot be read"),
        ('content = ["a\\u0000"]', 'rephrased.toml:1: content[1]: "a\\x00" holds a control'),
        ("content = [team]", "rephrased.toml:1: is not valid TOML"),
    ],
)
def test_a_mistake_in_it_stops_every_tool_and_writes_no_golden(command, run, text, message):
    write(Path("rephrased.toml"), text)
    status, _, errors = command("review")
    assert (status, message in errors) == (2, True)
    result = run("--snapshot-update")
    assert (result.ret, message in result.stdout.str()) == (1, True)
    assert not Path("golden").exists()


def test_watching_follows_the_project_file():
    watcher = Watcher([Path("scenarios")], [])
    assert [len(watcher.stale()) for _ in range(2)] == [1, 0]
    for name, text in [
        ("team/doors.toml", ""),
        ("rephrased.toml", "content = ["),
        ("rephrased.toml", "content = []"),
    ]:
        write(Path(name), text)
        assert [len(watcher.stale()) for _ in range(2)] == [1, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="it splits the advice as a POSIX shell does")
@pytest.mark.parametrize("program", ["rephrased", "pytest"])
def test_pasting_pytests_advice_writes_the_golden_that_pytest_wants(
    command, run, pytester, program
):
    Path("rephrased.toml").unlink()
    Path("scenarios/deep/a.scenario").unlink()
    Path("team").rename("-Sol's $team")
    pytester.makeini('[pytest]\naddopts = "--content=-Sol\'s $team"')
    write(Path("scenarios/a b;c.scenario"), OPENS)
    advice = next(line for line in run().outlines if line.startswith(f"  {program} "))
    (command if program == "rephrased" else run)(*shlex.split(advice)[1:])
    assert SLOW in Path("golden/a b;c.trace").read_text()
    run().assert_outcomes(passed=1)


def test_advice_is_quoted_for_the_platforms_shell(monkeypatch):
    words = ("review", "a b/c.scenario", "R&D", "--content=Sol's")
    monkeypatch.setattr("sys.platform", "win32")
    assert shell_command(*words) == 'review "a b/c.scenario" "R&D" "--content=Sol\'s"'
