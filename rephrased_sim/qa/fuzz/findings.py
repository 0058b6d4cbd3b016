"""Writes a shrunk failure down as a scenario that stands on its own."""

import itertools
import os
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path

from rephrased_sim.basics.files import path_as_written
from rephrased_sim.basics.outputs import is_free_for, overwrite_files
from rephrased_sim.basics.problems import BadInput, printable
from rephrased_sim.basics.wording import shell_command
from rephrased_sim.content.library import Content
from rephrased_sim.qa.fuzz.generation.terrain import Terrain
from rephrased_sim.qa.fuzz.runs import Finding, Run
from rephrased_sim.script.parser import SUFFIX
from rephrased_sim.script.tokens import join_words

_COMMENT_WIDTH = 98


def write_finding(folder: Path, content: Content, run: Run, finding: Finding) -> dict[Path, str]:
    """Return the files and their texts, the scenario first."""
    words = "rephrased", "fuzz", run.level or "--generated", *content_options(content.folders)
    rerun = f"{shell_command(*words)} --seed {run.seed} --runs 1 --ticks {run.ticks}"
    setting, message = finding.case.setting, str(finding.violation)

    def files(scenario: Path) -> dict[Path, str]:
        lines, beside = opening(scenario, message, [f"From: {rerun}"], content.folders), {}
        if isinstance(setting, Terrain):
            beside[scenario.with_suffix(".toml")] = setting.level_text()
            lines.append(join_words(["level", scenario.with_suffix(".toml").name]))
        elif setting:
            is_name = content.vocabulary.levels.get(setting)
            level = setting if is_name else path_as_written(Path(setting), scenario.parent)
            lines.append(join_words(["level", level]))
        return {scenario: text_of((*lines, *finding.case.lines)), **beside}

    return write_anew(folder / f"{finding.violation.invariant} {run.seed}", files, message, rerun)


def write_anew(
    title: Path, files_for: Callable[[Path], dict[Path, str]], message: str, rerun: str
) -> dict[Path, str]:
    """Write a scenario and what goes with it, under the first name that writes over nothing."""
    stem = title.name.replace(" ", "-")
    try:
        for number in itertools.count(1):
            files = files_for(
                title.with_name(f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}")
            )
            if not any(map(os.path.isdir, files)) and all(map(is_free_for, files, files.values())):
                break
        for _, paths in itertools.groupby(files, key=lambda path: path.parent):
            overwrite_files({path: files[path].encode() for path in paths})
    except BadInput as error:
        raise BadInput(*error.problems, f"{message}; to find this again: {rerun}") from None
    return files


def opening(
    scenario: Path, message: str, notes: Iterable[str], folders: Iterable[Path]
) -> list[str]:
    """Return a scenario's comments and its `content` lines. A note stays on one line."""
    comments = (*textwrap.wrap(message, _COMMENT_WIDTH), *notes)
    return [
        *(f"# {printable(comment)}" for comment in comments),
        *(join_words(["content", path_as_written(folder, scenario.parent)]) for folder in folders),
    ]


def content_options(folders: Iterable[Path]) -> list[str]:
    return [word for folder in folders for word in ("--content", folder.as_posix())]


def text_of(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
