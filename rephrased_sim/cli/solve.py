"""`rephrased solve`: prints a scenario that solves a level, and those that lead into dead ends."""

import argparse
import glob
import sys
from collections.abc import Iterable
from pathlib import Path

from rephrased_sim.basics.files import path_as_written, written_path
from rephrased_sim.basics.outputs import require_writable_folder, text_seal
from rephrased_sim.basics.problems import BadInput, Failure, Problem, fold
from rephrased_sim.basics.progress import status_line
from rephrased_sim.cli.path_arguments import one_level
from rephrased_sim.content.library import is_level_path
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.state import State
from rephrased_sim.script.tokens import join_words
from rephrased_sim.solver import scenarios
from rephrased_sim.solver.graphviz import dot_lines
from rephrased_sim.solver.needs import needs
from rephrased_sim.solver.solving import DEFAULT_LIMIT, Solver, starting_state

_SCENARIO_SEAL = text_seal("rephrased solve --scenarios")
_GRAPH_SEAL = text_seal("rephrased solve --graph", "// {}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "level", type=one_level, metavar="LEVEL", help="a level's name, or its file"
    )
    parser.add_argument(
        "--softlocks",
        action="store_true",
        help="explore every state; fail on a wrong par, or a dead end that Reset does not undo",
    )
    parser.add_argument(
        "--needs",
        action="store_true",
        help="also solve it without each thing in turn; fail on one that no solution needs",
    )
    parser.add_argument(
        "--known",
        action="append",
        default=[],
        metavar="WORDS",
        help="start with these words learned, such as Open,Door or all",
    )
    parser.add_argument(
        "--limit",
        type=int,
        default=DEFAULT_LIMIT,
        metavar="N",
        help="give up after this many states (default %(default)s)",
    )
    parser.add_argument("--graph", type=Path, metavar="FILE", help="write the states for Graphviz")
    parser.add_argument(
        "--scenarios", type=Path, metavar="DIR", help="also write each scenario to a file there"
    )


def main(arguments: argparse.Namespace) -> int:
    if arguments.limit < 1:
        raise BadInput(f"--limit is at least 1, found {arguments.limit}")
    known = _known_words(arguments)
    state = starting_state(arguments.level, arguments.content, known)
    name = state.scene.stage.level.name
    _require_replaceable(arguments, name)
    with status_line() as watch:
        solver = Solver(state, arguments.limit, watch)
        findings = solver.run(arguments.softlocks)

    files = scenarios.files(findings, name, _opening(arguments, name, known, None))
    sys.stdout.writelines(
        f"{line}\n" for line in scenarios.report(findings, files, arguments.softlocks)
    )
    if folder := arguments.scenarios:
        opening = _opening(arguments, name, known, folder)
        found = scenarios.files(findings, name, opening)
        _SCENARIO_SEAL.write({folder / f"{stem}.scenario": _encoded(found[stem]) for stem in found})
    if arguments.graph and solver.search:
        _GRAPH_SEAL.write({arguments.graph: _encoded(dot_lines(solver.search, solver.live))})

    faults = [Problem(fault, arguments.level) for fault in findings.faults]
    if not (arguments.softlocks or findings.solution is None or findings.gave_up):
        faults = []
    if arguments.needs and findings.fewest is not None:
        faults += _unneeded(state, findings.fewest, arguments)
    if faults:
        raise Failure(*faults)
    return 0


def _unneeded(state: State, fewest: int, arguments: argparse.Namespace) -> list[Problem]:
    """Print what is found for each thing, as comments of the scenario."""
    with status_line() as watch:
        found = list(needs(state, fewest, arguments.limit, watch))
    sys.stdout.writelines(("\n", *(f"# {need}.\n" for need in found)))
    doubtful = (need for need in found if need.verdict in ("spare", "undecided"))
    return [Problem(str(need), arguments.level) for need in doubtful]


def _known_words(arguments: argparse.Namespace) -> list[str]:
    given = [word for text in arguments.known for word in text.replace(",", " ").split()]
    if not given:
        return []
    content = load_content(arguments.content)
    if any(fold(word) == "all" for word in given):
        return sorted(content.words)
    return sorted({content.vocabulary.words.find(word) for word in given})


def _opening(
    arguments: argparse.Namespace, name: str, known: list[str], folder: Path | None
) -> list[str]:
    """Printed text may be saved anywhere, so with no folder its paths are written in full."""

    def written(path: Path) -> str:
        return path_as_written(path, folder) if folder else path.resolve().as_posix()

    commands = [["content", written(path)] for path in arguments.content]
    is_path = is_level_path(arguments.level)
    commands.append(["level", written(written_path(arguments.level, Path())) if is_path else name])
    if known:
        commands.append(["learn", *known])
    return [join_words(words) for words in commands]


def _require_replaceable(arguments: argparse.Namespace, name: str) -> None:
    """Refuse before the search. How many dead ends it will write is not known yet."""
    if arguments.graph:
        _GRAPH_SEAL.require_replaceable(arguments.graph)
    if folder := arguments.scenarios:
        require_writable_folder(folder)
        _SCENARIO_SEAL.require_replaceable(folder / f"{name}.scenario")
        if arguments.softlocks:
            for path in sorted(folder.glob(f"{glob.escape(name)}-dead-end-*.scenario")):
                if path.stem.removeprefix(f"{name}-dead-end-").isdigit():
                    _SCENARIO_SEAL.require_replaceable(path)


def _encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
