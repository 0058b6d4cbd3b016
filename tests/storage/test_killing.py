import os
import re
import subprocess
import sys
from pathlib import Path

# Without fork, each game that is killed must first start Python and load the content.
KILLS = 200 if hasattr(os, "fork") else 20


def kill(folder, *options):
    command = [sys.executable, Path(__file__).with_name("killing.py"), folder, str(KILLS), *options]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900)


def test_a_game_killed_at_many_moments_always_leaves_a_whole_save_with_its_clips(folder):
    result = kill(folder)
    assert (result.returncode, result.stderr) == (0, "")
    kills, torn, loaded_new = map(int, re.findall(r"\d+", result.stdout))
    assert kills == KILLS
    assert torn >= KILLS // 10
    assert loaded_new < kills
    # Few kills fall between a save's last step and the next save, so only many are sure to.
    assert loaded_new > 0 or kills < 200


def test_the_same_kills_catch_a_save_that_is_written_in_place(folder):
    result = kill(folder, "careless")
    assert re.search(r"AssertionError: .*damaged", result.stderr)
