"""A folder mirrors the playthrough, and the next one continues from it."""

import gc
import os
import random
import subprocess
import sys
import threading
import time

import pytest
from support import PROJECT, rephrased, write

from rephrased_sim import Simulation
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.storage import profile
from rephrased_sim.storage.store import open_store, profile_folder

SCENARIOS = [
    PROJECT / "scenarios" / "examples" / "checkpoint.scenario",
    *sorted((PROJECT / "scenarios" / "memory").glob("*.scenario")),
]


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_an_empty_folder_changes_neither_trace_nor_hash(path, folder, capsys):
    text = path.read_text(encoding="utf-8") + "restart\nwait 1t"
    with Simulation() as plain, Simulation(saves=folder) as saving:
        assert saving.run(text) == plain.run(text)
        assert saving.hash() == plain.hash()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("seed", range(6))
def test_nor_does_it_in_random_play_and_a_real_crash_is_a_restart(seed, start, monkeypatch, capsys):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    dice, plain, saving = random.Random(seed), start(None), start()
    moments = [(plain.snapshot(), saving.snapshot())]
    lines = [f"palace leave\nuse r_{verb}\nuse r_door" for verb in ("open", "close")] * 2
    lines += ["wait 40t", "settle", "settle", "save", "restart", "reset", "replay", "palace enter"]
    for _ in range(60):
        line = dice.choice(lines)
        assert saving.run(line) == plain.run(line)
        assert saving.hash() == plain.hash()
        moments.append((plain.snapshot(), saving.snapshot()))
        if dice.random() < 0.1:
            for game, moment in zip((plain, saving), dice.choice(moments), strict=True):
                game.restore(moment)
    saving.run("save")
    plain.run("save\nrestart")
    saving.store.close()
    found, expected = start().session.state, plain.session.state
    assert (found.save, found.knowledge) == (expected.save, expected.knowledge)
    assert capsys.readouterr().err == ""


def test_a_second_run_of_the_command_continues_from_the_save(folder):
    first = "level workshop_carry\nreach r_door\npickup\nwalk 9 2\nsave\nwalk 2 2"
    second = "level workshop_carry\nexpect player.carrying == r_door\nexpect player.x == 9"
    for text in (first, second):
        result = rephrased("run", "-", "--quiet", "--saves", folder, input=text)
        assert (result.returncode, result.stderr) == (0, "")


def test_a_clean_quit_adds_knowledge_and_leaves_the_world_of_the_save(start):
    with start() as game:
        game.run("save")
        game.run("use r_open\nuse r_door\nwait 1s")
    start().run("expect gate.status == Closed\nexpect Open.first_clip == 1\nexpect player.x == 0")


def test_nothing_is_written_without_a_folder(tmp_path, monkeypatch, start):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    with start(None) as game:
        game.say("open")
        game.run("save\nrestart\nexpect gate.status == Open")
    assert profile_folder().name == "Rephrased"
    assert list(tmp_path.iterdir()) == []


def test_play_goes_on_while_the_disk_is_stuck(start, monkeypatch, files):
    def play(game):
        events = [game.say(verb) + game.run("save") for verb in ("open", "close") * 3]
        return events, game.hash()

    write_whole, is_free = profile.write_whole, threading.Event()
    monkeypatch.setattr(
        profile, "write_whole", lambda files: (is_free.wait(60), write_whole(files))
    )
    with start() as game:
        game.never_wait()
        assert play(game) == play(start(None))
        assert files() == {}
        is_free.set()
    start().run("expect Door.newest_clip == 6\nexpect clip.6.stored == true")
    assert b'"recent_clips": [5, 4, 3]' in files()["save.backup.json"]


def test_a_second_copy_loads_the_save_but_cannot_write_and_says_so(played, start, folder, files):
    assert [start().store.is_writing for _ in range(2)] == [True, False]
    before = files()
    text = "expect Close.learned == true\nteleport 9 9\nsave\nrestart\nexpect player.x == 9"
    result = rephrased("run", "-", "--saves", folder, input=text)
    assert result.stderr.splitlines()[0] == (
        f"{folder}: another running copy of Rephrased is using this folder; "
        "play goes on, but nothing will be saved"
    )
    assert "expected" not in result.stderr
    with pytest.raises(BadInput, match="cannot be wiped: another running copy"):
        open_store(folder).wipe()
    assert files() == before


def test_a_dropped_simulation_writes_its_save_and_frees_the_folder(folder, start, capsys):
    Simulation(saves=folder).run("teleport 3 4\nsave")
    gc.collect()
    assert start().get("player.y") == 4
    assert capsys.readouterr().err == ""


def test_a_simulation_collected_on_the_writer_s_own_thread_is_closed(folder, start, monkeypatch):
    write_whole, is_dropped, threads = profile.write_whole, threading.Event(), []

    def collect_and_write(files):
        threads.append(threading.current_thread())
        is_dropped.wait(60)
        gc.collect()
        write_whole(files)

    monkeypatch.setattr(profile, "write_whole", collect_and_write)
    game = Simulation(saves=folder)
    game.cycle = game
    game.run("teleport 3 4\nplace checkpoint camp 3 4")
    game.step()
    del game
    is_dropped.set()
    while not threads:
        time.sleep(0.001)
    threads[0].join(60)
    assert start().store.is_writing


def test_a_start_that_fails_frees_the_folder(folder, start, capsys):
    newer = write(folder / "save.json", '{"version": 2}')
    with pytest.raises(BadInput) as failure:  # This keeps the failed start's objects alive.
        Simulation(saves=folder)
    newer.unlink()
    start()
    assert "version 2" in str(failure.value)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "ending", ["game.run(text)", "atexit.register(game.run, text)"], ids=["before", "during"]
)
def test_what_is_unwritten_is_written_as_the_interpreter_exits(folder, start, ending):
    program = f"""
import atexit, os, sys, time
from rephrased_sim import Simulation
os.fsync = lambda _: time.sleep(0.05)
game, text = Simulation(saves=sys.argv[1]), "teleport 3 4\\nsave"
{ending}
"""
    result = subprocess.run([sys.executable, "-c", program, folder], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert start().get("player.y") == 4


def test_saving_after_close_is_not_silently_lost(start, capsys):
    with start() as game:
        pass
    game.run("save")
    assert "was closed, so nothing more is saved" in capsys.readouterr().err


def test_the_disk_follows_a_restored_snapshot(start):
    with start() as game:
        unsaved = game.snapshot()
        game.say("open")
        game.run("save")
        opened = game.snapshot()
        game.restore(unsaved)
        game.run("restart\nexpect Open.learned == false")
        game.run("teleport 1 1\nsave\nteleport 2 2\nsave")
        game.say("close")
        game.restore(opened)
    start().run("expect gate.status == Open\nexpect clip.1.stored == true")


def test_a_wipe_moves_only_our_files(played, folder, files):
    for name in ("notes.txt", "save.damaged-1.json", "save.json.partial"):
        write(folder / name, "text")
    open_store(folder).wipe()
    assert files() == {"notes.txt": b"text"}


def test_a_second_copy_saves_once_the_first_has_gone_without_saving(played, start):
    first, second = start(), start()
    first.close()
    second.say("open")
    second.run("teleport 1 1\nsave")
    second.close()
    assert not second.store.has_lost_work
    start().run("expect player.x == 1\nexpect gate.status == Open\nexpect clip.3.stored == true")


def test_a_second_copy_never_replaces_what_the_first_saved_meanwhile(played, start):
    first, second = start(), start()
    first.run("teleport 2 2\nsave")
    first.close()
    second.run("teleport 1 1\nsave")
    second.close()
    assert second.store.has_lost_work
    start().run("expect player.x == 2")


def test_what_a_script_saved_is_on_the_disk_when_it_returns(start, folder):
    start().run("learn Open\nsave")
    assert '"Open"' in (folder / "save.json").read_text("utf-8")
