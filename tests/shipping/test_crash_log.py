"""The built game tells the player of a crash in plain words, and leaves a log in the profile."""

import os
import subprocess
import sys

import pytest
from rephrased_render.app import message_box

from rephrased_sim import BadInput
from rephrased_sim.basics.problems import Problem
from rephrased_sim.cli import built_game
from rephrased_sim.storage.crash_logs import MOST_KEPT


@pytest.fixture
def crashes(tmp_path, monkeypatch):
    monkeypatch.setattr(built_game, "profile_folder", lambda: tmp_path / "Zoë's profile")
    # pytest's own handler must stay, to report a test that hangs.
    monkeypatch.setattr("faulthandler.enable", lambda file: None)
    monkeypatch.setattr("faulthandler.disable", lambda: None)
    return tmp_path / "Zoë's profile" / "crashes"


@pytest.fixture
def told(crashes, monkeypatch):
    messages = []
    monkeypatch.setattr(built_game, "show_message", messages.append)
    return messages


def failing(error):
    def play():
        print("the disk is full", file=sys.stderr)
        raise error

    return play


def test_a_clean_quit_leaves_nothing_and_says_nothing(crashes, told):
    assert built_game.guarded(lambda: 0, "1.2.3") == 0
    assert (list(crashes.iterdir()), told) == ([], [])


def test_a_crash_with_no_console_is_logged_with_what_was_printed(crashes, told, monkeypatch):
    with monkeypatch.context() as patches:
        patches.setattr("sys.stdout", None)
        patches.setattr("sys.stderr", None)
        assert built_game.guarded(failing(KeyError("門")), "1.2.3") == 1
    (log,) = crashes.iterdir()
    text = log.read_text(encoding="utf-8")
    assert text.startswith("Rephrased 1.2.3, started ")
    assert "the disk is full\n" in text
    assert "in play\n" in text
    assert text.endswith("KeyError: '門'\n")
    (message,) = told
    assert message.startswith("Rephrased has to close.\n\nSomething went wrong inside the game.")
    assert message.endswith(f"\n{log}")
    assert "KeyError" not in message


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        (Problem("this needs OpenGL 3.3: install a driver"), "This needs OpenGL 3.3: install a"),
        (Problem("it is empty", "levels/a.toml"), "levels/a.toml: it is empty"),
    ],
)
def test_a_fault_with_a_known_cause_is_told_as_it_is(crashes, told, problem, words):
    assert built_game.guarded(failing(BadInput(problem)), "1.2.3") == 2
    assert f"\n\n{words}" in told[0]
    assert str(problem) in next(crashes.iterdir()).read_text(encoding="utf-8")


def test_a_profile_that_cannot_be_written_stops_neither_the_game_nor_the_message(crashes, told):
    crashes.parent.write_text("a file is in the way")
    assert built_game.guarded(lambda: 0, "1.2.3") == 0
    assert built_game.guarded(failing(KeyError("gate")), "1.2.3") == 1
    assert told[0].endswith("No log could be written. The error was: KeyError('gate')")


def test_a_fault_in_a_driver_is_told_at_the_next_start_and_only_then(crashes, told):
    program = f"""if True:
        import faulthandler, pathlib
        from rephrased_sim.cli import built_game
        built_game.profile_folder = lambda: pathlib.Path({str(crashes.parent)!a})
        built_game.guarded(faulthandler._sigsegv, "1.2.3")
    """
    assert subprocess.run([sys.executable, "-c", program], cwd=crashes.parent.parent).returncode
    for _ in range(2):
        built_game.guarded(lambda: 0, "1.2.3")
    (log,) = crashes.iterdir()
    assert "in guarded" in log.read_text(encoding="utf-8")
    (message,) = told
    assert message.startswith("Rephrased stopped suddenly the last time.")
    assert message.endswith(str(log))


def test_only_the_newest_logs_are_kept_and_no_other_file_is_touched(crashes, told):
    crashes.mkdir(parents=True)
    names = [
        f"{('crash', 'running')[day % 2]}-2027-01-{day:02}-120000-7.log" for day in range(1, 26)
    ]
    for name in (*names, "notes.log"):
        (crashes / name).write_text("Rephrased 1.2.3")
    built_game.guarded(lambda: 0, "1.2.3")
    assert {file.name for file in crashes.iterdir()} == {*names[-MOST_KEPT:], "notes.log"}
    assert told == []


@pytest.mark.parametrize(
    ("option", "status", "words"),
    [("--help", 0, "--saves DIR"), ("--colour", 2, "--colour"), ("--size", 2, "--size")],
)
def test_a_slip_in_the_options_is_no_crash(crashes, told, monkeypatch, option, status, words):
    monkeypatch.setattr("sys.argv", ["Rephrased", option])
    assert built_game.main("1.2.3") == status
    assert words in told[0]
    assert list(crashes.iterdir()) == []


def test_no_native_package_is_loaded_before_the_log_is_open():
    program = "import sys, rephrased_sim.cli.built_game; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "pygame", "moderngl", "PIL"} & set(modules)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_message_is_printed():
    program = f"from {message_box.__name__} import show_message; show_message('Oh.')"
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["XDG_RUNTIME_DIR"] = os.devnull
    result = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True, timeout=60
    )
    assert (result.returncode, result.stderr.splitlines()[0]) == (0, "Oh.")
