"""The pytest plugin, in another team's repository that holds only scenarios/ and golden/."""

import shutil
from pathlib import Path

import pytest
from qa.samples import BOTH_ORDERS, FAILS, OPENS, SLOW_DOORS
from support import write

from rephrased_sim.cli.main import main
from rephrased_sim.qa.goldens.files import golden_path


@pytest.fixture
def accepted(run):
    write(Path("scenarios/door.scenario"), OPENS)
    write(Path("scenarios/deep/door.scenario"), BOTH_ORDERS)
    run("--snapshot-update").assert_outcomes(passed=2)
    return goldens()


def goldens():
    found = (
        path
        for path in Path().rglob("golden/**/*")
        if path.is_file() and path.suffix != ".scenario"
    )
    return {path.as_posix(): path.read_bytes() for path in found}


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    write(Path(name), text.replace(old, new))


def report(result):
    """Return the lines of the first failure."""
    lines = [line.replace("\\", "/") for line in result.outlines]
    return lines[next(index for index, line in enumerate(lines) if line.startswith("___")) + 1 :]


def test_a_scenario_without_a_golden_fails_and_writes_none(run):
    write(Path("scenarios/door.scenario"), OPENS)
    result = run()
    assert report(result)[0] == "scenarios/door.scenario: it has no golden yet: golden/door.trace"
    assert (result.ret, goldens()) == (1, {})


def test_a_golden_is_what_run_prints_with_every_case_in_it(run, accepted, capsys):
    assert sorted(accepted) == ["golden/deep/door.trace", "golden/door.trace"]
    capsys.readouterr()
    main(["run", "scenarios/deep/door.scenario"])
    assert capsys.readouterr().out.encode() == accepted["golden/deep/door.trace"]
    assert accepted["golden/deep/door.trace"].count(b"gate is Open") == 2
    assert run().ret == 0


def test_a_failure_leads_with_the_first_difference_and_the_line_behind_it(run, accepted):
    write(Path("team/doors.toml"), SLOW_DOORS)
    result = run("scenarios/door.scenario", "--content", "team")
    assert report(result)[:4] == [
        "scenarios/door.scenario:6: the trace differs from its golden at line 19",
        "  caused by: settle",
        "  golden:    +115t  gate settles",
        "  now:       +205t  gate settles",
    ]
    assert goldens() == accepted


def test_a_lost_event_is_blamed_on_the_line_that_used_to_cause_it_in_its_case(run, accepted):
    text = accepted["golden/deep/door.trace"].decode()
    before, _, after = text.rpartition("settle\n")
    write(Path("golden/deep/door.trace"), f"{before}          a bell rings\nsettle\n{after}")
    first, *rest = report(run())[:5]
    assert first.startswith("scenarios/deep/door.scenario:7: ")
    assert rest == [
        "  in:        case first=r_door second=r_open",
        "  caused by: use r_open",
        "  golden:    a bell rings",
        "  now:       settle",
    ]


@pytest.mark.parametrize(
    ("spoil", "wanted"),
    [
        (lambda text: b"", "  golden:    (nothing more)"),
        (lambda text: text + b"more\n", "  now:       (nothing more)"),
        (lambda text: text.rstrip(), "lacks its last line end"),
        (lambda text: text.replace(b"settle\n", b"settle \n"), "  golden:    'settle '"),
        (lambda text: text.decode().encode("utf-16"), "golden/door.trace:1: is not UTF-8"),
        (lambda text: b"\x1b[2J" + text, "  golden:    /x1b[2Jplace"),
    ],
)
def test_a_spoilt_golden_fails_with_its_cause(run, accepted, spoil, wanted):
    Path("golden/door.trace").write_bytes(spoil(accepted["golden/door.trace"]))
    assert wanted in "\n".join(report(run("scenarios/door.scenario"))[:4])


def test_an_autocrlf_checkout_passes_and_an_update_leaves_it_alone(run, accepted):
    for path in (*Path("scenarios").rglob("*.scenario"), *map(Path, accepted)):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    checkout = goldens()
    run().assert_outcomes(passed=2)
    run("--snapshot-update").assert_outcomes(passed=2)
    assert goldens() == checkout


def test_comments_and_blank_lines_do_not_churn_a_golden(run, accepted):
    edit("scenarios/door.scenario", "settle", "\n# Let it open.\n  settle   # now")
    run().assert_outcomes(passed=2)


def test_each_scenario_has_its_own_golden_whatever_its_name(run):
    names = ["a", "a.b", "a.c", "a b", "a_b", "a[1]", "a/b", "é", "門", "scenarios/a", "golden/a"]
    paths = [
        *(f"scenarios/{name}.scenario" for name in names),
        "a.scenario",
        "scenarios/b.SCENARIO",
    ]
    for ticks, path in enumerate(paths, 1):
        write(Path(path), f"wait {ticks}t")
    run("--snapshot-update", "-W", "error").assert_outcomes(passed=len(paths))
    assert len(goldens()) == len(paths)
    result = run()
    assert (result.ret, result.parseoutcomes()["passed"]) == (0, len(paths))


def test_two_scenarios_that_would_share_a_golden_are_both_refused(run):
    write(Path("a.scenario"), "wait 1t")
    write(Path("scenarios/a.scenario.scenario"), "wait 2t")
    result = run("--snapshot-update")
    result.assert_outcomes(failed=2)
    assert "would share its golden" in report(result)[0]


def test_a_golden_stays_inside_a_repository_that_lies_under_a_folder_named_scenarios(tmp_path):
    project = tmp_path / "scenarios" / "project"
    (project / ".git").mkdir(parents=True)
    assert golden_path(project / "a.scenario") == project / "golden" / "a.scenario.trace"


@pytest.mark.parametrize(
    "options",
    [
        ("scenarios/door.scenario",),
        ("-k", "not deep"),
        ("--deselect", "scenarios/deep"),
        ("--ignore", "scenarios/deep"),
    ],
)
def test_a_partial_update_touches_only_what_ran(run, accepted, options):
    edit("scenarios/door.scenario", "settle", "wait 3s")
    edit("scenarios/deep/door.scenario", "settle", "wait 3s")
    assert run("--snapshot-update", *options).ret == 0
    assert goldens()["golden/deep/door.trace"] == accepted["golden/deep/door.trace"]
    assert b"wait 3s" in goldens()["golden/door.trace"]


def test_an_update_accepts_no_scenario_that_fails_in_any_case(run, accepted):
    edit("scenarios/door.scenario", "settle", "setle")
    edit("scenarios/deep/door.scenario", "first=r_door", "first=r_open")
    write(Path("scenarios/new.scenario"), FAILS)
    result = run("--snapshot-update")
    result.assert_outcomes(failed=3)
    assert report(result)[0].endswith("found Closed (in case first=r_open second=r_open)")
    assert goldens() == accepted


def test_an_orphan_fails_a_full_run_and_is_never_deleted(run, accepted):
    shutil.rmtree("scenarios/deep")
    for options in ((), ("scenarios",), ("--snapshot-update",)):
        result = run(*options)
        assert result.ret == 1
        result.stdout.fnmatch_lines(["golden?deep?door.trace: its scenario is gone*"])
    assert run("scenarios/door.scenario").ret == 0
    assert goldens() == accepted


def test_it_runs_from_any_folder(run, accepted, monkeypatch):
    monkeypatch.chdir("scenarios/deep")
    run().assert_outcomes(passed=1)


def test_a_teams_own_snapshots_live_beside_goldens(run, accepted):
    write(Path("test_own.py"), "def test_own(snapshot):\n    assert 1 == snapshot")
    run("--snapshot-update").assert_outcomes(passed=3)
    assert (run().ret, goldens()) == (0, accepted)


@pytest.mark.parametrize("workers", [(), ("-n", "2")])
def test_a_change_that_goldens_share_is_told_once(pytester, run, accepted, monkeypatch, workers):
    write(Path("team/doors.toml"), SLOW_DOORS)
    write(Path("scenarios/fails.scenario"), FAILS)
    monkeypatch.setenv("CI", "true")  # With it, pytest's own summary would repeat each failure.
    if workers:
        monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    result = (pytester.runpytest_subprocess if workers else run)("--content=team", *workers)
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(
        [
            "*= changes to goldens =*",
            "timing: gate settles 90 ticks later, in 2 goldens",
            "One golden of each is shown above; -v shows 1 more failure.",
        ]
    )
    assert sum(line.startswith("FAILED ") for line in result.outlines) == 3
    assert result.outlines.count("  caused by: settle") == 1
    file = Path("scenarios/fails.scenario")
    assert f"{file}:2: expected tick == 2, found 1" in result.outlines
    if not workers:
        assert run("--content=team", "-v").outlines.count("  caused by: settle") == 2


def test_under_xdist_an_update_writes_and_an_orphan_still_fails(pytester, accepted, monkeypatch):
    """This one is a real `pytest` command, which finds the plugin by itself."""
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    Path("golden/door.trace").rename("golden/old.trace")
    result = pytester.runpytest_subprocess("-n", "2", "--snapshot-update")
    result.assert_outcomes(passed=2)
    result.stdout.fnmatch_lines(["golden?old.trace: its scenario is gone*"])
    assert result.ret == 1
    assert goldens() == accepted | {"golden/old.trace": accepted["golden/door.trace"]}
