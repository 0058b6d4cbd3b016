"""Where goldens live: `scenarios/a/b.scenario` has the golden `golden/a/b.trace`."""

import os
from collections.abc import Iterable
from pathlib import Path

from rephrased_sim.basics.files import read_text
from rephrased_sim.basics.outputs import overwrite_files, reporting_write_errors
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.script.parser import SUFFIX

SCENARIOS = "scenarios"
GOLDEN = "golden"
TRACE_SUFFIX = ".trace"


def scenarios_folder(scenario: Path) -> Path | None:
    """Return the nearest folder of that name, looking no higher than the repository's top."""
    for folder in _absolute(scenario).parents:
        if folder.name == SCENARIOS:
            return folder
        if (folder / ".git").exists():
            break
    return None


def project_of(scenario: Path) -> Path:
    """Return the folder whose `golden/` holds this scenario's golden."""
    return (scenarios_folder(scenario) or _absolute(scenario)).parent


def golden_path(scenario: Path) -> Path:
    """One that is not a plain `scenarios/**/*.scenario` keeps its suffix, to stay apart."""
    scenario, folder = _absolute(scenario), scenarios_folder(scenario)
    relative = scenario.relative_to(folder or scenario.parent)
    name = relative.stem if folder and relative.suffix == SUFFIX else relative.name
    return (folder or scenario).parent / GOLDEN / relative.with_name(f"{name}{TRACE_SUFFIX}")


def require_own_golden(scenario: Path) -> Path:
    golden = golden_path(scenario)
    for owner in _owners(project_of(scenario), golden):
        if not owner.samefile(scenario):
            message = f"it would share its golden with {shown(owner)}; rename one of them"
            raise BadInput(Problem(message, str(shown(scenario))))
    return golden


def orphans(project: Path) -> list[Path]:
    """Return the goldens in a folder's `golden/` whose scenario is gone."""
    goldens = sorted((project / GOLDEN).rglob(f"[!.]*{TRACE_SUFFIX}"))
    return [golden for golden in goldens if not _owners(project, golden)]


def is_covered(project: Path, paths: Iterable[Path]) -> bool:
    """Return whether these paths take in all of a project's scenarios."""
    return any((project / SCENARIOS).resolve().is_relative_to(it.resolve()) for it in paths)


def _owners(project: Path, golden: Path) -> list[Path]:
    name = golden.relative_to(project / GOLDEN).with_suffix("")
    candidates = [project / SCENARIOS / f"{name}{SUFFIX}"]
    if name.suffix.lower() == SUFFIX:
        candidates += [project / SCENARIOS / name, project / name]
    return [it for it in candidates if it.is_file() and golden_path(it) == golden]


def shown(path: Path) -> Path:
    """Return the path as short as the current folder allows."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def read_golden(path: Path) -> str | None:
    return read_text(shown(path)) if path.exists() else None


def write_golden(path: Path, text: str | None) -> None:
    """None deletes it. A golden needs no seal: it changes only when a person accepts the change."""
    if text is None:
        with reporting_write_errors(shown(path)):
            path.unlink(missing_ok=True)
    else:
        overwrite_files({shown(path): text.encode()})


def _absolute(path: Path) -> Path:
    """Links are not followed: a linked scenario has its golden beside the link."""
    return Path(os.path.normpath(path.absolute()))
