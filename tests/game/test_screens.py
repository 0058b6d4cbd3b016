"""The title, chapters, settings, pause, guesses, hints and ending."""

# ruff: noqa: E402

import json

import attrs
import pytest
from graphics import require_opengl
from support import kinds, write

require_opengl()

import pygame
from players import Pad
from rephrased_render.app.picture import Picture
from rephrased_render.controls.actions import control_for
from rephrased_render.preferences.settings import Settings, settings_file
from rephrased_render.ui import atlas
from rephrased_render.ui.pen import Pen
from rephrased_render.ui.screens.deciphering import Deciphering
from rephrased_render.ui.screens.guess import GuessScreen
from rephrased_render.ui.screens.lexicon import Lexicon
from rephrased_render.ui.screens.main_menus import Ending, Title
from rephrased_render.ui.screens.mountain_map import MountainMap
from rephrased_render.ui.screens.rereading import Rereading
from rephrased_render.ui.screens.settings import SettingsMenu
from rephrased_render.world.cinema.shows import is_cinematic

from rephrased_sim.content.schema.levels import OPEN_FLOOR


def level(player):
    return player.state.scene.stage.level.name


def walk_out(player):
    """The exit of each room of the small campaign is straight up and right of its start."""
    room = level(player)
    player.key("w", True)
    player.key("d", True)
    player.until(lambda: level(player) != room or player.screen)
    player.post(pygame.WINDOWFOCUSLOST)


def test_the_campaign_runs_from_the_title_to_the_ending_and_continues_after_a_quit(start, campaign):
    player = start(content=campaign)
    player.wait(1, draw=True)
    assert (player.state.tick, player.screen.selected.label) == (0, "New game")
    player.tap("return")
    walk_out(player)
    assert (level(player), player.screen) == ("dusk", None)

    player = start(content=campaign)
    assert player.screen.selected.label == "Continue"
    player.tap("return")
    assert level(player) == "dusk"
    walk_out(player)
    assert isinstance(player.screen, Ending)
    player.choose("Title")
    assert isinstance(player.screen, Title)


def test_a_rooms_title_waits_for_its_opening_shots_to_end(start):
    player = start(size=(160, 90))
    titled = []
    player.game.hud.notices._draw_title = lambda level, top: titled.append(level.name) or 0
    player.tap("return")
    player.wait(0.5)
    while is_cinematic(player.state):
        player.picture()
        assert not titled
        player.wait(0.5)
    player.picture()
    assert titled == ["waking"]


def test_a_chapter_opens_once_it_is_reached_and_all_works_by_pad_alone(start, campaign):
    player = start(content=campaign)
    pad = Pad(player)
    pad.choose("Map")
    assert [mark.is_open for mark in player.screen.marks.values()] == [True, False]
    pad.tap("dpad_right", "a")
    walk_out(player)
    pad.tap("start")
    pad.choose("Title")
    pad.choose("Map")
    assert [mark.is_open for mark in player.screen.marks.values()] == [True, True]
    pad.tap("dpad_left", "a")
    assert (level(player), player.state.save.level, player.screen) == ("dawn", "dawn", None)
    pad.tap("start")
    pad.choose("Quit")
    assert not player.game.is_running


def test_new_game_asks_first_and_then_erases_all_but_the_settings(start, campaign, tmp_path):
    player = start(content=campaign, settings=Settings(captions=True))
    player.tap("return")
    player.game.guess("Open", "hello")
    walk_out(player)
    player = start(content=campaign)
    player.choose("New game")
    player.tap("return")  # The first answer is the safe one.
    assert (level(player), player.game.journal.by_word) == ("dusk", {"Open": "hello"})
    player.choose("New game")
    player.choose("Erase")

    player = start(content=campaign)
    assert (level(player), player.game.journal.by_word) == ("dawn", {})
    assert player.game.journal.reached == ("dawn",)
    assert player.game.pen.settings.captions


def test_the_pause_menu_restarts_the_level_after_asking(start):
    player = start("second_playable")
    player.arrange("use r_open\nuse r_door\nsettle\nwalk hall")
    player.tap("p")
    player.choose("Restart level")
    assert player.get("court_gate.status") == "Open"
    player.choose("Restart")
    assert (player.get("court_gate.status"), player.get("Open.learned")) == ("Closed", True)


def test_every_setting_can_be_changed_by_pad_and_is_remembered(start):
    player = start(OPEN_FLOOR)
    pad = Pad(player)
    pad.tap("start")
    pad.choose("Settings")
    while player.screen.selected.adjust:
        pad.tap("dpad_left", "dpad_down")
    pad.choose("Gamepad")
    pad.choose("Drawing board")
    pad.pull(pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
    changed = player.game.pen.settings
    for field in attrs.fields(Settings):
        assert getattr(changed, field.name) != field.default, field.name
    options = player.game.picture.view.options
    assert options.reduced_flash and options.reduced_motion and options.high_contrast  # noqa: PT018

    player = start(OPEN_FLOOR)
    assert player.game.pen.settings == changed
    Pad(player).pull(pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
    player.wait(0.1)
    assert player.get("board.open")


def test_a_key_that_is_taken_trades_places_and_menus_still_answer(start):
    player = start(OPEN_FLOOR)
    player.tap("p")
    player.choose("Settings")
    player.choose("Keyboard")
    player.choose("Use a rune")
    player.tap("escape")
    bindings = player.game.pen.settings.bindings
    assert [control_for(bindings, action, "keyboard") for action in ("interact", "back")] == [
        "escape",
        "f",
    ]
    player.tap("escape", "escape", "escape")
    assert player.screen is None


def test_the_mouse_chooses_a_row_and_sets_a_volume(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.tap("p")
    player.wait(0.5)
    player.picture()
    settings_row = player.game.pen.spots[5]
    player.click(player.pixel_of((settings_row.left + 60, settings_row.top + 10)))
    player.picture()
    third_notch = player.game.pen.spots[1 + 3]
    player.click(player.pixel_of((third_notch.left + 7, third_notch.top + 14)))
    assert player.game.pen.settings.master_volume == 30


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 1, "captions": tr', "not valid JSON"),
        ('{"version": 1, "captions": "yes"}', "expected true or false"),
        ('{"version": 1, "text_size": 0}', "text_size is one of"),
        ('{"version": 1, "bindings": []}', "bound once"),
        (
            '{"version": 1, "bindings": [{"action": "up", "key": "ww", "button": "a"}]}',
            "unknown key",
        ),
        ("", "is empty"),
    ],
)
def test_damaged_settings_are_set_aside(tmp_path, text, cause):
    problems = []
    for _ in range(2):
        path = write(tmp_path / "settings.json", text)
        assert settings_file(path, problems.append).read() is None
    assert [path.read_text() for path in sorted(tmp_path.glob("settings.*"))] == [text, text]
    assert cause in problems[0].message
    assert "settings.damaged-2.json" in problems[1].message


def test_settings_of_a_newer_release_are_left_alone_and_the_player_is_told(start, tmp_path):
    path = write(tmp_path / "settings.json", '{"version": 99, "colour": "blue"}')
    player = start(OPEN_FLOOR)
    assert json.loads(path.read_text()) == {"version": 99, "colour": "blue"}
    assert any("version 2" in message for message in player.game.hud.notices.messages)


@pytest.mark.parametrize(
    ("milliseconds", "quality"),
    [((30, 60, 90), "low"), ((4, 9, 25), "medium"), ((1, 1, 2), "high")],
)
def test_the_first_launch_picks_a_quality_that_holds(
    start, tmp_path, monkeypatch, milliseconds, quality
):
    costs = dict(zip(("low", "medium", "high"), milliseconds, strict=True))
    monkeypatch.setattr(
        Picture, "_time_frame", lambda picture: costs[picture.view.options.quality] / 1000
    )
    path = write(tmp_path / "settings.json", "damaged")
    start(OPEN_FLOOR)
    assert json.loads(path.read_text())["quality"] == quality


def test_a_guess_is_typed_or_picked_with_a_pad_and_kept(start, tmp_path):
    player = start("second_playable", saves=tmp_path / "saves")
    player.arrange("reach r_open")
    player.tap("g", "w", "p")  # Letters are text here, and neither walk nor pause.
    player.post(pygame.TEXTINPUT, text="öffnen\x1bq")
    player.tap("backspace", "return")
    player.arrange("reach r_door")
    Pad(player).tap(
        "rightshoulder", "dpad_right", "a", "dpad_left", "a", "dpad_down", "a", "x", "start"
    )

    player = start("second_playable", saves=tmp_path / "saves")
    assert player.game.journal.by_word == {"Open": "öffnen", "Door": "ba"}


def test_hints_grow_plainer_and_go_once_they_are_followed(start):
    player = start("second_playable")
    hints, given = player.game.hints, []
    for _ in range(4):
        player.tap("h")
        player.until(lambda: hints.hint)
        given.append(hints.hint)
    assert [hint.kind for hint in given] == ["look", "noun", "sentence", "how"]
    assert given[-1].runes == ("r_open", "r_door")
    player.arrange("use r_open\nuse r_door")
    player.wait(1)
    assert "rule" in kinds(player.events)
    assert hints.hint is None


def test_only_an_earned_word_is_named_or_defined(start, monkeypatch):
    shown, draw = [], Pen.text
    monkeypatch.setattr(
        Pen, "text", lambda pen, text, *rest: (shown.append(text), draw(pen, text, *rest))
    )
    player = start(OPEN_FLOOR, settings=Settings(captions=True))
    player.arrange(
        "place rune r_rise Rise 1 0\nplace rune r_stone Stone 5 0\nplace object stone Stone 5 3"
    )
    for place, keys in (("r_rise", "f g escape"), ("r_stone", "f e e p escape m")):
        player.arrange(f"reach {place}")
        for key in keys.split():
            player.tap(key)
            player.wait(0.6)
            player.picture()
    assert "A word is remembered" in shown
    assert not [text for text in shown if "rise" in text.lower() or "stone" in text.lower()]

    player.arrange("palace focus Rise")
    player.picture()
    assert not {"Rise", "To go up for a while."} & set(shown)
    player.game.note(player.game.journal.having_earned(["Rise"]))
    player.picture()
    assert {"Rise", "To go up for a while."} <= set(shown)


def test_text_size_enlarges_the_prompts(start):
    widths = []
    for size in (100, 150):
        player = start(
            OPEN_FLOOR, size=(640, 360), settings=Settings(text_size=size, high_contrast=True)
        )
        widths.append((player.picture()[-20, :320].sum(axis=-1) == 0).nonzero()[0].max())
    assert widths[1] > 1.25 * widths[0]


def test_text_is_unharmed_when_the_atlas_fills_up(start, monkeypatch):
    pictures = []
    for side in (4096, 128):
        monkeypatch.setattr(atlas, "_SIDE", side)
        player = start(OPEN_FLOOR, size=(640, 360))
        player.tap("p")
        player.choose("Settings")
        player.wait(0.5)
        player.picture()
        pictures.append(player.picture()[:, :250])
    assert abs(pictures[0] - pictures[1]).max() <= 2


@pytest.mark.parametrize("size", [(1, 1), (7, 900), (900, 7)])
def test_every_screen_can_be_drawn_in_any_window(start, campaign, size):
    player = start(content=campaign, size=size, settings=Settings(text_size=150))
    game = player.game
    player.arrange("learn Open Door Light\nplace mural m 1 0 noun=Door words=Door\nwait 1t")
    game.note(game.journal.having_read("dawn", "m"))
    others = MountainMap, Deciphering, Lexicon, Rereading, SettingsMenu, Ending
    for screen in (GuessScreen(game, "Open"), *(kind(game) for kind in others)):
        game.open(screen)
        player.wait(0.1, draw=True)
    game.resume("board")
    player.wait(0.4, draw=True)
    assert (game.window.size, game.hud.board.presence) == (size, 1)
    assert game.window.context.error == "GL_NO_ERROR"


def test_the_debug_key_draws_the_overlay(start):
    player = start("second_playable")
    player.tap("f3")
    with_overlay = player.picture()
    player.key("f3", True)
    player.frame()
    assert (abs(player.picture() - with_overlay).max(axis=-1) > 40).sum() > 300


def test_the_opening_waits_for_the_game_to_begin(start):
    player = start()
    for _ in range(4):
        player.wait(0.25, draw=True)
        assert player.game.picture.view.lead is None
    player.choose("New game")
    player.wait(1)
    player.picture()
    assert player.game.picture.view.lead.show.receiver.id == "opening"
