"""Kills a game that is saving and recording, again and again, and checks each next start.

Run as `killing.py FOLDER KILLS [careless]`. It is a program of its own so that it can fork from a
process that has the game loaded and no thread running. With `careless`, files are written in place.
"""

import io
import itertools
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from pathlib import Path

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.knowledge.words import linked_clips
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.session import Session
from rephrased_sim.storage import profile
from rephrased_sim.storage.store import open_store

CONTENT = load_content()
FILE_CALLS = (io.open, os.fsync, os.replace, os.rename, os.unlink)


def frames(clip):
    return tuple((number / 2, bytes([clip % 256, number]) * 10_000) for number in range(4))


def write_in_place(files):
    for path, data in files.items():
        path.write_bytes(data)


def die_at_file_call(number):
    """Have the writer's thread kill the process just after that many calls that change a file."""
    calls = itertools.count(1)

    def watch(_, event, function):
        is_writing = isinstance(getattr(function, "__self__", None), io.BufferedWriter)
        if event == "c_return" and (is_writing or function in FILE_CALLS) and next(calls) == number:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    threading.setprofile(watch)


def play(folder, journal, last_call, is_careless):
    """Save during and after each clip. Each save is told first, once the one before is on disk."""
    if is_careless:
        profile.write_whole = write_in_place
    if last_call:
        die_at_file_call(last_call)
    store = open_store(folder)
    session = Session(Playthrough(CONTENT, store=store))

    def run(text):
        for line in parse_scenario(text).lines:
            session.run(line, [])

    def save():
        preview = Simulation()
        preview.restore(session.snapshot())
        preview.run("save")
        store.wait()
        journal.send(preview.session.state.save)
        run("save")

    run("place object lamp Light 2 0\nlearn Open Close Light")
    while True:
        verb = "Close" if "lamp" in session.scene.puzzle.receivers else "Open"
        run(f"draw {verb}\ndraw Light\nwait 1s")
        clip = session.state.recording.clip
        for seconds, jpeg in frames(clip):
            store.add_frame(clip, seconds, jpeg, (32, 18), 2)
        save()
        run("settle")
        save()


def kill_once(folder, last_call, delay, is_careless):
    """Return the saves that the game began to write before it was killed."""
    context = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
    reader, journal = context.Pipe(duplex=False)
    game = context.Process(target=play, args=(folder, journal, last_call, is_careless))
    game.start()
    journal.close()
    told = []
    try:
        while True:
            told.append(reader.recv())
            if not last_call and len(told) == 1:
                time.sleep(delay)
                game.kill()
    except (EOFError, OSError):
        game.join()
    assert game.exitcode not in (0, 1), "the game was not killed"
    return told


def check_next_start(folder, candidates):
    messages = []
    store = open_store(folder, messages.append)
    state = Playthrough(CONTENT, store=store).state
    store.close()
    assert not messages, str(messages[0])
    assert state.save in candidates, "the save is neither the old one nor the new one"
    for clip in {
        *linked_clips(state.knowledge),
        *(state.save.finished_clips if state.save else ()),
    }:
        found = store.read_clip(clip)
        assert found, f"clip {clip} is lost"
        assert found.frames == frames(clip), f"clip {clip} has other frames"
    return state.save


def main(folder, kills, is_careless):
    dice, save, loaded_new, torn = random.Random(1), None, 0, 0
    # Have the readers and writers generated once, not in each fork.
    with Simulation(saves=folder / "warm") as warm:
        warm.run("place object lamp Light 2 0\nlearn Open Light\ndraw Open\ndraw Light\nsettle")
    for kill in range(kills):
        # Half die after the first, second, third... file call, and half at a moment of the clock.
        last_call = kill // 2 + 1 if kill % 2 else None
        told = kill_once(folder, last_call, dice.uniform(0, 0.02), is_careless)
        torn += any(folder.glob("*.partial"))
        save = check_next_start(folder, [save, *told][-2:])
        loaded_new += save in told[-1:]
    print(f"{kills} kills, {torn} in mid-write, {loaded_new} loaded the new save")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), "careless" in sys.argv)
