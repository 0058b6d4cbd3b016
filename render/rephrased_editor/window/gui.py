"""Dear ImGui on the game's window: its events, its fonts and its look."""

import string
from pathlib import Path

import font_source_sans_pro as fonts
import imgui_bundle
import OpenGL
import pygame
from imgui_bundle import imgui
from rephrased_render.app import sdl
from rephrased_render.app.window import Window

from rephrased_editor.window import style

# Before the backend is imported. It would be blamed for errors that moderngl has passed over.
OpenGL.ERROR_CHECKING = False

from imgui_bundle.python_backends.pygame_backend import PygameRenderer  # noqa: E402

_ICONS = Path(imgui_bundle.__file__).parent / "assets/fonts/Font_Awesome_6_Free-Solid-900.otf"
_UNSCALED_HEIGHT = 1080
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_MORE_KEYS = {
    **{ord(letter): imgui.Key[letter] for letter in string.ascii_lowercase},
    **{ord(digit): imgui.Key[f"_{digit}"] for digit in string.digits},
    **{getattr(pygame, f"K_F{number}"): imgui.Key[f"f{number}"] for number in range(1, 13)},
    pygame.K_SPACE: imgui.Key.space,
    pygame.K_MINUS: imgui.Key.minus,
    pygame.K_EQUALS: imgui.Key.equal,
}


class _Backend(PygameRenderer):
    def _init_clipboard(self) -> None:
        """Its own clipboard works only in a window that the display module opened."""
        system = imgui.get_platform_io()
        system.platform_get_clipboard_text_fn = lambda _: pygame.scrap.get_text()
        system.platform_set_clipboard_text_fn = lambda _, text: pygame.scrap.put_text(text)


class Gui:
    def __init__(self, window: Window) -> None:
        self._window = window
        # X11 counts a point as a pixel on any screen, so there only a tall desktop shows density.
        self._zoom = max(1, sdl.usable_desktop()[1] / _UNSCALED_HEIGHT)
        self._scale = 0.0
        self._context = imgui.create_context()
        self._io = io = imgui.get_io()
        io.set_ini_filename("")
        io.fonts.add_font_from_file_ttf(fonts.SourceSansPro, style.TEXT_PIXELS)
        icons = imgui.ImFontConfig()
        icons.merge_mode, icons.glyph_extra_advance_x = True, 1
        io.fonts.add_font_from_file_ttf(str(_ICONS), style.TEXT_PIXELS * 0.75, icons)
        self._backend = _Backend()  # type: ignore[no-untyped-call]
        self._backend.key_map |= _MORE_KEYS
        pygame.key.start_text_input()

    def take(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.TEXTINPUT:
                self._io.add_input_characters_utf8(event.text)
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWFOCUSGAINED:
                self._io.add_focus_event(event.type == pygame.WINDOWFOCUSGAINED)
            case pygame.KEYDOWN | pygame.KEYUP:
                # Text comes in events of its own, which know of dead keys and input methods.
                self._pass_on(pygame.Event(event.type, key=event.key, unicode=""))
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                self._pass_on(event)
            case pygame.MOUSEMOTION | pygame.MOUSEWHEEL:
                self._pass_on(event)

    def forget_input(self) -> None:
        """Let go of every key and button, whose release will be heard by someone else."""
        self._io.clear_events_queue()
        self._io.clear_input_keys()
        self._io.clear_input_mouse()

    def begin_frame(self, seconds: float) -> None:
        # Rounded, since a window's pixels are no exact multiple of its points at 125 %.
        if (scale := self._zoom * round(self._window.density * 20) / 20) != self._scale:
            self._scale = scale
            style.apply(scale)
        self._io.display_size = imgui.ImVec2(*self._window.size)
        self._io.delta_time = max(seconds, 1e-6)
        imgui.new_frame()

    def end_frame(self) -> None:
        imgui.render()
        self._backend.render(imgui.get_draw_data())

    def close(self) -> None:
        self._backend.shutdown()
        imgui.destroy_context(self._context)

    def _pass_on(self, event: pygame.Event) -> None:
        self._backend.process_event(event)  # type: ignore[no-untyped-call]
