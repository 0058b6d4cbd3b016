"""Follows the walk-through in docs/qa.md: writes its files, and checks what its commands print."""

import os
import re
import subprocess
import sys
from pathlib import Path

from support import PROJECT, rephrased, write

BLOCK = re.compile(r"(?:`(?P<file>\S+)`:\n\n)?```(?P<kind>\w+)\n(?P<body>.*?)```", re.DOTALL)


def output_of(command, answers):
    program, *arguments = command.split()
    if program == "rephrased":
        return rephrased(*arguments, input=answers).stdout
    command = [sys.executable, "-m", program, *arguments, "-p", "no:hypothesispytest"]
    # A pytest that takes itself for one of our xdist workers would print no summary.
    own = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=120, env=own
    ).stdout


def squeezed(text):
    """A table's columns are as wide as the terminal and the content make them."""
    return "".join(" ".join(line.split()) + "\n" for line in text.replace("\\", "/").splitlines())


def test_the_walk_through_goes_as_it_says(here):
    page = (PROJECT / "docs/qa.md").read_text(encoding="utf-8")
    commands = []
    for block in BLOCK.finditer(page):
        if block["kind"] != "console":
            write(Path(block["file"]), block["body"])
            continue
        command, _, shown = block["body"].removeprefix("$ ").partition("\n")
        answers = "".join(re.findall(r"\[q\]uit: (\w\n)", shown))
        printed = squeezed(output_of(command, answers))
        pattern = r"(?:.*\n)*".join(map(re.escape, squeezed(shown).split("...\n")))
        assert re.fullmatch(pattern, printed), f"{command} printed:\n{printed}"
        commands.append(command)
    assert len(commands) == 5
