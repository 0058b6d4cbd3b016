"""`rephrased fuzz`: has bots play levels, and shrinks each failure to a short scenario."""

import argparse
import sys
from pathlib import Path

from rephrased_sim.basics.outputs import require_writable_folder
from rephrased_sim.basics.problems import BadInput, Failure, printable
from rephrased_sim.basics.progress import tracked
from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.cli.options import add_executor_options
from rephrased_sim.cli.path_arguments import Flattened, typed_levels
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.qa.executors import Executor, open_executor
from rephrased_sim.qa.fuzz.duel.bouts import play_bout
from rephrased_sim.qa.fuzz.duel.findings import write_evidence
from rephrased_sim.qa.fuzz.duel.summary import DuelSummary
from rephrased_sim.qa.fuzz.findings import write_finding
from rephrased_sim.qa.fuzz.runs import Run, plan_run, play_run
from rephrased_sim.qa.fuzz.shrinking import shrink
from rephrased_sim.qa.fuzz.summary import Summary
from rephrased_sim.qa.fuzz.trial import replay
from rephrased_sim.script.finding import refuse_mistaken_name
from rephrased_sim.script.parser import read_scenario

_TICKS = 10_000
_BOUNDS = {"seed": (0, 10**18), "runs": (1, 10**9), "ticks": (1, 10**7)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "levels",
        nargs="*",
        type=typed_levels,
        action=Flattened,
        default=[],
        metavar="LEVEL",
        help="what to play (default: all, and generated ones)",
    )
    add("--generated", action="store_true", help="play generated levels, plus any that you name")
    add("--duel", action="store_true", help="have bots try to beat the solver in generated rooms")
    add("--seed", type=int, default=0, metavar="N", help="the first run's seed (default: 0)")
    add("--runs", type=int, default=100, metavar="N", help="how many runs (default: 100)")
    add("--ticks", type=int, metavar="N", help=f"how many ticks in each run (default: {_TICKS})")
    add("--stats", action="store_true", help="count what the bots exercised")
    add(
        "--out",
        type=Path,
        default=Path("fuzz-failures"),
        metavar="DIR",
        help="where failures are written (default: fuzz-failures)",
    )
    add(
        "--replay",
        nargs="+",
        type=typed_paths,
        action=Flattened,
        metavar="FILE",
        help="check the invariants on these scenarios, with no bots",
    )
    add_executor_options(parser)


def main(arguments: argparse.Namespace) -> int:
    if arguments.duel:
        _refuse_beside_duel(arguments)
    if arguments.replay:
        if arguments.levels or arguments.generated:
            raise BadInput("--replay takes no level: a scenario names its own")
        return _replay(load_content(arguments.content), arguments.replay)
    for option, (lowest, highest) in _BOUNDS.items():
        if (given := getattr(arguments, option)) is not None and not lowest <= given <= highest:
            raise BadInput(f"--{option}: expected {lowest} to {highest:,}, found {given}")
    require_writable_folder(arguments.out)

    seeds = range(arguments.seed, arguments.seed + arguments.runs)
    with open_executor(
        arguments.content, arguments.jobs, arguments.cluster, useful_jobs=arguments.runs
    ) as executor:
        if arguments.duel:
            return _duel(executor, seeds, arguments.out)
        return _fuzz(executor, seeds, arguments)


def _refuse_beside_duel(arguments: argparse.Namespace) -> None:
    if arguments.levels:
        raise BadInput("--duel takes no level: it generates its own rooms")
    for option in ("generated", "ticks", "stats", "replay"):
        if (given := getattr(arguments, option)) is not None and given is not False:
            raise BadInput(f"--{option} does not go with --duel")


def _fuzz(executor: Executor, seeds: range, arguments: argparse.Namespace) -> int:
    content, summary = executor.content, Summary()
    levels = _levels(content, arguments.levels, arguments.generated)
    runs = (plan_run(seed, levels, arguments.ticks or _TICKS) for seed in seeds)
    try:
        for result in tracked(executor.map(play_run, runs, _read_level), len(seeds), "Fuzzing"):
            if result.finding and result.finding.violation.kind not in summary.failed_seeds:
                finding = shrink(content, result.finding)
                files = write_finding(arguments.out, content, result.run, finding)
                _report(files, str(finding.violation))
            summary.add(result)
    finally:
        # A long round that is interrupted still says how far it got.
        if summary.runs:
            print(*(summary.statistics() if arguments.stats else ()), *summary.lines(), sep="\n")
    return Failure.exit_status if summary.failed_seeds else 0


def _duel(executor: Executor, seeds: range, out: Path) -> int:
    summary = DuelSummary()
    try:
        for bout in tracked(executor.map(play_bout, seeds), len(seeds), "Duelling"):
            if bout.evidence:
                files = write_evidence(out, executor.content, bout.seed, bout.evidence)
                is_first = bout.evidence.upset.kind not in summary.failed_seeds
                _report(files, bout.evidence.upset.message, in_full=is_first)
            summary.add(bout)
    finally:
        if summary.verdicts.total():
            print(*summary.lines(), sep="\n")
    return Failure.exit_status if summary.failed_seeds else 0


def _levels(content: Content, named: list[str], with_generated: bool) -> list[str | None]:
    """Return the levels that runs take in turn. None stands for a generated one."""
    levels = named or ([] if with_generated else sorted(content.level_files))
    for level in levels:
        build_stage(content, content.level(level))
    if named and not with_generated:
        return list(levels)
    return [turn for level in levels for turn in (None, level)] or [None]


def _read_level(content: Content, run: Run) -> None:
    if run.level:
        content.level(run.level)


def _report(files: dict[Path, str], message: str, in_full: bool = True) -> None:
    scenario, text = next(iter(files.items()))
    last_line = text.count("\n")
    print(printable(f"{scenario}:{last_line}: {message}"), file=sys.stderr)
    for path, text in files.items() if in_full else ():
        print(printable(f"==> {path} <==\n{text}", "\n"), flush=True)


def _replay(content: Content, paths: list[Path]) -> int:
    status = 0
    for path in paths:
        refuse_mistaken_name(path, content.folders)
    for scenario in [read_scenario(path) for path in paths]:
        try:
            replay(content, scenario)
        except Failure as failure:
            print(failure, file=sys.stderr)
            status = failure.exit_status
        else:
            print(f"{printable(scenario.file)}: every invariant held")
    return status
