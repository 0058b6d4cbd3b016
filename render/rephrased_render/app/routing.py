"""Sends each event of the window to the screen on top, or else to the pilot."""

from collections.abc import Callable

import pygame

from rephrased_render.controls.actions import DIRECTIONS, action_of
from rephrased_render.controls.input_devices import InputDevices, Press
from rephrased_render.controls.labels import printed_characters
from rephrased_render.controls.pilot import Pilot
from rephrased_render.controls.tracing import Drag
from rephrased_render.glyphs import Point
from rephrased_render.ui.board_panel import BoardPanel
from rephrased_render.ui.pen import Pen
from rephrased_render.ui.screens.stack import ScreenStack


class Router:
    def __init__(
        self,
        pen: Pen,
        devices: InputDevices,
        pilot: Pilot,
        screens: ScreenStack,
        board: BoardPanel,
        on_world_click: Callable[[Point], None],
    ) -> None:
        self._pen, self._devices, self._pilot = pen, devices, pilot
        self._screens, self._board, self._on_world_click = screens, board, on_world_click
        self._drag: Drag | None = None

    def take(self, event: pygame.Event, is_drawing: bool) -> None:
        screen = self._screens.top
        if screen or not is_drawing:
            self._drag = None
        if press := self._devices.take(event, self._pen.settings.bindings):
            self.press(press)
        match event.type:
            case pygame.TEXTINPUT if screen and screen.is_typing:
                screen.type(event.text)
            case pygame.MOUSEMOTION:
                self._move_pointer(self._pen.canvas.at_pixel(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._click(event.pos, is_drawing)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                self.act("back")
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._end_drag()
                if screen:
                    screen.release(self._pen.canvas.at_pixel(event.pos))
            case pygame.MOUSEWHEEL if screen and event.y:
                screen.act("up" if event.y > 0 else "down")
            case pygame.WINDOWFOCUSLOST:
                self._drag = None
                self._pilot.stand_still()
            case pygame.KEYMAPCHANGED:
                printed_characters.cache_clear()

    def press(self, press: Press) -> None:
        screen = self._screens.top
        if not press.is_repeat:
            self._board.pointer = None
        if press.device == "pad":
            pygame.mouse.set_visible(False)
        if screen is None:
            self._pilot.press(press)
        elif not screen.intercept(press):
            action = action_of(self._pen.settings.bindings, press.device, press.control, "menu")
            if action and (action in DIRECTIONS or not press.is_repeat):
                screen.act(action)

    def act(self, action: str) -> None:
        if screen := self._screens.top:
            screen.act(action)
        else:
            self._pilot.press(action)

    def _move_pointer(self, point: Point) -> None:
        self._board.pointer = self._screens.pointer = point
        pygame.mouse.set_visible(True)
        if (spot := self._pen.spot_at(point)) and spot.hover:
            spot.hover()
        if self._drag:
            for click in self._drag.move_to(self._board.on_board(point)):
                self._pilot.press(click)

    def _end_drag(self) -> None:
        for click in self._drag.release() if self._drag else ():
            self._pilot.press(click)
        self._drag = None

    def _click(self, pixel: Point, is_drawing: bool) -> None:
        point = self._pen.canvas.at_pixel(pixel)
        if not self._screens.admits_click(point):
            return
        if spot := self._pen.spot_at(point):
            spot.click()
        elif self._screens.top:
            return
        elif is_drawing:
            self._drag = Drag(self._board.shape, self._board.on_board(point))
        else:
            self._on_world_click(pixel)
