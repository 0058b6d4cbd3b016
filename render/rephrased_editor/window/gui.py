"""Dear ImGui on the game's window: its events, its fonts and its look."""

import string
import warnings
from pathlib import Path

import font_source_sans_pro as fonts
import imgui_bundle
import OpenGL
import pygame
from imgui_bundle import imgui

from rephrased_editor.window import style

# Before the backend is imported. It would be blamed for errors that moderngl has passed over.
OpenGL.ERROR_CHECKING = False

from imgui_bundle.python_backends.pygame_backend import PygameRenderer  # noqa: E402

_ICONS = Path(imgui_bundle.__file__).parent / "assets/fonts/Font_Awesome_6_Free-Solid-900.otf"
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_MORE_KEYS = {
    **{ord(letter): imgui.Key[letter] for letter in string.ascii_lowercase},
    **{ord(digit): imgui.Key[f"_{digit}"] for digit in string.digits},
    **{getattr(pygame, f"K_F{number}"): imgui.Key[f"f{number}"] for number in range(1, 13)},
    pygame.K_SPACE: imgui.Key.space,
    pygame.K_MINUS: imgui.Key.minus,
    pygame.K_EQUALS: imgui.Key.equal,
}


class Gui:
    def __init__(self, scale: float) -> None:
        self._context = imgui.create_context()
        self._io = io = imgui.get_io()
        io.set_ini_filename("")
        io.fonts.add_font_from_file_ttf(fonts.SourceSansPro, style.TEXT_PIXELS)
        icons = imgui.ImFontConfig()
        icons.merge_mode, icons.glyph_extra_advance_x = True, 1
        io.fonts.add_font_from_file_ttf(str(_ICONS), style.TEXT_PIXELS * 0.75, icons)
        style.apply(scale)
        with warnings.catch_warnings(action="ignore"):  # It uses pygame's older clipboard.
            self._backend = PygameRenderer()  # type: ignore[no-untyped-call]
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

    def begin_frame(self, size: tuple[int, int], seconds: float) -> None:
        self._io.display_size = imgui.ImVec2(*size)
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
