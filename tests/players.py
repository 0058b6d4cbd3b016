"""Plays the game in this process as a person would: by keys, the mouse and a virtual pad."""

import contextlib
import ctypes
import subprocess
import time
from pathlib import Path

import numpy as np
import pygame
from rephrased_render.app.launch import launch
from rephrased_render.app.run import Plan
from rephrased_render.controls.actions import BUTTON_NAMES, KEY_NAMES
from rephrased_render.preferences.settings import Settings, settings_file

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.script.parser import parse_scenario, read_scenario
from rephrased_sim.script.queries import read_query
from rephrased_sim.script.runner import play
from rephrased_sim.script.session import Session

TICK = 1 / 60
THE_WINDOW = ("search", "--sync", "--onlyvisible", "--class", ".")

_SCANCODES = {name: code for code, name in KEY_NAMES.items()}
_BUTTONS = {name: code for code, name in BUTTON_NAMES.items()}


@contextlib.contextmanager
def launched(
    folder, level=None, *, size=(320, 180), settings=None, scenario=None, content=(), **plan
):
    library, path = load_content(content), folder / "settings.json"
    if settings or not path.exists():
        settings_file(path, print).write(settings or Settings())
    if level is None:
        plan.setdefault("saves", folder / "saves")
    level = library.level(str(level)) if isinstance(level, str | Path) else level
    with launch(Plan(library, level, **plan), scenario, path, size) as game:
        yield Player(game)


def replayed(file):
    """Return the state that a scenario ends in with no window."""
    outcome = play(read_scenario(file), load_content(()))
    assert outcome.error is None
    return outcome.state


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *arguments], timeout=60)


class Player:
    def __init__(self, game):
        self.game = game
        game.picture.view.is_paced = False  # So that one frame shows everything.
        self.events = []
        step = game.run.step

        def noting_step(input):
            happened = step(input)
            self.events += happened
            return happened

        game.run.step = noting_step
        self.frame()

    @property
    def state(self):
        return self.game.state

    @property
    def screen(self):
        return self.game.screens.top

    def get(self, query):
        return read_query(self.state, query)

    def arrange(self, text):
        """Run scenario lines on the game's own world, to get quickly to what a test is about."""
        session = Session(self.game.run.playthrough)
        for line in parse_scenario(text).lines:
            session.run(line, [])
        self.frame()

    def frame(self, seconds=TICK, draw=False):
        self.game.update(seconds)
        if draw:
            self.game.draw()

    def wait(self, seconds, draw=False):
        for _ in range(round(seconds * 20)):
            self.frame(3 * TICK, draw)

    def until(self, holds, draw=False):
        """Let frames pass. Some things wait for a worker, so the limit is on the wall's clock."""
        deadline = time.monotonic() + 60
        while not holds():
            assert time.monotonic() < deadline, "it never happened"
            self.frame(3 * TICK, draw)
            time.sleep(0.0005)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def key(self, name, is_down, mod=0, **fields):
        kind = pygame.KEYDOWN if is_down else pygame.KEYUP
        self.post(kind, scancode=_SCANCODES[name], mod=mod, **fields)

    def tap(self, *names, mod=0):
        for name in names:
            self.key(name, True, mod)
            self.key(name, False, mod)
            self.frame()

    def choose(self, label, press=None, down="down", accept="return"):
        """Step down the menu to a row, and choose it."""
        press = press or self.tap
        for _ in self.screen.rows():
            if self.screen.selected.label.startswith(label):
                return press(accept) if accept else None
            press(down)
        raise AssertionError(f"no row is {label}")

    def pixel_of(self, point):
        scale = self.game.pen.canvas.scale
        return round(point[0] * scale), round(point[1] * scale)

    def pixel_on_board(self, point):
        return self.pixel_of(self.game.hud.board.on_canvas(point))

    def pixel_of_stroke(self, stroke):
        return self.pixel_on_board(self.game.hud.board.shape.middle(stroke))

    def drag(self, first, *rest):
        self.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=first)
        for pixel in rest:
            self.post(pygame.MOUSEMOTION, pos=pixel)
        self.post(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=(first, *rest)[-1])
        self.frame()

    click = drag

    def picture(self):
        """Draw a frame, and return its pixels by row from the top."""
        self.game.draw()
        width, height = self.game.window.size
        pixels = self.game.window.context.screen.read((0, 0, width, height))
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)[::-1].astype(int)


class Pad:
    """A controller made inside SDL, so the game finds it as it would a real one."""

    def __init__(self, player):
        self._player = player
        # The symbols of a library are found through any module that links to it.
        windows = list(Path(pygame.__file__).parent.glob("SDL2.dll"))
        self._sdl = ctypes.CDLL(str(windows[0]) if windows else pygame.joystick.__file__)
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.plug_in()

    def plug_in(self):
        self._index = self._sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
        self._joystick = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        self._player.frame()

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self._index)
        self._player.frame()

    def lean(self, right, up):
        for axis, value in enumerate((right, -up)):
            self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, axis, int(value * 32767))

    def pull(self, trigger):
        for value in (32767, -32768):
            self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, trigger, value)
            self._player.frame()

    def button(self, name, is_down):
        self._sdl.SDL_JoystickSetVirtualButton(self._joystick, _BUTTONS[name], is_down)

    def tap(self, *names):
        for name in names:
            for is_down in (1, 0):
                self.button(name, is_down)
                self._player.frame()

    def choose(self, label, accept="a"):
        self._player.choose(label, self.tap, "dpad_down", accept)
