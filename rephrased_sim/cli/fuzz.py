"""`rephrased fuzz`: has bots play levels, and shrinks each failure to a short scenario."""

import argparse
import sys
from pathlib import Path

from rephrased_sim.basics.outputs import require_writable_folder
from rephrased_sim.basics.problems import BadInput, Failure, printable
from rephrased_sim.basics.progress import tracked
from rephrased_sim.cli.options import add_executor_options
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.qa.executors import open_executor
from rephrased_sim.qa.fuzz.findings import write_finding
from rephrased_sim.qa.fuzz.runs import Finding, Run, plan_run, play_run
from rephrased_sim.qa.fuzz.shrinking import shrink
from rephrased_sim.qa.fuzz.summary import Summary
from rephrased_sim.qa.fuzz.trial import replay
from rephrased_sim.script.parser import read_scenario

_BOUNDS = {"seed": (0, 10**18), "runs": (1, 10**9), "ticks": (1, 10**7)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("levels", nargs="*", metavar="LEVEL", help="by default every level, and generated ones")
    add("--generated", action="store_true", help="play generated levels, and only LEVELs besides")
    add("--seed", type=int, default=0, metavar="N", help="the first run's seed (default: 0)")
    add("--runs", type=int, default=100, metavar="N", help="how many runs (default: 100)")
    add("--ticks", type=int, default=10_000, metavar="N", help="in each run (default: 10000)")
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
        type=Path,
        metavar="FILE",
        help="check the invariants on these scenarios, with no bots",
    )
    add_executor_options(parser)


def main(arguments: argparse.Namespace) -> int:
    if arguments.replay:
        if arguments.levels or arguments.generated:
            raise BadInput("--replay takes no level: a scenario names its own")
        return _replay(load_content(arguments.content), arguments.replay)
    for option, (lowest, highest) in _BOUNDS.items():
        if not lowest <= (given := getattr(arguments, option)) <= highest:
            raise BadInput(f"--{option}: expected {lowest} to {highest:,}, found {given}")
    require_writable_folder(arguments.out)

    summary, seeds = Summary(), range(arguments.seed, arguments.seed + arguments.runs)
    with open_executor(
        arguments.content, arguments.jobs, arguments.cluster, useful_jobs=arguments.runs
    ) as executor:
        content = executor.content
        levels = _levels(content, arguments.levels, arguments.generated)
        runs = (plan_run(seed, levels, arguments.ticks) for seed in seeds)
        try:
            for result in tracked(executor.map(play_run, runs, _read_level), len(seeds), "Fuzzing"):
                if result.finding and result.finding.violation.kind not in summary.failed_seeds:
                    _report(arguments.out, content, result.run, shrink(content, result.finding))
                summary.add(result)
        finally:
            # A long round that is interrupted still says how far it got.
            if summary.runs:
                statistics = summary.statistics() if arguments.stats else []
                print(*statistics, *summary.lines(), sep="\n")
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


def _report(folder: Path, content: Content, run: Run, finding: Finding) -> None:
    files = write_finding(folder, content, run, finding)
    scenario, text = next(iter(files.items()))
    last_line = text.count("\n")
    print(printable(f"{scenario}:{last_line}: {finding.violation}"), file=sys.stderr)
    for path, text in files.items():
        print(printable(f"==> {path} <==\n{text}", "\n"), flush=True)


def _replay(content: Content, paths: list[Path]) -> int:
    status = 0
    for scenario in [read_scenario(path) for path in paths]:
        try:
            replay(content, scenario)
        except Failure as failure:
            print(failure, file=sys.stderr)
            status = failure.exit_status
        else:
            print(f"{printable(scenario.file)}: every invariant held")
    return status
