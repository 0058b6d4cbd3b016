"""Undo, redo, rewind and marks, and that a mistake changes nothing."""

import random
import signal

import pytest
from support import PROJECT, simulate, write

from rephrased_sim import Simulation
from rephrased_sim.engine.hashing import digest
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.repl.shell import INTERRUPTED
from rephrased_sim.storage.store import open_store


def test_undo_and_redo_pass_through_every_state_of_a_level(repl):
    lines = (PROJECT / "scenarios" / "second_playable.scenario").read_text("utf-8").split("\n")
    hashes = [repl.hash]
    for line in (text for text in lines if text and not text.startswith("#")):
        repl(line)
        hashes.append(repl.hash)
    for earlier in reversed(hashes[:-1]):
        repl("undo")
        assert repl.hash == earlier
    assert "nothing to undo" in repl.fails("undo")
    for later in hashes[1:]:
        repl("redo")
        assert repl.hash == later
    assert "nothing to redo" in repl.fails("redo")


def test_rewind_lands_on_any_tick_as_the_unbroken_run_had_it(court, monkeypatch):
    hashes, advance = {}, Playthrough.advance

    def single_step(playthrough, input, _):
        events = advance(playthrough, input, 1)
        hashes[playthrough.state.tick] = digest(playthrough.state)
        return events

    with monkeypatch.context() as patch:
        patch.setattr(Playthrough, "advance", single_step)
        court("use r_open\nuse r_door\nsettle\ndraw Open\nboard close\nwalk 9 1\nmark end")
    last = court.get("tick")
    for ticks in random.Random(1).sample(range(1, last), 60):
        court(f"rewind {ticks}t")
        assert court.hash == hashes[last - ticks]
        court("redo")
    assert court.hash == hashes[last]


def test_rewind_keeps_set_up_of_the_tick_it_lands_on_and_stops_at_the_start(court):
    court("wait 1s\nteleport 2 2\nwait 1s\nrewind 1s")
    assert (court.get("tick"), court.get("player.x")) == (60, 2)
    court("rewind 100s")
    assert (court.get("tick"), court.get("gate.status")) == (0, "Closed")
    assert "no time has passed" in court.fails("rewind 1s")


def test_the_starting_level_cannot_be_undone(start):
    repl = start(level="second_playable")
    assert "nothing to undo" in repl.fails("undo")


def test_playing_after_an_undo_starts_a_new_branch(court):
    court("wait 1s\nundo\nwait 2s")
    assert "nothing to redo" in court.fails("redo")
    assert "wait 1s" not in court("history")


def test_undo_brings_back_the_events_that_expect_can_see(court):
    court("use r_open\nexpect event pending\nwait 1t\nexpect no event pending\nundo\nundo")
    court("expect event pending word=Open")


def test_marks_hold_branches_and_compare_them(court):
    court("mark fork\nuse r_open\nuse r_door\nsettle\nmark opened")
    opened = court.hash
    court("goto FORK\nuse r_close\nuse r_door\nsettle\nmark shut")
    shut = court.hash
    assert ["gate.status", "Open", "Closed"] in map(
        str.split, court("compare opened shut").split("\n")
    )
    assert court("compare shut") == "they are the same\n"
    assert court.hash == shut
    court("goto opened")
    assert court.hash == opened
    assert "did you mean opened?" in court.fails("goto opend", 2)


@pytest.mark.parametrize(
    ("mistake", "status"),
    [
        ("wlak 1 1", 2),
        ('level "never closed', 2),
        ("place object gate Door 1 1", 2),
        ("place object more Door 1 1 when=nothing.lit==true", 2),
        ("toggle core nonsense", 2),
        ("level nowhere.toml", 2),
        ("content nowhere", 2),
        ("case a=b", 2),
        ("walk 200 200 200", 2),
        ("use r_high", 1),
        ("expect gate.status == Open", 1),
        ("until gate.status == Open", 1),
        ("source half.steps", 1),
    ],
)
def test_a_mistake_leaves_all_as_it_was(court, tmp_path, mistake, status):
    write(tmp_path / "half.steps", "wait 1s\nplace object more Door 9 9\nexpect tick == 0\n")
    court("place rune r_high Open 1 1 z=9\nuse r_open\nboard open")
    before = court.hash, court("history")
    assert "Traceback" not in court.fails(mistake, status)
    assert (court.hash, court("history")) == before
    court("wait 1t\nexpect event pending word=Open")


def test_a_fault_of_ours_does_not_cost_the_branch(court, monkeypatch):
    court("wait 1s")
    before = court.hash

    def fail(playthrough):
        playthrough.state.tick += 7
        raise KeyError("oops")

    monkeypatch.setattr(Playthrough, "restart", fail)
    assert "bug in Rephrased" in court.fails("restart")
    assert court.hash == before


def interrupt_at(monkeypatch, tick, times=1):
    advance, left = Playthrough.advance, [None] * times

    def interrupted(playthrough, input, ticks):
        events = advance(playthrough, input, ticks)
        while playthrough.state.tick >= tick and left:
            left.pop()
            signal.raise_signal(signal.SIGINT)
        return events

    monkeypatch.setattr(Playthrough, "advance", interrupted)


def test_ctrl_c_keeps_the_world_and_the_input_so_far(repl, monkeypatch):
    interrupt_at(monkeypatch, 5000)
    complaint = repl.fails("move 1 0 1000s", INTERRUPTED)
    tick = repl.get("tick")
    assert 5000 <= tick < 60_000
    assert complaint == f"stopped at tick {tick}\n"
    assert repl.hash == simulate(f"move 1 0 {tick}t").hash()
    assert repl("history").endswith(f"move 1 0 {tick}t\n")
    repl("wait 1s\nundo\nundo")
    assert repl.get("tick") == 0


def test_a_second_ctrl_c_takes_the_command_back(repl, monkeypatch):
    repl("wait 1s")
    interrupt_at(monkeypatch, 5000, times=2)
    repl.fails("move 1 0 1000s", INTERRUPTED)
    assert repl.hash == simulate("wait 1s").hash()


def test_a_sourced_file_is_one_command(court, tmp_path):
    write(tmp_path / "open.steps", "use r_open\nuse r_door\nsettle\n")
    before = court.hash
    assert "use r_door\n" in court("source open.steps")
    assert court.get("gate.status") == "Open"
    assert court("undo") == "undid use r_open and 2 more; at tick 0\n"
    assert court.hash == before


def test_history_does_not_read_a_level_file_again(repl, tmp_path):
    level = write(tmp_path / "room.toml", "start = [1, 1]\n")
    repl("level room.toml\nwait 1t")
    before = repl.hash
    level.unlink()
    repl("wait 1t\nundo")
    assert repl.hash == before


def test_snapshots_are_rare_and_rarer_while_a_large_world_is_built(repl):
    repl("\n".join(f"place checkpoint c{number} {number + 5} 9" for number in range(1000)))
    repl("wait 1t\n" * 1000)
    has_snapshot = [step.snapshot is not None for step in repl.bench.history.now.branch()]
    assert sum(has_snapshot[:1001]) <= 3
    assert 1 <= sum(has_snapshot[1001:]) <= 40


def test_the_saves_folder_mirrors_the_branch(start, tmp_path):
    repl = start(store=open_store(tmp_path / "saves"))
    repl("teleport 1 0\nsave\nmark first\nteleport 2 0\nsave\nteleport 3 0\nsave\nundo\nundo")
    repl("compare first\nrestart")
    assert repl.get("player.x") == 2
    repl.bench.session.playthrough.quit()
    with Simulation(saves=tmp_path / "saves") as later:
        assert later.get("player.x") == 2
