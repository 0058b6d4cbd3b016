"""The manual says what the product does."""

import re
import subprocess
import sys

import pytest
from support import PROJECT, rephrased, write

from rephrased_sim.cli import reference

PAGES = [*sorted(PROJECT.glob("*.md")), *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (PROJECT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def test_the_reference_is_current(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert reference.main() == 0
    page = "docs/reference.md"
    assert (PROJECT / page).read_text("utf-8") == (tmp_path / page).read_text("utf-8")


@pytest.mark.parametrize("page", ["docs/python.md", "docs/solver.md"])
def test_the_python_examples_run(page):
    for example in blocks(page, "python"):
        exec(example, {})


def test_the_solver_prints_what_its_page_shows():
    (example,) = blocks("docs/solver.md", "console")
    command, _, shown = example.partition("\n")
    assert rephrased(*command.split()[2:]).stdout == shown


MISUSES = """
from rephrased_sim import Simulation, Snapshot, events, solve
sim = Simulation()
sim.get("player.x") + "m"
sim.get("pending").lower()
sim.state()["things"]["gate"]["statsu"]
[event.verb for event in sim.step() if isinstance(event, events.StatusChanged)]
snapshot: Snapshot = sim.key()
solve("second_playable")
"""


def test_the_python_examples_pass_strict_mypy_and_misuses_do_not(tmp_path):
    """mypy finds the package as an installed one, which it reads only if it is marked as typed."""
    for number, example in enumerate(blocks("docs/python.md", "python")):
        write(tmp_path / f"example_{number}.py", example)
    write(tmp_path / "misuses.py", MISUSES)
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "."]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    errors = re.findall(r"^(.*):(\d+): error", result.stdout, re.MULTILINE)
    assert errors == [("misuses.py", str(line)) for line in range(3, 9)], result.stdout


def test_the_readme_quotes_the_sample_scenario_and_its_golden():
    (lines,), (golden,) = blocks("README.md", "scenario"), blocks("README.md", "text")
    sample = PROJECT / "scenarios/second_playable.scenario"
    assert lines in sample.read_text("utf-8")
    assert golden in (PROJECT / "golden/second_playable.trace").read_text("utf-8")
    assert golden in rephrased("run", sample).stdout


def test_the_scenario_examples_run_and_give_the_traces_shown():
    first, *others = blocks("docs/scenarios.md", "scenario")
    for example in others:
        assert rephrased("run", "-", input=example).returncode == 0
    (text,), (line,) = blocks("docs/scenarios.md", "text"), blocks("docs/scenarios.md", "json")
    assert text in rephrased("run", "-", input=first).stdout
    assert line in rephrased("run", "-", "--format", "jsonl", input=first).stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, _, heading in re.findall(r"\]\(([^)#:]*)(#([^)]*))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert heading in [
                re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles
            ]
