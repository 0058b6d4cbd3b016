"""A snapshot pickles, and goes on alike in another process."""

import os
import pickle
import random
import shutil
import subprocess
import sys

import pytest
from support import PROJECT, simulate, write
from wandering import WORLDS, inputs

from rephrased_sim import BadInput, Failure, Input, Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.script import pickling
from rephrased_sim.script.parser import read_scenario

GOING_ON = """
import pickle, sys
from rephrased_sim import Simulation

def go_on(snapshot, play):
    simulation = Simulation()
    simulation.restore(snapshot)
    before = simulation.hash(), simulation.key(), simulation.state()
    events = [event for input in play for event in simulation.step(input)]
    return before, events, simulation.hash()
"""
SERVING = "pickle.dump([go_on(*job) for job in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)"


def assert_alike_elsewhere(jobs, folder, before_sending=lambda: None):
    here = {}
    exec(GOING_ON, here)
    data, wanted = pickle.dumps(jobs), [here["go_on"](*job) for job in jobs]
    before_sending()
    result = subprocess.run(
        [sys.executable, "-c", GOING_ON + SERVING],
        input=data,
        capture_output=True,
        cwd=folder,
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    assert result.returncode == 0, result.stderr.decode()
    assert pickle.loads(result.stdout) == wanted


def test_every_level_pickles_small(tmp_path):
    dice, jobs = random.Random(1), []
    for level in load_content().level_files:
        simulation = simulate("wait 20t", level)
        jobs.append((simulation.snapshot(), inputs(dice, simulation, 3)))
        assert len(pickle.dumps(jobs[-1][0])) < 2500
    assert_alike_elsewhere(jobs, tmp_path)


def test_placed_things_in_mid_motion_and_in_the_palace(tmp_path):
    dice, jobs = random.Random(2), []
    for world in WORLDS.values():
        simulation = simulate(world)
        for input in inputs(dice, simulation, 40):
            if simulation.step(input) and dice.random() < 0.3:
                jobs.append((simulation.snapshot(), inputs(dice, simulation, 2)))
    riding = simulate(WORLDS["lift"] + "draw Rise\ndraw Platform\nwait 9t\npalace enter")
    jobs.append((riding.snapshot(), [Input(palace="leave"), *[Input()] * 200]))
    states = [snapshot.state for snapshot, _ in jobs]
    assert states[-1].parked.activity.performances
    assert any(state.scene.player.mount and state.scene.activity.orb for state in states)
    assert_alike_elsewhere(jobs, tmp_path)


def test_every_motion_of_the_campaign(tmp_path):
    simulation, jobs = Simulation(), []
    for line in read_scenario(PROJECT / "scenarios/campaign/whole_game.scenario").lines:
        simulation.session.run(line, [])
        if simulation.session.scene.activity.performances:
            jobs.append((simulation.snapshot(), [Input(move=(0.1, 0))] * 60))
    assert len(jobs) > 10
    assert_alike_elsewhere(jobs, tmp_path)


def test_a_team_s_content_travels_as_it_was_loaded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    team = tmp_path / "team"
    slow = '[devices.door]\nperformances = [{ to = ["Open"], duration = 9, animate = true }]'
    write(team / "doors.toml", slow)
    things = 'objects = [{ id = "gate", noun = "Door", x = 0, y = 3 }]\nknown = ["Open", "Door"]\n'
    write(team / "levels/a.toml", things + 'exits = [{ id = "out", x = 2, y = 0, to = "b" }]')
    write(team / "levels/b.toml", things)
    write(tmp_path / "alone.toml", things)
    opening, walk = "draw Open\ndraw Door\nwait 2s", [Input(move=(1, 0))] * 600
    simulations = [simulate(opening, level, content="team") for level in ("a", "alone.toml")]
    write(team / "doors.toml", "edited since")
    write(team / "levels/a.toml", "edited since")

    def remove_the_files():
        shutil.rmtree(team)
        (tmp_path / "alone.toml").unlink()

    assert_alike_elsewhere([(one.snapshot(), walk) for one in simulations], ".", remove_the_files)


def test_the_events_that_expect_and_why_read_come_too_however_many():
    simulation = simulate(WORLDS["runes"] + "use r_door\nuse r_open\nsettle")
    for _ in range(2000):
        simulation.step(Input(board="open"))
        simulation.step(Input(board="close"))
    other = Simulation()
    other.restore(pickle.loads(pickle.dumps(simulation.snapshot())))
    other.run("expect event board.open count=2000")
    with pytest.raises(Failure, match="the orb reached gate"):
        other.run("expect gate.status == Closed")


def test_snapshots_of_one_stage_share_it_again():
    simulation = simulate(WORLDS["lift"])
    first, second = (pickle.loads(pickle.dumps(simulation.snapshot())) for _ in range(2))
    assert first.state.scene.stage is second.state.scene.stage


def test_a_snapshot_of_other_shipped_content_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pickling, "stage_digest", lambda _: "that of another version")
        data = pickle.dumps(simulate("place zone only_here 0 0").snapshot())
    with pytest.raises(BadInput, match="other shipped content"):
        pickle.loads(data)


def test_a_reaction_that_is_placed_follows_a_player_who_stays_on_one_tile():
    """The tile underfoot is worked out again on unpickling, so a stale one would go on unlike."""
    simulation = simulate("place object gate Door 3 3\nmove 0.1 0 2t")
    simulation.run('place reaction ajar Open gate when="player.x > 0.2"\nmove 0.1 0 50t')
    assert simulation.get("player.x") < 0.5
    assert simulation.get("gate.status") == "Open"
