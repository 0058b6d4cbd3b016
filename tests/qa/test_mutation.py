"""`rephrased coverage --mutate`, on a small team's content."""

import re
import sys
import typing
from pathlib import Path

import attrs
import pytest
from qa.dask_cluster import running_cluster
from support import write

from rephrased_sim.content.schema import appearance, asset_paths, vocabulary
from rephrased_sim.content.schema.behaviours import BEHAVIOURS, Behaviour
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.content.schema.words import Word
from rephrased_sim.qa.mutation import trials
from rephrased_sim.qa.mutation.changes import BY_KIND
from rephrased_sim.qa.mutation.sites import keys_in_play, kind_of

TEAM = """
[devices.lift]
noun = "Platform"
parts = [
    { name = "deck", size = [2, 2, 0.2], solid = true, walkable = true },
    { name = "flag", size = [0.1, 0.5, 3], at = [1, 1], materials = ["bronze"] },
]
performances = [
    { to = ["Normal"], verb = "Rise", behaviour = { kind = "rise", height = 2, ramp = 1 } },
]

[tuning]
walk_speed = 3
player_radius = 0.24
"""
RISES = """
learn Rise Platform
place object it Platform 3 0 device=lift
draw Rise
draw Platform
wait 3s
expect it.busy == true
"""
HEIGHT = "team/a.toml:8: devices.lift.performances[1].behaviour.height: 2 becomes 2.5"


@pytest.fixture
def mutate(command):
    write(Path("team/a.toml"), TEAM)
    write(Path("rephrased.toml"), 'content = ["team"]')
    write(Path("scenarios/rises.scenario"), RISES)

    def run(*options):
        jobs = () if {"--jobs", "--cluster"} & set(options) else ("--jobs", 1)
        status, out, err = command("coverage", "--mutate", *jobs, *options)
        return status, out.replace("\\", "/"), re.sub(r"Tried .*\n", "", err)

    return run


@pytest.fixture
def accept(command):
    def run(name):
        trace = command("run", f"scenarios/{name}.scenario")[1]
        write(Path(f"golden/{name}.trace"), trace)

    return run


def test_a_miss_is_listed_with_its_place_until_a_check_notices_it(mutate):
    status, out, err = mutate()
    assert (status, err) == (0, "")
    assert HEIGHT in out
    assert "team/a.toml:12: tuning.walk_speed: 3 becomes 3.75" in out
    assert "performances[1]: is taken out" not in out
    assert "only their checks count: 1 scenario" in out
    write(Path("scenarios/rises.scenario"), f"{RISES}expect it.z == 2")
    assert HEIGHT not in mutate()[1]


def test_a_golden_notices_what_no_check_does(mutate, accept):
    accept("rises")
    out = mutate()[1]
    assert ("behaviour.height" in out, "behaviour.ramp" in out) == (False, False)
    assert "parts[1].size[1]: 2 becomes 2.5" in out


def test_what_is_only_for_the_eye_and_what_is_shipped_are_left_out(mutate):
    out = mutate()[1]
    assert ("parts[2]" in out, "words." in out, "devices.door" in out) == (False, False, False)
    assert "Left out: 6 changes that cannot alter play, and 0 that would not load." in out


def test_the_shipped_content_is_changed_too_when_asked(mutate):
    out = mutate("--shipped")[1]
    assert re.search(r"nouns.toml:\d+: words.Door.rules\[1\].to: Open becomes ", out)
    assert "words.Platform.temporary_rules[1]: is taken out" not in out
    assert "words.Platform.temporary_rules[2]: is taken out" in out


def test_a_change_that_would_not_load_is_made_the_other_way(mutate):
    assert "tuning.player_radius: 0.24 becomes 0.18" in mutate()[1]


def test_fail_under_compares_the_total(mutate):
    assert mutate("--fail-under", 10)[0] == 0
    status, out, err = mutate("--fail-under", 90)
    percent = re.search(r"Total +\d+/\d+ +([\d.]+)%", out)[1]
    assert (status, err) == (1, f"{percent}% of the changes are noticed, under 90%\n")


def test_a_change_is_made_in_what_inherits_it_even_after_a_content_line(mutate):
    write(Path("scenarios/own/b.toml"), '[devices.hoist]\nlike = "lift"')
    text = f"content own{RISES.replace('=lift', '=hoist')}expect it.z == 2"
    write(Path("scenarios/rises.scenario"), text)
    out = mutate()[1]
    assert ("behaviour.height" in out, "behaviour.ramp" in out) == (False, True)


def test_a_change_to_a_look_reaches_the_looks_that_are_joined_from_it(mutate):
    looks = 'looks = [{ status = "Moved", moved = true }, { status = "Frozen" }]\npath = [[4, 0]]'
    write(Path("team/a.toml"), TEAM.replace("performances =", f"{looks}\nperformances ="))
    text = "place object it Platform 3 0 device=lift status=Frozen+Moved\nexpect it.x == 7"
    write(Path("scenarios/rises.scenario"), text)
    out = mutate()[1]
    assert ("looks[" in out, "path[1][2]" in out) == (False, True)


def test_only_the_cases_that_a_change_could_affect_run_until_one_notices(mutate, monkeypatch):
    write(Path("team/a.toml"), "[words.Rise]\nduration = 4")
    for name in "ab":
        text = RISES.replace(" device=lift", "") + "wait 100t\nexpect it.busy == false"
        write(Path(f"scenarios/{name}.scenario"), text)
    write(Path("scenarios/rises.scenario"), "place object it Platform 3 0")
    played, play = [], trials.play
    monkeypatch.setattr(
        trials, "play", lambda case, *more: played.append(case) or play(case, *more)
    )
    assert "1/1" in mutate()[1]
    assert [Path(case.file).stem for case in played] in (["a"], ["b"])


def test_a_scenario_that_fails_already_notices_nothing(mutate, accept):
    write(Path("scenarios/fails.scenario"), f"{RISES}expect it.z == 9")
    write(Path("scenarios/stale.scenario"), RISES)
    write(Path("golden/stale.trace"), "another story\n")
    status, out, err = mutate()
    assert (status, HEIGHT in out) == (1, True)
    assert "fails.scenario:7: expected it.z == 9" in err
    assert "stale.scenario: its trace differs from its golden already" in err


def test_a_level_is_changed_when_it_is_named_and_reported_apart(mutate):
    write(
        Path("team/levels/yard.toml"),
        """
        title = "The yard"
        par = 0
        exits = [{ id = "out", x = 4, y = 0, radius = 1 }]
        checkpoints = [{ id = "far", x = 40, y = 0 }]
        """,
    )
    write(Path("scenarios/yard.scenario"), "level yard\nwalk out\nexpect player.x == 3")
    assert "yard" not in mutate()[1]
    out = mutate("--level", "YARD")[1]
    assert "team/levels/yard.toml:4: checkpoints[1].x: 40 becomes 50" in out
    assert not re.search("exits|par|tuning|devices", out)
    assert re.search(r"^yard +4/7 ", out, re.MULTILINE)
    assert mutate("--all-levels")[1] == out


def test_mistaken_options_are_refused(mutate, command):
    assert mutate("--level", "nowhere")[0] == 2
    assert "has no levels to change" in mutate("--all-levels")[2]
    assert command("coverage", "--all-levels")[0] == 2


FRAGILE = """
import os

import attrs

from rephrased_sim.behaviours import Behaviour


@attrs.frozen
class Fragile(Behaviour):
    nerve: int

    def __attrs_post_init__(self):
        if self.nerve != 1:
            {}

    def pose(self, start, look, elapsed, duration):
        return look
"""


@pytest.mark.parametrize(
    ("deed", "jobs", "heading"),
    [
        ("while True: pass", 1, "hang"),
        ("raise MemoryError", 1, "crash"),
        ("os._exit(1)", 2, "crash"),
    ],
)
def test_it_goes_on_past_a_hang_or_a_crash(mutate, monkeypatch, tmp_path, deed, jobs, heading):
    info = tmp_path / "site" / "fragile-1.dist-info"
    write(info / "METADATA", "Metadata-Version: 2.1\nName: fragile\nVersion: 1\n")
    write(info / "entry_points.txt", "[rephrased.behaviours]\nfragile = fragile:Fragile\n")
    write(info.parent / "fragile.py", FRAGILE.format(deed))
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.delitem(sys.modules, "fragile", raising=False)
    monkeypatch.setattr(trials, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr("rephrased_sim.qa.executors.processes._MOST_ATTEMPTS", 1)
    write(Path("team/a.toml"), TEAM.replace('"rise", height = 2, ramp = 1', '"fragile", nerve = 1'))
    status, out, _ = mutate("--jobs", jobs)
    culprit = "team/a.toml:8: devices.lift.performances[1].behaviour.nerve: "
    assert f"make a scenario {heading}, which counts as noticed:\n{culprit}" in out
    assert (status, "tuning.walk_speed: 3 becomes 3.75" in out) == (0, True)


def test_a_cluster_with_no_shared_disk_gives_the_same_report(mutate, accept, tmp_path):
    accept("rises")
    with running_cluster(tmp_path, workers=1) as cluster:
        assert mutate("--cluster", cluster.address) == mutate()


def test_every_key_of_the_schema_has_a_change_or_is_an_id_a_text_or_a_file():
    no_amount = (str, vocabulary.Name, vocabulary.AnyCase, asset_paths.AssetPath)
    known = {*BY_KIND, *no_amount, appearance.MeshChoice}
    waiting, seen, unknown = [Word, Device, Tuning, Level, *BEHAVIOURS.values()], {Behaviour}, []
    while waiting:
        record = waiting.pop()
        seen.add(record)
        for key, field in keys_in_play(record).items():
            kind = kind_of(field)
            is_list = typing.get_origin(kind) is tuple
            kind = typing.get_args(kind)[0] if is_list else kind
            if kind in known or kind in seen or typing.get_origin(kind) is typing.Literal:
                continue
            if attrs.has(kind):
                waiting.append(kind)
            elif not is_list:  # The change to a list is to take each item out.
                unknown.append(f"{record.__name__}.{key}")
    assert unknown == [], "give its type a change in changes.py, or eq=False if it is presentation"
