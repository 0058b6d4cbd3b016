import textwrap

import pytest
from support import write

from rephrased_sim.check.checking import check


@pytest.fixture
def reported(tmp_path, monkeypatch):
    """Write a folder `team`, check it, and return "SEVERITY FILE:LINE: message" lines."""
    monkeypatch.chdir(tmp_path)

    def run(files):
        for name, text in files.items():
            write(tmp_path / "team" / name, textwrap.dedent(text))
        problems, _ = check([(tmp_path / "team").relative_to(tmp_path)])
        return [
            f"{it.severity.value} {it.file}:{it.line}: {it.message}".replace("\\", "/")
            for it in problems
        ]

    return run
