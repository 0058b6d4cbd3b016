import pytest

from rephrased_sim.cli.main import main


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty project, as the current folder."""
    project = tmp_path / "project"
    project.mkdir()
    monkeypatch.chdir(project)
    return project


@pytest.fixture
def command(here, capsys):
    """Runs `rephrased` in this process, and returns its status, output and errors."""

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return (status, *capsys.readouterr())

    return run
