"""`run`, `review`, `coverage`, `check` and pytest find the same files."""

import io
import itertools
import re
import sys
from pathlib import Path

import pytest
from qa.samples import FAILS, OPENS, SLOW_DOORS
from support import write

from rephrased_sim import Simulation

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")


@pytest.fixture(autouse=True)
def in_pytesters_folder(command, run, pytester):
    pytester.chdir()


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).symlink_to(target)


@pytest.fixture
def found_by_all(command, run, capsys):
    """Spoils every scenario, and returns those that each tool then complains of."""

    def named(text):
        return sorted(re.findall(r"^(\S+\.scenario):1: ", text.replace("\\", "/"), re.MULTILINE))

    def find(*paths):
        for scenario in Path().glob("**/*.scenario"):
            if scenario.is_file():
                write(scenario, "nonsense")
        by_pytest = named("\n".join(run(*paths, "-rN").outlines))
        for tool in ("run", "review", "coverage", "check"):
            capsys.readouterr()
            assert named(command(tool, *paths)[2]) == by_pytest, tool
        return by_pytest

    return find


def scenarios(*names):
    return [write(Path(f"{name}.scenario"), "wait 1t").as_posix() for name in names]


def test_no_folder_is_passed_over_for_its_name(found_by_all):
    names = ("a.egg/a", "build/a", "build/dist/deep/a", "node_modules/a", "venv/a", "{arch}/a")
    wanted = scenarios(*(f"scenarios/{name}" for name in names))
    assert found_by_all("scenarios") == found_by_all(".") == wanted


def test_hidden_folders_and_virtual_environments_are_passed_over(found_by_all, pytester):
    pytester.makeini("[pytest]\nnorecursedirs = wip")
    scenarios("scenarios/.old/a", "environment/lib/a")
    write(Path("environment/pyvenv.cfg"), "")
    wanted = scenarios("scenarios/wip/a")
    assert found_by_all(".") == wanted


def test_pytest_keeps_its_own_rules_for_python_tests_and_ignored_paths(run):
    scenarios("scenarios/a", "scenarios/build/a")
    write(Path("scenarios/build/test_stale.py"), "def test_stale():\n    assert False")
    run("--snapshot-update").assert_outcomes(passed=2)
    run("--ignore", "scenarios/build").assert_outcomes(passed=1)
    run("--ignore-glob", "*/build").assert_outcomes(passed=1)
    run("scenarios/build/test_stale.py").assert_outcomes(failed=1)


@needs_links
def test_a_linked_folder_is_found_by_its_path_under_scenarios(found_by_all):
    scenarios("common/a")
    link("scenarios/shared", "../common")
    assert found_by_all("scenarios") == found_by_all(".") == ["scenarios/shared/a.scenario"]


@needs_links
def test_loops_end_and_each_folder_is_listed_once_by_its_own_path(found_by_all):
    wanted = scenarios("scenarios/a", "scenarios/real/a")
    scenarios("outside")
    link("scenarios/alias", "real")
    link("scenarios/here", ".")
    link("scenarios/real/up", "..")
    link("scenarios/real/out", "../..")
    link("scenarios/knot", "knot")
    assert found_by_all("scenarios") == wanted
    assert found_by_all("scenarios", "scenarios/real") == wanted


@needs_links
def test_folders_that_all_link_to_each_other_are_walked_once(command):
    wanted = scenarios(*(f"scenarios/{name}/a" for name in "abcdefghijkl"))
    for one, other in itertools.permutations("abcdefghijkl", 2):
        link(f"scenarios/{one}/to_{other}", f"../{other}")
    assert re.findall("== (.*) ==", command("run", "scenarios")[1]) == wanted


@needs_links
def test_a_broken_link_to_a_scenario_passes_nowhere(command, run):
    scenarios("scenarios/a")
    link("scenarios/b.scenario", "gone")
    for tool in ("run", "coverage", "check"):
        assert "b.scenario: cannot be read" in command(tool, "scenarios")[2]
    result = run("--snapshot-update")
    assert result.ret != 0
    result.stderr.fnmatch_lines(["*b.scenario: cannot be read*"])


@needs_links
def test_review_writes_the_goldens_that_pytest_reads(command, run, monkeypatch):
    scenarios("common/a", "scenarios/build/b", "scenarios/real/c")
    link("scenarios/shared", "../common")
    link("scenarios/alias", "real")
    monkeypatch.setattr("sys.stdin", io.StringIO("a\n" * 9))
    assert command("review")[1].endswith("3 accepted, 0 rejected, 0 left.\n")
    result = run()
    assert (result.ret, result.parseoutcomes()["passed"]) == (0, 3)

    write(Path("golden/alias/c.trace"), "never compared")
    result = run()
    assert result.ret == 1
    result.stdout.fnmatch_lines(["golden?alias?c.trace: *runs under another path*"])
    write(Path("common/a.scenario"), FAILS)
    assert command("run", "scenarios")[0] == 1


@needs_links
def test_content_follows_links_and_reads_a_folder_once(command):
    write(Path("common/doors.toml"), SLOW_DOORS)
    write(Path("team/rooms/hall.toml"), "start = [1, 2]")
    link("team/common", "../common")
    link("team/again", "../common")
    link("team/levels", "rooms")
    link("team/up", "..")
    assert Simulation("hall", content="team").get("player.y") == 2
    _, trace, _ = command("run", write(Path("a.scenario"), OPENS), "--content", "team")
    assert "+205t  gate settles" in trace

    write(Path("common/doors.toml"), "[devices.door]\nnuon = 'Door'")
    status, _, errors = command("check", "team")
    assert (status, errors.count('unknown key "nuon"')) == (2, 1)
