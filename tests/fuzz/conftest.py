import pytest

from rephrased_sim.cli import main as cli


@pytest.fixture
def fuzz(tmp_path, monkeypatch, capsys):
    """Run it in this process, where bugs can be planted, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = cli.main(["fuzz", "--jobs", "1", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run
