"""`rephrased coverage --mutate`: lists the changes to the content that no scenario notices."""

import argparse
import collections
import sys
from collections.abc import Sequence
from pathlib import Path

import attrs

from rephrased_sim.basics.files import short_path
from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.basics.progress import status_line
from rephrased_sim.basics.wording import counted
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import is_shipped
from rephrased_sim.content.schema.sources import Source
from rephrased_sim.qa.executors import open_executor
from rephrased_sim.qa.mutation.baseline import take_baselines
from rephrased_sim.qa.mutation.mutants import Subject, changeable
from rephrased_sim.qa.mutation.scoring import Result, Score, try_all
from rephrased_sim.qa.running.finding import scenario_files
from rephrased_sim.script.runner import joined

_HEADINGS = {
    "missed": "No scenario or golden notices these changes:",
    "hangs": "These make a scenario hang, which counts as noticed:",
    "crashes": "These make a scenario crash, which counts as noticed:",
}


def main(arguments: argparse.Namespace) -> int:
    files = scenario_files(arguments.paths, arguments.content)
    with open_executor(arguments.content, arguments.jobs, arguments.cluster) as executor:
        values = _values(executor.content, arguments)
        baselines, errors = take_baselines(executor, files)
        if not baselines:
            raise joined(errors)
        results, missed = list[Result](), 0
        with status_line() as show:
            for result in try_all(executor, values, baselines):
                results.append(result)
                missed += result.fate == "missed"
                show(f"Tried {len(results):,} of {len(values):,} changes; {missed:,} missed")
    _print_changes(results)
    _print_scores(results)
    if without := len({baseline.file for baseline in baselines if not baseline.trace}):
        print(f"With no golden, so that only their checks count: {counted(without, 'scenario')}.")
    sys.stdout.flush()
    if (score := Score.of(results)).is_under(arguments.fail_under):
        message = f"{score.percent:g}% of the changes are noticed, under {arguments.fail_under:g}%"
        errors.append(Failure(message))
    if errors:
        raise joined(errors)
    return 0


def _values(content: Content, arguments: argparse.Namespace) -> list[tuple[Subject, Source]]:
    """A team is told only of what it wrote, unless it asks for more."""
    named = [content.vocabulary.levels.find(name) for name in arguments.level]
    levels = list(content.level_files) if arguments.all_levels else named
    with_shipped = named or arguments.shipped or not content.folders
    values = [
        value for value in changeable(content, levels) if with_shipped or not is_shipped(value[1])
    ]
    if not (values or with_shipped):
        what = "levels" if levels else "words, devices or tuning"
        raise BadInput(f"your content has no {what} to change; see --shipped and --level")
    return values


def _print_changes(results: Sequence[Result]) -> None:
    for fate, heading in _HEADINGS.items():
        problems = [
            result.source.problem(result.change) for result in results if result.fate == fate
        ]
        if problems:
            print(heading)
            for problem in sorted(problems, key=lambda found: (found.file or "", found.line or 0)):
                print(attrs.evolve(problem, file=str(short_path(Path(problem.file or "")))))
            print()


def _print_scores(results: Sequence[Result]) -> None:
    groups: dict[str, list[Result]] = {}
    for result in results:
        section, name = result.subject
        groups.setdefault(name if section == "levels" else section.title(), []).append(result)
    rows = [(title, Score.of(some)) for title, some in (*groups.items(), ("Total", results))]
    width = max(len(title) for title, _ in rows)
    for title, score in rows:
        if score.tried or title == "Total":
            noticed = f"{score.noticed:,}/{score.tried:,}"
            print(f"{title:<{width}}  {noticed:>11}  {score.percent:>5g}% noticed")
    fates = collections.Counter(result.fate for result in results)
    inert, unloadable = counted(fates["inert"], "change"), fates["unloadable"]
    print(f"\nLeft out: {inert} that cannot alter play, and {unloadable:,} that would not load.")
