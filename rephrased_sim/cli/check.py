"""`rephrased check`: prints every problem with its file and line, and counts them."""

import argparse
import sys
from collections import Counter

from rephrased_sim.basics.problems import BadInput, Failure, Severity
from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.basics.wording import counted
from rephrased_sim.check.checking import check
from rephrased_sim.cli.path_arguments import Flattened
from rephrased_sim.content.project import find_project_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=typed_paths,
        action=Flattened,
        default=[],
        metavar="PATH",
        help="a content folder, a level, a scenario, or a folder of them",
    )
    parser.add_argument(
        "--camera", action="store_true", help="also find the things that the camera cannot see"
    )


def main(arguments: argparse.Namespace) -> int:
    has_project = find_project_file() is not None
    problems, checked = check(
        arguments.paths, arguments.content, has_project=has_project, with_camera=arguments.camera
    )
    for problem in problems:
        print(problem, file=sys.stderr)
    counts = Counter(problem.severity for problem in problems)
    found = ", ".join(counted(counts[kind], kind.value) for kind in Severity if counts[kind])
    scope = ", ".join(counted(count, what) for what, count in checked.items() if count)
    print(f"Found {found or 'no problems'}{f' in {scope}' if scope else ''}.")
    if counts[Severity.ERROR]:
        return BadInput.exit_status
    return Failure.exit_status if counts[Severity.FAULT] else 0
