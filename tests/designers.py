"""Uses the editor in this process as a person would: by the mouse and the keys.

A widget is found by its label, since the ImGui calls that make one are wrapped to note its place.
"""

import contextlib
import time

import numpy as np
import pygame
from imgui_bundle import imgui
from rephrased_editor.launch import launch
from rephrased_render.controls.actions import KEY_NAMES

_WIDGETS = """button small_button invisible_button checkbox radio_button selectable menu_item
begin_menu begin_combo begin_tab_item collapsing_header input_text input_text_with_hint
input_text_multiline slider_float slider_int"""
_TEXTS = ("text", "text_unformatted", "text_wrapped", "text_disabled", "text_colored")
_SCANCODES = {name: code for code, name in KEY_NAMES.items()}
_MODIFIERS = {"ctrl": "left ctrl", "shift": "left shift", "alt": "left alt"}
LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


@contextlib.contextmanager
def editing(monkeypatch, level=None, *, folders=(), size=(1280, 800), from_above=False):
    """The view from above needs no shaders, so it starts sooner."""
    with launch(folders, level and str(level), size) as editor:
        editor.tabs[0].viewport.viewpoint.is_plan = from_above
        yield Designer(editor, monkeypatch)


class Designer:
    def __init__(self, editor, monkeypatch):
        self.editor = editor
        self.widgets = {}
        """The rectangle of each widget of the last frame, by label. Of two, the later wins."""
        self.texts = []
        for name in _WIDGETS.split():
            monkeypatch.setattr(imgui, name, self._noting_place(getattr(imgui, name)))
        for name in _TEXTS:
            monkeypatch.setattr(imgui, name, self._noting_text(getattr(imgui, name)))
        # A software renderer is slow, so the panels are drawn only for a picture.
        self._backend = editor.gui._backend
        self._render = self._backend.render
        monkeypatch.setattr(self._backend, "render", lambda _: self._backend._update_textures())
        self.frame(2)

    def _noting_place(self, widget):
        def noting(label, *rest, **options):
            result = widget(label, *rest, **options)
            if not (result is True and widget.__name__ in ("begin_combo", "begin_menu")):
                self.widgets[label] = (*imgui.get_item_rect_min(), *imgui.get_item_rect_max())
            return result

        return noting

    def _noting_text(self, show):
        def noting(*arguments):
            self.texts.append(arguments[-1])
            return show(*arguments)

        return noting

    def frame(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.widgets, self.texts = {}, []
            self.editor.frame(seconds)

    def until(self, holds):
        """Let frames pass. Some things wait for a worker, so the limit is on the wall's clock."""
        deadline = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < deadline, f"it never happened; the window says {self.texts}"
            time.sleep(0.02)
            self.frame(seconds=0.05)

    def reads(self, words):
        """Return whether the last frame showed these words, as text or in a label."""
        return any(words in text for text in (*self.texts, *self.widgets))

    def place_of(self, target):
        """Return the middle of the widget with that label, or with that `##id`; or a pixel."""
        if not isinstance(target, str):
            return tuple(map(round, target))
        self.frame(2)  # A dialogue finds its size, and then its place.
        for label, (left, top, right, bottom) in reversed(self.widgets.items()):
            shown, _, hidden = label.partition("##")
            plain = "".join(letter for letter in shown if not "\ue000" <= letter <= "\uf8ff")
            if target in (label, plain.strip(), f"##{hidden}"):
                return round((left + right) / 2), round((top + bottom) / 2)
        raise AssertionError(f"no widget is {target!r}; there are {list(self.widgets)}")

    # The mouse

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def point(self, target):
        self._pointer = self.place_of(target)
        self.post(pygame.MOUSEMOTION, pos=self._pointer)
        self.frame()

    def button(self, is_down, button=LEFT):
        kind = pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP
        self.post(kind, button=button, pos=self._pointer)
        self.frame()

    def drag(self, first, *rest, button=LEFT):
        self.point(first)
        self.button(True, button)
        for target in rest:
            self.point(target)
        self.button(False, button)
        self.frame(seconds=0.4)  # Long enough that the next click is no double click.

    def click(self, *targets, button=LEFT):
        for target in targets:
            self.drag(target, button=button)

    def wheel(self, notches):
        self.post(pygame.MOUSEWHEEL, x=0, y=notches)
        self.frame()

    # The keys

    def key(self, name, is_down):
        name = _MODIFIERS.get(name, name)
        kind = pygame.KEYDOWN if is_down else pygame.KEYUP
        code = pygame.key.key_code(name)
        self.post(kind, key=code, scancode=_SCANCODES.get(name, 0), mod=0, unicode="")

    @contextlib.contextmanager
    def holding(self, *names):
        for name in names:
            self.key(name, True)
        self.frame()
        yield
        for name in reversed(names):
            self.key(name, False)
        self.frame()

    def press(self, *chords):
        """Each is a key by pygame's name, or a chord such as `ctrl+s`."""
        for chord in chords:
            with self.holding(*chord.split("+")):
                pass

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def fill(self, target, text):
        """Replace what a text field holds, and press Enter."""
        self.click(target)
        self.press("ctrl+a", "backspace")
        self.type(text)
        self.press("return")
        self.frame()

    # The Rooms workspace

    @property
    def rooms(self):
        return self.editor.tabs[0]

    def at(self, x, y, z=0):
        """Return the pixel of a place in the room."""
        return self.rooms.viewport.viewpoint.project((x, y, z))

    def draw_every_frame(self):
        self._backend.render = self._render

    def picture(self):
        """Return the last frame's pixels, by row from the top."""
        self._render(imgui.get_draw_data())
        width, height = self.editor.window.size
        pixels = self.editor.window.context.screen.read((0, 0, width, height))
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)[::-1].astype(int)
