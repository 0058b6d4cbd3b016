"""Where goldens live: `scenarios/a/b.scenario` has the golden `golden/a/b.trace`.

Links are not followed for this: a linked scenario has its golden beside the link.
"""

from collections.abc import Iterable
from pathlib import Path

from rephrased_sim.basics.files import read_text, short_path, whole_path
from rephrased_sim.basics.finding import find_files, normal_path
from rephrased_sim.basics.outputs import overwrite_files, reporting_write_errors
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.script.finding import SCENARIOS_FOLDER, find_scenarios
from rephrased_sim.script.parser import SUFFIX

GOLDEN = "golden"
TRACE_SUFFIX = ".trace"


def scenarios_folder(scenario: Path) -> Path | None:
    """Return the nearest folder of that name, looking no higher than the repository's top."""
    for folder in normal_path(scenario).parents:
        if folder.name == SCENARIOS_FOLDER:
            return folder
        if (folder / ".git").exists():
            break
    return None


def project_of(scenario: Path) -> Path:
    """Return the folder whose `golden/` holds this scenario's golden."""
    return (scenarios_folder(scenario) or normal_path(scenario)).parent


def golden_path(scenario: Path) -> Path:
    """One that is not a plain `scenarios/**/*.scenario` keeps its suffix, to stay apart."""
    scenario, folder = normal_path(scenario), scenarios_folder(scenario)
    relative = scenario.relative_to(folder or scenario.parent)
    name = relative.stem if folder and relative.suffix == SUFFIX else relative.name
    return (folder or scenario).parent / GOLDEN / relative.with_name(f"{name}{TRACE_SUFFIX}")


def require_own_golden(scenario: Path) -> Path:
    golden = golden_path(scenario)
    for owner in _owners(project_of(scenario), golden):
        if not owner.samefile(scenario):
            message = f"it would share its golden with {short_path(owner)}; rename one of them"
            raise BadInput(Problem(message, str(short_path(scenario))))
    return golden


def orphans(project: Path) -> list[Path]:
    """Return the goldens in a folder's `golden/` that no run of its scenarios compares."""
    found = set(find_scenarios(project / SCENARIOS_FOLDER, skip_unreadable=True))
    places = set(map(whole_path, found))

    def is_run(scenario: Path) -> bool:
        """Of several paths to one scenario, only one is run."""
        return scenario in found or whole_path(scenario) not in places

    goldens = find_files(project / GOLDEN, TRACE_SUFFIX, skip_unreadable=True)
    return [golden for golden in goldens if not any(map(is_run, _owners(project, golden)))]


def is_covered(project: Path, paths: Iterable[Path]) -> bool:
    """Return whether these paths take in all of a project's scenarios."""
    folders = (project.resolve() / SCENARIOS_FOLDER, (project / SCENARIOS_FOLDER).resolve())
    return any(folder.is_relative_to(path.resolve()) for path in paths for folder in folders)


def _owners(project: Path, golden: Path) -> list[Path]:
    name = golden.relative_to(project / GOLDEN).with_suffix("")
    candidates = [project / SCENARIOS_FOLDER / f"{name}{SUFFIX}"]
    if name.suffix.lower() == SUFFIX:
        candidates += [project / SCENARIOS_FOLDER / name, project / name]
    return [path for path in candidates if path.is_file() and golden_path(path) == golden]


def read_golden(path: Path) -> str | None:
    return read_text(short_path(path)) if path.exists() else None


def write_golden(path: Path, text: str | None) -> None:
    """None deletes it. A golden needs no seal: it changes only when a person accepts the change."""
    if text is None:
        with reporting_write_errors(short_path(path)):
            path.unlink(missing_ok=True)
    else:
        overwrite_files({short_path(path): text.encode()})
