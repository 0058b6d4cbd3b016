import numpy  # noqa: F401 (pytester forgets what an inner run imports, and this loads only once)
import pytest
import rich.table  # noqa: F401 (likewise: half of rich, loaded again, does not fit the rest)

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


@pytest.fixture
def run(pytester, monkeypatch):
    """Runs pytest in this process, in pytester's folder, which becomes the current one."""
    # A run inside this process would otherwise leave syrupy pointing at the inner session.
    monkeypatch.setattr("syrupy._syrupy", None)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    plugins = ("-p", "rephrased", "-p", "syrupy", "-p", "no:cacheprovider")
    return lambda *options: pytester.runpytest_inprocess(*plugins, *options)
