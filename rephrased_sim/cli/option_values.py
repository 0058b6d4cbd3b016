"""Reads the values of --size and --case. The game needs these, and none of the tools for QA."""

import re
from pathlib import Path

from rephrased_render.world.options import LONGEST_SIDE

from rephrased_sim.basics.problems import BadInput, Problem, quoted
from rephrased_sim.script.parser import Case, read_scenario


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})[xX\N{MULTIPLICATION SIGN}](\d{1,9})", text)
    if not match or not all(1 <= int(side) <= LONGEST_SIDE for side in match.groups()):
        raise BadInput(
            f"--size is WxH, such as 1280x720, with sides from 1 to {LONGEST_SIDE}; "
            f"found {quoted(text)}"
        )
    return int(match[1]), int(match[2])


def read_case(path: Path, number: int) -> Case:
    cases = read_scenario(path).cases
    if not 1 <= number <= len(cases):
        raise BadInput(Problem(f"has no case {number}; the last is {len(cases)}", str(path)))
    return cases[number - 1]
