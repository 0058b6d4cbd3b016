import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from qa.samples import BOTH_ORDERS, FAILS, OPENS, SLOW_DOORS
from support import rephrased, simulate, write

from rephrased_sim import Simulation
from rephrased_sim.basics.progress import tracked
from rephrased_sim.qa.running.watching import Watcher

pytestmark = pytest.mark.usefixtures("here")

RUN = [sys.executable, "-m", "rephrased_sim", "run"]


def feed(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))


def test_one_scenario_prints_its_trace_then_its_hash_and_nothing_else(command):
    status, out, err = command("run", write(Path("a.scenario"), OPENS), "--hash")
    assert (status, err) == (0, "")
    assert out.startswith("place rune r_open Open 0 0\n")
    assert out.endswith(
        f"At the end\n  Sol is at 2.533 0\n  gate is Open\n{simulate(OPENS).hash()}\n"
    )
    assert command("run", "a.scenario", "--quiet") == (0, "", "")


def test_standard_input_is_a_scenario(command, monkeypatch):
    feed(monkeypatch, b"\xef\xbb\xbfwait 1t\r\nexpect tick == 2\r\n")
    status, out, err = command("run", "-")
    assert (status, out) == (1, "wait 1t\nexpect tick == 2\n")
    assert err.startswith("<stdin>:2: expected tick == 2, found 1")


def test_a_folder_runs_in_order_of_path_and_leaves_out_hidden_files(command):
    for name in ("b.scenario", "a/z.SCENARIO", "c.scenario/d.scenario"):
        write(Path("suite", name), "wait 1t")
    for name in ("._b.scenario", ".old/a.scenario", "notes.txt"):
        write(Path("suite", name), "nonsense")
    status, out, err = command("run", "suite")
    assert status == 0
    assert re.findall("== suite/(.*) ==", out) == [
        "a/z.SCENARIO",
        "b.scenario",
        "c.scenario/d.scenario",
    ]
    assert re.fullmatch(r"3 scenarios in [\d.]+ s: 3 passed\n", err)


def test_no_bad_path_hides_another_and_the_gravest_sets_the_status(command):
    Path("empty").mkdir()
    Path("wide.scenario").write_text("wait 1t", encoding="utf-16")
    write(Path("fails.scenario"), FAILS)
    write(Path("good.scenario"), OPENS)
    paths = ("empty", "gone.scenario", "wide.scenario", "x" * 5000, "fails.scenario")
    status, out, err = command("run", *paths, "good.scenario")
    assert status == 2
    assert out.endswith("gate is Open\n")
    for message in (
        "empty: holds no *.scenario file",
        "gone.scenario: cannot be read",
        "wide.scenario:1: is not UTF-8",
        "fails.scenario:2: expected tick == 2",
        ": 1 passed, 1 failed, 4 had bad input\n",
        "\n  fails.scenario failed\n",
    ):
        assert message in err
    assert command("run", "fails.scenario", "good.scenario")[0] == 1


def test_json_lines_say_which_scenario_and_case_they_are_from(command):
    write(Path("a.scenario"), OPENS)
    write(Path("b.scenario"), BOTH_ORDERS)
    *lines, last = command("run", ".", "--format", "jsonl", "--hash")[1].splitlines()
    assert re.fullmatch("[0-9a-f]{64}", last)
    events = map(json.loads, command("run", ".", "--format", "jsonl")[1].splitlines())
    assert [
        (event["scenario"], event.get("case")) for event in events if event["event"] == "status"
    ] == [
        ("a.scenario", None),
        ("b.scenario", "first=r_open second=r_door"),
        ("b.scenario", "first=r_door second=r_open"),
    ]
    assert sum(not line.startswith("{") for line in lines) == 2
    first = json.loads(command("run", "a.scenario", "--format", "jsonl")[1].splitlines()[0])
    assert first == {"tick": 1, "event": "candidate", "rune": "r_open"}


def test_with_saves_each_scenario_continues_from_the_one_before_whatever_the_jobs(command):
    write(Path("1.scenario"), "expect Open.learned == false\nlearn Open\nsave")
    write(Path("2.scenario"), "expect Open.learned == true")
    assert command("run", ".", "--saves", "profile", "--jobs", 2)[0] == 0
    assert command("run", ".")[0] == 1


def test_a_save_that_did_not_reach_the_disk_fails_the_run(command):
    write(Path("a.scenario"), "wait 1t\nsave")
    with Simulation(saves="profile"):
        status, _, err = command("run", "a.scenario", "--saves", "profile")
    assert status == 2
    assert "a.scenario: not all that it saved has reached the disk" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--jobs", 0), "--jobs: expected a number from 1 to 60, found 0"),
        (("--jobs", 10**6), "--jobs: expected"),
        (("--jobs", -1, "--saves", "profile"), "--jobs: expected"),
        (("-", "-"), "only once"),
        (("-", "--watch"), "cannot take -"),
        (("--saves", "profile", "--cluster", "pigeon://127.0.0.1"), "do not share this disk"),
        (("--saves", "profile", "--debug"), "replays from a fresh start"),
        (("--saves", "profile"), "a.scenario:2: each case starts fresh"),
    ],
)
def test_options_that_cannot_hold_are_refused_before_anything_runs(command, options, message):
    status, out, err = command("run", write(Path("a.scenario"), BOTH_ORDERS), *options)
    assert (status, out) == (2, "")
    assert message in err
    assert not Path("profile").exists()


def test_debug_opens_the_repl_in_the_case_that_fails():
    write(Path("a.scenario"), "nonsense")
    write(Path("b.scenario"), "case n=1\ncase n=7\nwait {n}t\nexpect tick == 1")
    write(Path("c.scenario"), "show solved")
    result = rephrased("run", ".", "--debug", input="show tick\n")
    out, err = result.stdout, result.stderr
    assert result.returncode == 2
    assert "b.scenario:4: expected tick == 1, found 7 (in case n=7)" in err
    assert "tick is 7" in out
    assert "solved" not in out


def test_a_run_needs_no_extra():
    write(Path("a.scenario"), "wait 1s")
    result = rephrased("run", "a.scenario", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip().split(".")[0] for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "attrs" in imported
    assert not imported & {"dask", "pygame", "moderngl", "PIL", "pytest", "syrupy"}


def test_any_name_prints_under_cp1252():
    write(Path("門.scenario"), "place object 門 Door 3 0\nexpect 門.status == Open")
    result = rephrased("run", ".", ".", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 1
    assert "== 門.scenario ==\nplace object 門 Door" in result.stdout
    assert "門.scenario:2: expected 門.status == Open" in result.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_reader_that_leaves_ends_the_run_quietly(jobs):
    write(Path("a.scenario"), "show tick\n" * 3000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*RUN, *["a.scenario"] * 20, "--jobs", jobs], **pipes) as process:
        assert process.stdout.readline().startswith(b"== a.scenario ==")
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_progress_bar_is_for_a_terminal_and_leaves_the_output_alone(
    monkeypatch, capsys, is_terminal
):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    # Windows asks the system itself, which knows nothing of this screen.
    monkeypatch.setattr("rephrased_sim.basics.progress.is_terminal", lambda stream: stream.isatty())
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rephrased_sim.basics.progress._QUIET_SECONDS", -1)
    for item in tracked("abc", 3, "Playing"):
        print(item)
    assert capsys.readouterr().out == "a\nb\nc\n"
    assert ("3/3" in screen.getvalue()) == is_terminal


def test_watching_finds_exactly_the_scenarios_that_an_edit_affects():
    write(Path("team/doors.toml"), SLOW_DOORS)
    write(Path("own/doors.toml"), SLOW_DOORS)
    write(Path("room.toml"), "")
    write(Path("suite/a.scenario"), "source ../later.steps")
    write(Path("suite/b.scenario"), "level ../room.toml")
    write(Path("suite/c.scenario"), "content ../own")
    watcher = Watcher([Path("suite")], [Path("team")])

    def stale():
        return "".join(Path(file.name).stem for file in watcher.stale())

    assert (stale(), stale()) == ("abc", "")
    for edited, text, affected in [
        ("later.steps", "wait 1t", "a"),
        ("room.toml", "start = [1, 1]", "b"),
        ("own/levels/new.toml", "", "c"),
        ("suite/d.scenario", "wait 1t", "d"),
        ("suite/b.scenario", "wait 1t", "b"),
        ("room.toml", "", ""),
        ("team/doors.toml", "not TOML", "abcd"),
        ("team/doors.toml", SLOW_DOORS, "abcd"),
    ]:
        write(Path(edited), text)
        assert (stale(), stale()) == (affected, "")


def test_watch_runs_a_mended_scenario_again_until_ctrl_c(command, monkeypatch):
    write(Path("a.scenario"), FAILS)
    edits = ["wait 2t\nexpect tick == 2  # mended"]

    def pause(_):
        if not edits:
            raise KeyboardInterrupt
        write(Path("a.scenario"), edits.pop())

    monkeypatch.setattr("time.sleep", pause)
    status, _, err = command("run", "a.scenario", "--watch")
    assert status == 130
    assert re.findall(r"1 scenario in .* s: (.*)", err) == ["0 passed, 1 failed", "1 passed"]
