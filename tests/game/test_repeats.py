"""No repeated click or press agrees to anything."""

# ruff: noqa: E402

import pytest
from graphics import require_opengl

require_opengl()

import pygame
from players import Pad
from rephrased_render.controls.actions import DEFAULT_BINDINGS, control_for, rebind
from rephrased_render.preferences.settings import TEXT_SIZES, Settings
from rephrased_render.ui.screens.main_menus import Ending, Pause, Title
from rephrased_render.ui.screens.menu import Question
from rephrased_render.ui.screens.settings import SettingsMenu

from rephrased_sim.content.schema.levels import OPEN_FLOOR

QUESTIONS = {
    "new game": ["New game"],
    "travel": ["Map", "Dawn"],
    "earlier game": ["Earlier games", "Dawn"],
    "restart": ["Continue", "Restart level"],
    "bindings": ["Settings", "Keyboard", "Restore the defaults"],
}


def pixel_of_row(player, label, down=0.5):
    """Return a pixel of the row, that far down it."""
    player.choose(label, accept=None)
    player.picture()
    for spot in player.game.pen.spots:
        if spot.hover and spot.hover.args == (player.screen.index,):
            return player.pixel_of((spot.left + 60, spot.top + spot.height * down))
    raise AssertionError(f"{label} is not on the screen")


def click(player, pixel, then_wait):
    player.post(pygame.MOUSEMOTION, pos=pixel)
    player.click(pixel)
    player.wait(then_wait)
    player.picture()


@pytest.fixture
def agreed(monkeypatch):
    """The questions that were answered with yes. The answer does nothing else."""
    headings, ask = [], Question.__init__

    def ask_in_vain(question, shell, heading, text, yes):
        ask(question, shell, heading, text, yes._replace(run=lambda: headings.append(heading)))

    monkeypatch.setattr(Question, "__init__", ask_in_vain)
    return headings


@pytest.fixture
def about_to_ask(start, campaign):
    def about_to_ask(question, text_size=100):
        player = start(content=campaign, size=(640, 360), settings=Settings(text_size=text_size))
        player.arrange("save")
        if question == "earlier game":
            player.game.new_game()
            player.game.show_title()
        if question == "travel":
            player.game.start_room(player.game.rooms[1])
            player.arrange("place rune r Open 1 0 portable=true\nwait 1t\npickup")
            player.game.show_title()
        *path, last = QUESTIONS[question]
        for label in path:
            player.choose(label)
            if label == "Continue":
                player.tap("p")
            if label == "Map":
                player.tap("left")
        player.wait(0.7)
        return player, last

    return about_to_ask


@pytest.mark.parametrize("text_size", TEXT_SIZES)
@pytest.mark.parametrize("question", QUESTIONS)
def test_no_click_in_the_same_place_agrees_however_late(question, text_size, about_to_ask, agreed):
    player, label = about_to_ask(question, text_size)
    for down in (0.1, 0.5, 0.9):
        pixel = pixel_of_row(player, label, down)
        click(player, pixel, then_wait=0.1)
        click(player, pixel, then_wait=0.7)
        assert isinstance(player.screen, Question)
        click(player, pixel, then_wait=0.7)
        if isinstance(player.screen, Question):
            player.tap("escape")
            player.picture()
        assert agreed == []

    click(player, pixel, then_wait=0.1)
    click(player, pixel_of_row(player, player.screen.rows()[1].label), then_wait=0)
    assert len(agreed) == 1


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_key_or_button_agrees_by_being_repeated_or_held(question, about_to_ask, agreed):
    player, label = about_to_ask(question, 150)
    resting, pad = pixel_of_row(player, label), Pad(player)
    for press in (lambda: player.tap("return"), lambda: player.tap("space"), lambda: pad.tap("a")):
        for _ in range(4):
            player.post(pygame.MOUSEMOTION, pos=resting)  # The mouse trembles with the desk.
            press()
            player.picture()
    for _ in range(10):
        player.key("return", True)
        player.wait(0.1)
    assert isinstance(player.screen, Question)
    assert agreed == []


def test_a_double_click_chooses_no_row_of_the_screen_that_it_uncovers(about_to_ask):
    player, label = about_to_ask("new game", 150)
    player.choose(label)
    pixel = pixel_of_row(player, "Go back", down=0.9)
    for _ in range(5):
        click(player, pixel, then_wait=0.2)
        assert isinstance(player.screen, Title)
        assert player.game.pen.spot_at(player.game.pen.canvas.at_pixel(pixel))


def test_a_double_click_on_resume_does_not_walk(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.tap("p")
    pixel = pixel_of_row(player, "Resume")
    for _ in range(2):
        click(player, pixel, then_wait=0.2)
    assert player.screen is None
    assert (player.game.pilot.walker.target, player.get("player.x")) == (None, 0)


def test_quick_clicks_work_one_setting_but_not_one_that_slides_under_them(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.game.open(SettingsMenu(player.game))
    for label in ("Captions", "Text size"):
        pixel = pixel_of_row(player, label)
        for _ in range(2):
            click(player, pixel, then_wait=0.1)
        player.wait(0.7)
    assert player.game.pen.settings == Settings(text_size=125)


@pytest.mark.parametrize(
    ("menu", "device", "control"), [("Keyboard", "keyboard", "return"), ("Gamepad", "pad", "a")]
)
def test_the_press_that_asks_for_a_binding_is_not_bound_by_its_echo(start, menu, device, control):
    player = start(OPEN_FLOOR)
    tap = Pad(player).tap if device == "pad" else player.tap
    player.game.open(SettingsMenu(player.game))
    player.choose(menu)
    player.choose("Hint", accept=None)
    tap(control, control, control)
    assert player.game.pen.settings.bindings == DEFAULT_BINDINGS
    player.wait(0.7)
    tap(control)
    assert control_for(player.game.pen.settings.bindings, "hint", device) == control


def test_restoring_the_bindings_asks_first(start):
    bindings = rebind(DEFAULT_BINDINGS, "hint", "keyboard", "j")
    player = start(OPEN_FLOOR, settings=Settings(bindings=bindings))
    player.game.open(SettingsMenu(player.game))
    player.choose("Keyboard")
    player.choose("Restore the defaults")
    assert player.game.pen.settings.bindings == bindings
    player.choose("Restore")
    assert player.game.pen.settings.bindings == DEFAULT_BINDINGS
    assert player.screen.selected.label == "Restore the defaults"


def test_presses_meant_for_the_game_do_not_dismiss_the_ending(start):
    player = start(OPEN_FLOOR)
    pad = Pad(player)
    player.game.open(Ending(player.game))
    for _ in range(6):
        player.wait(0.2)
        pad.tap("a")
    assert isinstance(player.screen, Ending)
    player.wait(0.7)
    pad.tap("a", "start")
    assert isinstance(player.screen, Pause)
