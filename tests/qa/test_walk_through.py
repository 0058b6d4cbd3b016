"""Follows the walk-throughs in docs/qa.md: writes their files, and checks what is printed."""

import math
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from rephrased_render.app.run import Plan, Run
from support import PROJECT, rephrased, write

from rephrased_sim import Input
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.project import content_folders
from rephrased_sim.repl.recording import RecordingSession
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.parser import parse_scenario

BLOCK = re.compile(
    r"(?:(?P<appends>end of)? ?`(?P<file>\S+)`:\n\n)?```(?P<kind>\w+)\n(?P<body>.*?)```",
    re.DOTALL,
)
GIT = ["git", "-c", "user.name=QA", "-c", "user.email=qa@example.com", "-c", "commit.gpgsign=false"]


def play_as_the_player_did(level, _, file):
    """Give the window's own recorder its input, with no window."""
    content = load_content(content_folders(()))
    run = Run(Plan(content, content.level(level), record=Path(file)), print)
    for step in range(300):
        run.step(Input(move=(math.cos(step / 9), math.sin(step / 9))))
    session = RecordingSession(NotingPlaythrough(content))
    for line in parse_scenario("use r_open\nuse r_door\nwalk 6 7\nmove 0 1 3s").lines:
        session.restore(session.snapshot()._replace(state=run.state))
        session.run(line, [])
        for input, ticks in session.held:
            for _ in range(ticks):
                run.step(input)
    run.close(is_clean=True)
    return ""


def output_of(command, answers=""):
    program, *arguments = shlex.split(command)
    if arguments[0] == "play":
        return play_as_the_player_did(*arguments[1:])
    if program == "rephrased":
        done = rephrased(*arguments, input=answers)
        return done.stdout or done.stderr
    # A pytest that takes itself for one of our xdist workers would print no summary, and a git
    # that runs in one of our hooks would work on our repository.
    foreign = ("PYTEST_", "GIT_")
    own = {key: value for key, value in os.environ.items() if not key.startswith(foreign)}
    start = (
        GIT if program == "git" else [sys.executable, "-m", program, "-p", "no:hypothesispytest"]
    )
    return subprocess.run(
        [*start, *arguments], capture_output=True, encoding="utf-8", timeout=120, env=own
    ).stdout


def squeezed(text):
    """A table's columns are as wide as the terminal and the content make them."""
    return "".join(" ".join(line.split()) + "\n" for line in text.replace("\\", "/").splitlines())


def section(title):
    page = (PROJECT / "docs/qa.md").read_text(encoding="utf-8")
    return page.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def assert_as_shown(shown, printed):
    """`...` stands for any lines, or within a line for any text."""
    parts = re.split(r"(?m)^\.\.\.\n", squeezed(shown))
    pattern = r"(?:.*\n)*".join(".*".join(map(re.escape, part.split("..."))) for part in parts)
    assert re.fullmatch(pattern, squeezed(printed)), printed


def follow(text):
    """Return the commands that were run."""
    commands = []
    for block in BLOCK.finditer(text):
        if block["kind"] == "console":
            command, _, shown = block["body"].removeprefix("$ ").partition("\n")
            answers = "".join(re.findall(r"\[q\]uit: (\w\n)", shown))
            assert_as_shown(shown, output_of(command, answers))
            commands.append(command)
        else:
            file = Path(block["file"])
            before = file.read_text(encoding="utf-8") if block["appends"] else ""
            write(file, before + block["body"])
    return commands


def test_an_empty_repository_gains_a_golden_and_then_a_test_of_a_players_bug(here):
    assert len(follow(section("Your first golden"))) == 4
    assert len(follow(section("From a player's bug to a test"))) == 5

    if not shutil.which("git"):
        pytest.skip("the rest needs git")
    output_of("git init -q")
    output_of("git add content rephrased.toml scenarios golden")
    output_of("git commit -q -m Fix")
    output_of("git clone -q . ../clone")
    assert len(Path("bug.scenario").read_text(encoding="utf-8").splitlines()) > 300
    os.chdir("../clone")
    assert "2 passed" in output_of("pytest -q")
    write(Path("content/tuning.toml"), "[tuning]\ncommand_range = 3.5")
    assert "2 failed" in output_of("pytest -q")
