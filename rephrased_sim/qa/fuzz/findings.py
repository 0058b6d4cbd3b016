"""Writes a shrunk failure down as a scenario that stands on its own."""

import itertools
import os
import textwrap
from collections.abc import Iterable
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
    """Return the files and their texts, the scenario first. Nothing is ever written over."""
    stem = f"{finding.violation.invariant.replace(' ', '-')}-{run.seed}"
    try:
        for number in itertools.count(1):
            path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}"
            files = _files(path, content, run, finding)
            if not any(map(os.path.isdir, files)) and all(map(is_free_for, files, files.values())):
                break
        overwrite_files({path: text.encode() for path, text in files.items()})
    except BadInput as error:
        again = f"{finding.violation}; to find this again: {rerun(content, run)}"
        raise BadInput(*error.problems, again) from None
    return files


def rerun(content: Content, run: Run) -> str:
    """Return the command that plays this run alone."""
    words = ["rephrased", "fuzz", run.level or "--generated"]
    words += (word for folder in content.folders for word in ("--content", folder.as_posix()))
    return f"{shell_command(*words)} --seed {run.seed} --runs 1 --ticks {run.ticks}"


def _files(path: Path, content: Content, run: Run, finding: Finding) -> dict[Path, str]:
    setting, beside = finding.case.setting, {}
    comments = textwrap.wrap(str(finding.violation), _COMMENT_WIDTH)
    lines = [f"# {printable(comment)}" for comment in (*comments, f"From: {rerun(content, run)}")]
    lines += (_line("content", path_as_written(folder, path.parent)) for folder in content.folders)
    if isinstance(setting, Terrain):
        beside[path.with_suffix(".toml")] = setting.level_text()
        lines.append(_line("level", path.with_suffix(".toml").name))
    elif setting:
        is_name = content.vocabulary.levels.get(setting)
        lines.append(
            _line("level", setting if is_name else path_as_written(Path(setting), path.parent))
        )
    return {path: _text((*lines, *finding.case.lines)), **beside}


def _line(*words: str) -> str:
    return join_words(list(words))


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
