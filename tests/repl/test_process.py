"""The REPL as a process: on a pipe, and in a real pseudo-terminal."""

import os
import signal
import subprocess
import sys

import pytest
from support import PROJECT, rephrased, write

COMMAND = [sys.executable, str(PROJECT / "repl.py")]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal and signals")


def test_piped_lines_give_plain_text_and_go_on_past_mistakes():
    typed = b"\xef\xbb\xbfwait 1s\r\nwlak\r\n\xff\nexpect tick == 0\nshow tick\nquit\nshow tick"
    result = subprocess.run(COMMAND, input=typed, capture_output=True)
    assert result.stdout.split() == b"tick is 60".split()
    assert result.stderr.decode().splitlines() == [
        '<stdin>:2: unknown command "wlak"; did you mean walk?',
        "<stdin>:3: is not UTF-8 text; save it as UTF-8",
        "<stdin>:4: expected tick == 0, found 60",
    ]
    assert result.returncode == 2


def test_any_name_prints_under_a_narrow_code_page_with_no_graphics_loaded():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPROFILEIMPORTTIME": "1"}
    typed = "place object 门 Door 1 1\nlook\nmap\nglyph Open\n"
    result = rephrased("repl", input=typed, env=environment)
    assert result.returncode == 0
    assert "门" in result.stdout
    assert not any(name in result.stderr for name in ("pygame", "moderngl", "PIL"))


def test_a_reader_that_goes_away_ends_it_quietly():
    with subprocess.Popen(COMMAND, **PIPES) as process:
        process.stdout.close()
        process.stdin.write(b"help\nhelp\n")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_an_unknown_level_is_bad_input():
    result = rephrased("repl", "second_playabel", input="")
    assert result.returncode == 2
    assert result.stderr == 'unknown level "second_playabel"; did you mean second_playable?\n'


def test_shot_without_the_play_extra_says_what_to_install(tmp_path):
    write(tmp_path / "moderngl.py", "raise ModuleNotFoundError(name='moderngl')")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    result = rephrased("repl", input="shot a.png\nshow tick\n", **options)
    assert "play" in result.stderr
    assert result.stderr.count("\n") == 1
    assert "tick is 0" in result.stdout


def test_debug_opens_the_repl_before_the_failing_line(tmp_path):
    lines = "case n=5\nplace object gate Door 3 0\nwait {n}t\nexpect gate.status == Open\nwait 1s\n"
    write(tmp_path / "a.scenario", lines)
    typed = "show tick\nundo\nwait 9t\nexport b.scenario\n"
    result = rephrased("run", "a.scenario", "--debug", "--quiet", input=typed, cwd=tmp_path)
    assert "stopped before a.scenario:4: expect gate.status == Open" in result.stdout
    assert "tick is 5" in result.stdout
    assert "replays to the same hash" in result.stdout
    assert result.returncode == 1


@posix_only
def test_ctrl_c_on_a_pipe_keeps_the_world():
    with subprocess.Popen(COMMAND, text=True, **PIPES) as process:
        process.stdin.write("wait 1s\nshow tick\n")
        process.stdin.flush()
        assert "tick is 60" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        told, complaints = process.communicate("show tick\n")
    assert "tick is 60" in told
    assert "Traceback" not in complaints


@pytest.fixture
def terminal(tmp_path):
    pexpect, children = pytest.importorskip("pexpect"), []
    home = {"HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path / "state"), "TERM": "xterm"}

    def spawn(*arguments):
        environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | home
        child = pexpect.spawn(
            COMMAND[0],
            [COMMAND[1], *arguments],
            cwd=tmp_path,
            env=environment,
            encoding="utf-8",
            timeout=60,
            dimensions=(40, 120),
            # A test run in a shell's background would hand down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        children.append(child)
        await_prompt(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def await_prompt(child):
    """The status bar is drawn once the terminal has said where its cursor is."""
    child.expect_exact("\x1b[6n")
    told = child.before
    child.send("\x1b[1;1R")
    child.expect(r"tick \d+ \| pending \w+ \| orb [^|]+ \| candidate \w+")
    return told, child.after


def enter(child, keys):
    child.send(f"{keys}\r")
    return await_prompt(child)


@posix_only
def test_from_a_question_to_a_scenario_in_a_terminal(terminal, tmp_path):
    child = terminal("second_playable")
    assert enter(child, "use r_open")[1].endswith("pending Open | orb none | candidate r_open")
    assert "did you mean walk?" in enter(child, "wlak")[0]
    child.send("half a line\x03")
    await_prompt(child)
    enter(child, "\x1b[200~use r_door\rsettle\x1b[201~")
    child.send("why hall_g\t")
    child.expect_exact("ate\x1b")
    assert "hall_gate is 2.934 m beyond the orb's range" in enter(child, "")[0]
    assert "\x1b[0;36;1mD1" in enter(child, "map")[0]
    assert "same hash" in enter(child, "export gate.scenario")[0]
    child.sendeof()
    child.read()
    assert child.wait() == 0
    assert "expect court_gate.status == Open" in (tmp_path / "gate.scenario").read_text()

    later = terminal()
    later.send("\x1b[A")
    later.expect_exact("gate.scenario")


@posix_only
def test_ctrl_c_in_a_terminal_stops_a_long_command(terminal):
    child = terminal()
    # A condition on where the player stands keeps any tick of a walk from being skipped.
    enter(child, "place checkpoint c 0 9 when=player.y>1")
    child.send("\x1b[200~show tick\rmove 0.01 0 1000000s\x1b[201~\r")
    child.expect_exact("is 0")
    child.delaybeforesend = 0.5
    child.sendintr()
    told, bar = await_prompt(child)
    tick = bar.split()[1]
    assert f"stopped at tick {tick}" in told
    assert int(tick) < 60_000_000
