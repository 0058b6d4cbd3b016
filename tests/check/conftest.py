import textwrap

import pytest
from support import write

from rephrased_sim.check.checking import check


def described(problem):
    return f"{problem.severity.value} {problem.file}:{problem.line}: {problem.message}"


@pytest.fixture
def reported(tmp_path, monkeypatch):
    """Write a folder `team`, check it, and return "SEVERITY FILE:LINE: message" lines."""
    monkeypatch.chdir(tmp_path)

    def run(files):
        for name, text in files.items():
            write(tmp_path / "team" / name, textwrap.dedent(text))
        problems, _ = check([(tmp_path / "team").relative_to(tmp_path)])
        return [described(problem).replace("\\", "/") for problem in problems]

    return run
