"""A REPL to type into, in a folder of its own."""

import pytest

from rephrased_sim.engine.hashing import digest
from rephrased_sim.repl.commands import TABLE
from rephrased_sim.repl.shell import execute
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.queries import read_query

COURT = """
place rune r_open Open 0 0
place rune r_close Close 0 -4
place rune r_door Door 4 0
place object gate Door 7 0
"""


class Typist:
    def __init__(self, capsys, content=(), level=None, store=None):
        self.bench, self._capsys = Workbench(TABLE, store), capsys
        self.bench.start(content, level)

    def __call__(self, text):
        """Type lines that must all succeed, and return what they printed."""
        for line in text.strip().split("\n"):
            assert execute(self.bench, line) == 0, self._capsys.readouterr().err
        return self._capsys.readouterr().out

    def fails(self, line, status=1):
        """Type a mistake, and return the complaint."""
        assert execute(self.bench, line) == status
        return self._capsys.readouterr().err

    def get(self, query):
        return read_query(self.bench.state, query)

    @property
    def hash(self):
        return digest(self.bench.state)


@pytest.fixture
def start(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda **options: Typist(capsys, **options)


@pytest.fixture
def repl(start):
    return start()


@pytest.fixture
def court(repl):
    """Open, Close and Door within a few steps, and a shut gate in range."""
    repl(COURT)
    return repl
