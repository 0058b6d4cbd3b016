"""Where goldens live: `scenarios/a/b.scenario` has the golden `golden/a/b.trace`."""

import tempfile
from pathlib import Path

from rephrased_sim.content.files import read_text
from rephrased_sim.script.parser import SUFFIX

SCENARIOS = "scenarios"
GOLDEN = "golden"
TRACE_SUFFIX = ".trace"


def scenarios_folder(scenario: Path) -> Path | None:
    return next((it for it in scenario.absolute().parents if it.name == SCENARIOS), None)


def golden_path(scenario: Path) -> Path:
    folder = scenarios_folder(scenario)
    if folder is None:
        # It keeps its suffix, so that it cannot be the golden of one in a scenarios folder too.
        return scenario.absolute().parent / GOLDEN / f"{scenario.name}{TRACE_SUFFIX}"
    relative = scenario.absolute().relative_to(folder)
    return folder.parent / GOLDEN / relative.with_suffix(TRACE_SUFFIX)


def orphans(project: Path) -> list[Path]:
    """Return the goldens in a folder's `golden/` whose scenario is gone."""
    found = []
    for golden in sorted((project / GOLDEN).rglob(f"*{TRACE_SUFFIX}")):
        in_scenarios = (
            project / SCENARIOS / golden.relative_to(project / GOLDEN).with_suffix(SUFFIX)
        )
        if not any(
            it.is_file() and golden_path(it) == golden
            for it in (in_scenarios, project / golden.stem)
        ):
            found.append(golden)
    return found


def read_golden(path: Path) -> str | None:
    return read_text(path) if path.exists() else None


def write_golden(path: Path, text: str) -> None:
    """Write it whole or not at all, with the same line ends on every platform."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder, "draft")
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
