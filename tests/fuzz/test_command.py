"""`rephrased fuzz` as its user meets it."""

import os
import re
import shlex

import pytest
from fuzz.planted_bugs import BUGS
from qa.dask_cluster import running_cluster
from support import full_disk, rephrased, write

from rephrased_sim.content.loading.folders import load_content

SHORT = ("--runs", "6", "--ticks", "1500")

LEVEL = '''
    start = [1, 1]
    known = ["Open", "Door"]
    map = """
    ......
    ......
    ......
    """
    runes = [{ id = "r_close", word = "Close", x = 0, y = 1, portable = true }]
    objects = [{ id = "gate", noun = "Door", x = 3, y = 1 }]
    '''


def test_a_clean_round_plays_every_level_and_writes_nothing(fuzz, tmp_path):
    write(tmp_path / "team" / "levels" / "yard.toml", LEVEL)
    runs = 2 * len(load_content([tmp_path / "team"]).level_files)  # Every other one is generated.
    status, out, err = fuzz("--content", "team", "--runs", runs, "--ticks", 1, "--stats")
    assert (status, err) == (0, "")
    assert re.search(rf"^{runs} runs, .*: every invariant held$", out, re.MULTILINE)
    assert all(f"ticks on {level}" in out for level in ("(generated)", "yard", "second_playable"))
    assert [path.name for path in tmp_path.iterdir()] == ["team"]


def test_another_seed_plays_another_game(fuzz):
    first, again, other = (fuzz("--seed", seed, "--runs", 1, "--ticks", 500) for seed in (4, 4, 6))
    assert first == again != other


def test_a_failure_is_reported_once_and_recurs_from_its_command_and_its_file(fuzz, tmp_path):
    write(tmp_path / "my levels" / "yard.toml", LEVEL)
    write(tmp_path / "team" / "tuning.toml", "[tuning]\nwalk_speed = 5")
    with pytest.MonkeyPatch.context() as monkeypatch:
        BUGS["a_diagonal_is_faster"].plant(monkeypatch)
        status, out, err = fuzz("my levels/yard.toml", "--content", "team", "--runs", 12)
        [path] = (tmp_path / "fuzz-failures").iterdir()
        text = path.read_text(encoding="utf-8")
        assert status == 1
        assert re.fullmatch(r"fuzz-failures.pace-\d+\.scenario:\d+: pace: the player .*\n", err)
        assert text in out
        assert re.search(r"^pace: seeds \d+, \d+", out, re.MULTILINE)

        command = re.search(r"# From: rephrased fuzz (.*)", text)[1]
        assert fuzz(*shlex.split(command))[::2] == (1, err)
        assert list(path.parent.iterdir()) == [path]
        assert fuzz("--replay", path.relative_to(tmp_path))[::2] == (1, err)

        path.write_text("# My notes\n", encoding="utf-8")
        fuzz(*shlex.split(command))
        assert path.read_text(encoding="utf-8") == "# My notes\n"
        [path] = set(path.parent.iterdir()) - {path}
    assert fuzz("--replay", path) == (0, f"{path}: every invariant held\n", "")


def test_a_line_that_never_returns_is_reported_with_its_seed(fuzz, tmp_path, monkeypatch):
    BUGS["an_orb_never_starts"].plant(monkeypatch)
    status, out, err = fuzz("waking", "--seed", 3, "--runs", 1)
    assert (status, "hang: seed 3\n" in out) == (1, True)
    assert re.fullmatch(r"fuzz-failures.hang-3\.scenario:\d+: hang: .*never_starts .*\n", err)
    [path] = (tmp_path / "fuzz-failures").iterdir()
    assert fuzz("--replay", path.relative_to(tmp_path))[::2] == (1, err)


def test_a_failure_that_cannot_be_written_still_names_its_seed(fuzz, tmp_path, monkeypatch):
    BUGS["a_diagonal_is_faster"].plant(monkeypatch)
    monkeypatch.setattr("os.fsync", full_disk)
    status, _, err = fuzz("--generated")
    assert status == 2
    assert re.search(r"cannot be written: No space.*pace.*--generated --seed \d+", err, re.DOTALL)
    assert not list((tmp_path / "fuzz-failures").iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["second_playble"], "did you mean second_playable?"),
        (["gone.toml"], "gone.toml: cannot be read"),
        (["bad.toml"], "bad.toml:1: start: there is no floor"),
        (["leads.toml"], "levels/bad.toml:1: start: there is no floor"),
        (["--runs", "0"], "--runs: expected 1 to"),
        (["--ticks", "-5"], "--ticks: expected 1 to"),
        (["--seed", "-1"], "--seed: expected 0 to"),
        (["--replay", "gone.scenario"], "gone.scenario: cannot be read"),
        (["second_playable", "--replay", "x"], "--replay takes no level"),
    ],
)
def test_bad_input_is_refused_with_its_cause(fuzz, tmp_path, arguments, message):
    for folder in (tmp_path, tmp_path / "team" / "levels"):
        write(folder / "bad.toml", 'start = [5, 5]\nmap = "."')
    write(tmp_path / "leads.toml", 'exits = [{ id = "way", x = 0, y = 0, to = "bad" }]')
    status, _, err = fuzz("--content", "team", *arguments)
    assert status == 2
    assert message in err.replace(os.sep, "/")


def test_processes_and_a_cluster_give_what_one_process_does(fuzz, tmp_path):
    write(tmp_path / "yard.toml", LEVEL)
    write(tmp_path / "team" / "tuning.toml", "[tuning]\nwalk_speed = 5")
    arguments = ("yard.toml", "--generated", "--content", "team", "--stats", *SHORT)
    _, expected, _ = fuzz(*arguments)
    assert "6 runs" in expected

    def spread(*options):
        done = rephrased("fuzz", *arguments, *options, env=os.environ | {"PYTHONHASHSEED": "7"})
        assert (done.returncode, done.stdout) == (0, expected), done.stderr

    spread("--jobs", 2)
    with running_cluster(tmp_path) as cluster:
        spread("--cluster", cluster.address)
