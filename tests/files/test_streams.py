"""Commands whose streams are closed, lead nowhere, or do not exist."""

import errno
import os
import subprocess
import sys

import pytest
from support import PROJECT

from rephrased_sim.basics.whole_files import write_whole
from rephrased_sim.cli.main import main
from rephrased_sim.repl.screen import Screen

SCENARIO = str(PROJECT / "scenarios" / "second_playable.scenario")
COMMAND = [sys.executable, "-m", "rephrased_sim"]
PIPE_CLOSED = 141


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    "arguments", [["--help"], ["repl"], ["words"], ["run", SCENARIO], ["coverage", SCENARIO]]
)
def test_a_reader_that_has_gone_ends_a_command_quietly(closed_pipe, arguments):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    streams = {"input": b"help\n", "stdout": closed_pipe, "stderr": subprocess.PIPE}
    result = subprocess.run([*COMMAND, *arguments], env=environment, **streams)
    assert (result.returncode, result.stderr) == (PIPE_CLOSED, b"")


def test_so_does_a_reader_of_errors_that_has_gone(closed_pipe):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": closed_pipe}
    assert subprocess.run([*COMMAND, "wlak"], **streams).returncode == PIPE_CLOSED


def test_the_repl_knows_a_closed_pipe_as_windows_tells_it(monkeypatch, tmp_path, capsys):
    def draw(*_):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    (tmp_path / "typed").write_text("show tick\n")
    monkeypatch.setattr(Screen, "draw", draw)
    with (tmp_path / "typed").open() as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        assert main(["repl"]) == PIPE_CLOSED
    assert capsys.readouterr().err == ""


def test_the_repl_ends_at_once_with_its_streams_on_the_null_device():
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    result = subprocess.run([*COMMAND, "repl"], timeout=60, **streams)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_repl_ends_at_once_with_no_console(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert main(["repl"]) == 0


@pytest.fixture
def macos(monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    return lambda control: monkeypatch.setattr(fcntl, "fcntl", control)


def test_on_macos_the_drive_is_flushed_before_a_file_is_replaced_and_after(macos, tmp_path):
    path, asked = tmp_path / "save", []
    macos(lambda _, request: asked.append((request, path.exists())))
    write_whole({path: b"new"})
    assert asked == [(51, False), (51, True)]


def test_on_macos_a_drive_that_cannot_be_asked_is_written_and_one_that_fails_is_not(
    macos, tmp_path
):
    def refuse(*_):
        raise OSError(cause, os.strerror(cause))

    path, cause = tmp_path / "save", errno.ENOTSUP
    macos(refuse)
    write_whole({path: b"old"})
    cause = errno.EIO
    with pytest.raises(OSError, match="Input/output"):
        write_whole({path: b"new"})
    assert path.read_bytes() == b"old"
