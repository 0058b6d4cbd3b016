import os
import re
import shutil

import pytest
from support import rephrased, write

from rephrased_sim.basics import progress
from rephrased_sim.cli.main import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main([*map(str, arguments)]), *capsys.readouterr()

    return run


def test_the_printed_scenario_runs_from_another_folder(run, levels, tmp_path, monkeypatch):
    team = tmp_path / "Sol's #1 team"
    write(team / "tuning.toml", "[tuning]\ncommand_range = 20\n")
    text = (levels / "shortcut.toml").read_text(encoding="utf-8")
    write(tmp_path / "my rooms/far.toml", text.replace('"Door", x = 4', '"Door", z = 1, x = 1'))
    monkeypatch.chdir(tmp_path)
    status, printed, _ = run("solve", "my rooms/far.toml", "--content", team.name)
    assert status == 0
    assert printed.startswith("# far is solved in 1 sentence; its par is 2, so this is a shortcut.")
    assert "expect solved == true\n\n# This room allows moves that were not tried:\n" in printed
    monkeypatch.chdir(write(tmp_path / "else/where/far.scenario", printed).parent)
    assert run("run", "--quiet", "far.scenario") == (0, "", "")


def test_dead_ends_are_printed_and_written_as_scenarios_that_run(run, levels, tmp_path):
    level = shutil.copy(levels / "late_checkpoint.toml", tmp_path)
    status, printed, errors = run("solve", level, "--softlocks", "--scenarios", tmp_path / "found")
    assert status == 1
    assert "the checkpoint corner keeps it, so Reset does not help" in errors
    assert "#   walk corner\n" in printed
    assert "# All 4 states were explored, with 1 kind of dead end.\n" in printed

    dead_end = tmp_path / "found/late_checkpoint-dead-end-1.scenario"
    assert "level ../late_checkpoint.toml\n" in dead_end.read_text(encoding="utf-8")
    write(tmp_path / "found/printed.scenario", printed)
    status, _, errors = run("run", "--quiet", tmp_path / "found")
    assert status == 0, errors


@pytest.mark.parametrize(
    ("name", "options", "status", "told"),
    [
        ("frozen_gate", ["--softlocks"], 0, ""),
        ("shortcut", ["--softlocks"], 1, "shortcut: it is solved in 1, and its par is 2"),
        ("unsolvable", [], 1, "unsolvable, whatever the input:"),
        ("slow_fingers", [], 1, "undecided: none of its moves wins, but it cannot rule out"),
        ("learned_on_the_way", ["--limit", "1"], 1, "gave up at the limit of 1 states"),
        ("shortcut", ["--limit", "0"], 2, "--limit is at least 1"),
        ("shortcut", ["--known", "Opne"], 2, "did you mean Open?"),
        ("missing", [], 2, "cannot be read"),
    ],
)
def test_its_exit_status(run, levels, name, options, status, told):
    found, _, errors = run("solve", levels / f"{name}.toml", *options)
    assert found == status
    assert told in errors
    assert bool(errors) == bool(told)


def test_extra_words_are_learned_in_the_scenario(run):
    assert "learn Door Open\n" in run("solve", "workshop_bridge", "--known", "open,DOOR")[1]
    assert "learn Break Bridge Close Door" in run("solve", "workshop_swamp", "--known", "all")[1]


def test_the_graph_marks_wins_dead_ends_and_the_solution(run, levels, tmp_path):
    run("solve", levels / "frozen_gate.toml", "--softlocks", "--graph", tmp_path / "states.dot")
    text = (tmp_path / "states.dot").read_text(encoding="utf-8")
    colours = dict(re.findall(r'label="([^"]+)", fillcolor=(\w+)', text))
    assert colours == {"solved": "palegreen", "gate Closed+Frozen": "lightpink"}
    assert re.findall(r'label="(.*)", penwidth', text) == ["Open Door on gate", "leaving by out"]


def test_a_graph_that_cannot_be_written_is_bad_input(run, tmp_path):
    status, _, errors = run("solve", "workshop_swamp", "--graph", tmp_path)
    assert status == 2
    assert errors.startswith(f"{tmp_path}: cannot be written")


def test_progress_goes_to_standard_error(run, monkeypatch):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    _, printed, errors = run("solve", "workshop_swamp")
    assert "met 1 state and explored 0, 0 sentences deep" in errors
    assert "explored" not in printed


def test_the_result_does_not_depend_on_the_hash_seed(levels):
    def printed(seed):
        arguments = ("solve", levels / "rune_aboard.toml", "--softlocks")
        return rephrased(*arguments, env={**os.environ, "PYTHONHASHSEED": seed}, check=True).stdout

    assert printed("1") == printed("2")
