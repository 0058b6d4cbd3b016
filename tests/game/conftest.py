"""A game in this process, with its frames stepped by hand."""

import contextlib

import pytest
from graphics import keep_windows_off_the_screen, require_opengl
from support import write

from rephrased_sim.content.loading.folders import load_content


@pytest.fixture(autouse=True)
def _no_real_profile(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home" / name))
    for name in ("WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such device")


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Return a function that launches the game. Launching again quits the one before."""
    require_opengl()
    from players import launched

    keep_windows_off_the_screen(monkeypatch)
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    with contextlib.ExitStack() as stack:

        def start(level=None, **options):
            stack.close()
            player = stack.enter_context(launched(tmp_path, level, **options))
            player.quit = stack.close
            return player

        yield start


@pytest.fixture
def campaign(tmp_path):
    """Content whose two rooms are the whole campaign, whatever is shipped."""
    folder = tmp_path / "a team's content"
    for name, chapter, onward in (("dawn", 1, ', to = "dusk"'), ("dusk", 2, "")):
        text = f"""
            title = "{name.title()}"
            chapter = {chapter}
            map = '''
            ...
            ...
            ...
            ...
            ...
            '''
            start = [1, 0]
            exits = [{{ id = "way", x = 1, y = 4{onward} }}]
        """
        write(folder / "levels" / f"{name}.toml", text)
    emptied = (f"[chapters.{name}]\nareas = []\n" for name in load_content().chapters)
    write(folder / "chapters.toml", "".join(emptied))
    return [folder]
