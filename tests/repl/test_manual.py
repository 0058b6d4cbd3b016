"""The walk-through in the manual gives what it shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

from support import PROJECT

from rephrased_sim.repl.commands import TOOLS

PAGE = (PROJECT / "docs" / "repl.md").read_text("utf-8")


def test_the_walk_through(repl):
    transcript = "".join(re.findall(r"```repl\n(.*?)```", PAGE, re.DOTALL))
    turns = re.findall(r"^> (.*)\n((?:[^>].*\n)*)", transcript, re.MULTILINE)
    assert len(turns) > 15
    for line, shown in turns:
        told = repl(line).replace(f"scenarios{os.sep}", "scenarios/")
        assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), told, re.DOTALL), told
    (exported,) = re.findall(r"```scenario\n(.*?)```", PAGE, re.DOTALL)
    assert Path("scenarios/repair.scenario").read_text("utf-8") == exported

    (command,) = re.findall(r"`(pytest .*?)`", PAGE)
    subprocess.run([sys.executable, "-m", *command.split()], check=True, capture_output=True)
    assert "gate answers Repair" in Path("golden/repair.trace").read_text("utf-8")


def test_every_command_of_the_repl_is_in_the_manual():
    usages = [command.usage for command in TOOLS.commands if command.usage != "help TOPIC"]
    assert [usage for usage in usages if f"`{usage}`" not in PAGE] == []
