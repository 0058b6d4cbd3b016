"""The editor in this process, with its frames stepped by hand."""

import contextlib

import pytest
from graphics import keep_windows_off_the_screen, require_opengl


@pytest.fixture(autouse=True)
def _no_real_profile(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home" / name))
    for name in ("WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Return a function that opens the editor, and gives a `Designer`. It closes the one before."""
    require_opengl()
    from designers import editing

    keep_windows_off_the_screen(monkeypatch)
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such device")
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:

        def edit(level=None, **options):
            stack.close()
            patches = stack.enter_context(monkeypatch.context())
            return stack.enter_context(editing(patches, level, **options))

        yield edit
