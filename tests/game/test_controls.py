"""Keys, the mouse and pads become the right `Input`, at any frame rate."""

# ruff: noqa: E402

import itertools
import random

import pytest
from graphics import require_opengl
from support import kinds

require_opengl()

import pygame
from players import TICK, Pad
from rephrased_render.app.clock import TickClock
from rephrased_render.controls.actions import ACTIONS, DEFAULT_BINDINGS, control_for, rebind
from rephrased_render.preferences.settings import Settings

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.levels import OPEN_FLOOR


@pytest.mark.parametrize("rate", [4, 13, 30, 60, 144, 1000])
def test_a_second_is_sixty_ticks_at_any_frame_rate(rate):
    clock = TickClock()
    assert sum(clock.due(1 / rate) for _ in range(rate)) == 60


def test_after_a_stall_a_quarter_second_catches_up_and_no_more_is_owed():
    clock = TickClock()
    assert [clock.due(10), clock.due(TICK), clock.due(TICK / 2)] == [15, 1, 0]
    assert clock.fraction == pytest.approx(0.5, abs=1e-6)


def test_game_speed_scales_the_ticks(start):
    player = start(OPEN_FLOOR, settings=Settings(game_speed=50))
    player.wait(1)
    assert player.state.tick == 30


@pytest.mark.parametrize("frame_seconds", [TICK / 8, TICK, 5 * TICK])
def test_a_tap_counts_once_at_any_frame_rate(start, frame_seconds):
    player = start(OPEN_FLOOR)
    player.arrange("place rune r Open 1 0")
    for _ in range(3):  # All within one frame.
        player.key("f", True)
        player.key("f", False)
    for _ in range(40):
        player.frame(frame_seconds)
    reasons = [event.reason for event in player.events if event.kind == "pending"]
    assert reasons == ["activated", "cancelled", "activated"]


def test_a_held_direction_repeats_in_a_menu_but_a_stall_is_no_hold(start):
    player = start(OPEN_FLOOR)
    player.tap("p")
    player.key("down", True)
    player.frame(3)
    assert player.screen.index == 1
    player.wait(0.5)
    assert player.screen.index == 3


def test_a_held_button_counts_once(start):
    player = start(OPEN_FLOOR)
    player.key("e", True)
    player.wait(2)
    assert kinds(player.events) == ["board.open"]


@pytest.mark.parametrize(
    ("key", "way"), [("w", (0, -1)), ("a", (-1, 0)), ("down", (0, 1)), ("right", (1, 0))]
)
def test_up_on_the_keys_is_up_on_the_screen(start, key, way):
    player = start(OPEN_FLOOR)
    player.key(key, True)
    player.wait(0.5)
    player.picture()
    before, after = map(player.game.picture.project, (Vector(), player.state.scene.player.position))
    moved = [round((b - a) / 5) for a, b in zip(before, after, strict=True)]
    assert [(steps > 0) - (steps < 0) for steps in moved] == list(way)


def test_a_tap_shorter_than_a_frame_still_takes_a_step(start):
    player = start(OPEN_FLOOR)
    player.tap("d")
    player.wait(0.2)
    assert player.state.scene.player.position == (47, 47, 0)


def test_losing_focus_stops_walking(start):
    player = start(OPEN_FLOOR)
    player.key("w", True)
    player.wait(0.2)
    player.post(pygame.WINDOWFOCUSLOST)
    player.frame()
    stopped_at = player.state.scene.player.position
    player.wait(0.5)
    assert player.state.scene.player.position == stopped_at != (0, 0, 0)


def test_opening_the_board_stops_walking_and_a_key_released_there_does_not_stick(start):
    player = start(OPEN_FLOOR)
    player.key("w", True)
    player.wait(0.2)
    player.tap("e")
    stopped_at = player.state.scene.player.position
    player.wait(1)
    assert player.get("board.selected") == "core"
    player.key("w", False)
    player.tap("e")
    player.wait(0.5)
    assert player.state.scene.player.position == stopped_at


def test_presses_in_one_frame_keep_their_order_across_a_board_and_a_menu(start):
    player = start(OPEN_FLOOR)
    for name in ("e", "d", "space", "p", "down"):
        player.key(name, True)
        player.key(name, False)
    player.frame(5 * TICK)
    assert (player.get("board.selected"), player.get("board.lit")) == ("half1", 1)
    assert player.screen.selected.label == "Hint"


def test_escape_steps_back_and_then_pauses(start):
    player = start(OPEN_FLOOR)
    player.tap("e", "escape")
    assert not player.get("board.open")
    assert player.screen is None
    player.tap("escape")
    paused_at = player.state.tick
    player.wait(1)
    assert (player.screen.heading, player.state.tick) == ("Paused", paused_at)


def test_one_key_picks_up_and_puts_down_and_another_resets(start):
    player = start(OPEN_FLOOR)
    player.arrange("place rune r Open 1 0 portable=on")
    player.tap("q", "q", "r")
    assert [kind for kind in kinds(player.events) if kind != "candidate"] == [
        "rune.pickup",
        "rune.drop",
        "reset",
    ]


@pytest.mark.parametrize("modifier", ["LALT", "RALT", "LGUI", "RGUI", "LCTRL", "RCTRL"])
def test_a_shortcut_of_the_desktop_does_nothing_in_the_world_or_in_a_menu(start, modifier):
    player, mod = start(OPEN_FLOOR), getattr(pygame, f"KMOD_{modifier}")
    player.tap("r", "m", "e", "w", "escape", mod=mod)
    assert (player.events, player.screen, player.get("player.y")) == ([], None, 0)
    player.tap("p")
    player.tap("return", mod=mod)
    assert player.screen.heading == "Paused"


def test_shift_and_the_locks_make_no_shortcut_and_a_key_let_go_under_alt_does_not_stick(start):
    player = start(OPEN_FLOOR)
    player.tap("r", mod=pygame.KMOD_LSHIFT | pygame.KMOD_CAPS | pygame.KMOD_NUM)
    assert kinds(player.events) == ["reset"]
    player.key("w", True)
    player.key("w", False, pygame.KMOD_LALT)
    player.wait(1)
    assert 0 < player.get("player.y") < 0.1


def test_a_modifier_can_be_bound_and_is_then_a_key_like_any_other(start):
    bindings = rebind(DEFAULT_BINDINGS, "board", "keyboard", "lctrl")
    player = start(OPEN_FLOOR, settings=Settings(bindings=bindings))
    player.tap("lctrl", "space", mod=pygame.KMOD_LCTRL)
    assert player.get("board.lit") == 1


@pytest.mark.parametrize("form", ["object", "carving", "natural", "structure"])
def test_a_click_on_what_bears_a_rune_uses_it(start, form):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.arrange(f"place rune word Open 4 2 form={form}")
    player.picture()
    # A structure is a ring on two legs.
    east, north = (4440, 2440) if form == "structure" else (4000, 2000)
    player.click(player.game.picture.project(Vector(east, north, 700)))
    player.until(lambda: player.game.pilot.walker.target is None)
    assert player.get("pending") == "Open"


def test_a_click_on_one_of_two_close_runes_uses_that_one(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.arrange("place rune first Open 3 3\nplace rune second Door 3.3 3.3")
    player.picture()
    player.click(player.game.picture.view.glyph_circle("second")[:2])
    player.until(lambda: player.game.pilot.walker.target is None)
    assert player.get("pending") == "Door"


def test_a_click_walks_there_and_a_click_on_a_rune_uses_it(start):
    player = start("second_playable", size=(640, 360))
    player.picture()
    beyond_the_pool = Vector(7000, 3000)
    player.click(player.game.picture.project(beyond_the_pool))
    player.until(lambda: player.game.pilot.walker.target is None)
    assert player.state.scene.player.position == pytest.approx(beyond_the_pool, abs=150)

    player.picture()
    player.click(player.game.picture.project(Vector(2000, 6000, 1900)))
    player.until(lambda: player.get("pending") == "Open")


def test_a_click_goes_round_an_exit(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.arrange("place exit out 2.5 0")
    player.picture()
    beyond_the_exit = Vector(5000, 0)
    player.click(player.game.picture.project(beyond_the_exit))
    player.until(lambda: player.game.pilot.walker.target is None)
    assert player.state.scene.player.position == pytest.approx(beyond_the_exit, abs=150)
    assert not player.get("solved")


def test_a_click_behind_a_shut_gate_goes_nowhere(start):
    player = start("second_playable")
    player.picture()
    player.click(player.game.picture.project(Vector(7000, 11000)))
    player.until(lambda: player.game.pilot.walker.unreachable)
    assert player.state.scene.player.position == (3000, 3000, 0)


def test_a_click_behind_a_gate_that_is_about_to_open_waits_for_it(start):
    player = start("second_playable")
    player.arrange("use r_open\nuse r_door")
    walker = player.game.pilot.walker
    walker.start(player.state.scene, Vector(7000, 11000))
    walker._search.result()
    player.until(lambda: walker.target is None)
    assert player.state.scene.player.position[:2] == (7000, 11000)


def test_a_click_goes_when_its_way_opens_though_something_else_still_moves(start):
    player = start("borrowed_shade")
    player.arrange("walk 13 3\ndraw Move\ndraw Stone\nsettle\ndraw Grow\ndraw Stone\nsettle")
    player.arrange("draw Wake\ndraw Stone\nwait 2s")
    walker = player.game.pilot.walker
    walker.start(player.state.scene, Vector(3500, 7800))
    assert walker._search.result() is None
    player.until(lambda: walker._search is None or walker._search.result())
    assert player.get("pebble.busy")


def test_the_next_room_is_not_called_solved(start):
    player = start("waking")
    player.arrange("settle\nuse r_open\nuse r_door\nsettle")
    scene, notices = player.state.scene, player.game.hud.notices
    player.game.pilot.walker.start(scene, scene.stage.actors["onward"].position(scene))
    player.until(lambda: "Solved" in [note.text for note in notices._notes])
    player.until(lambda: player.get("level") != "waking")
    assert "Solved" not in [note.text for note in notices._notes]


def test_a_long_title_is_shown_whole(start, monkeypatch):
    player, written = start("three_lamps"), []
    monkeypatch.setattr(player.game.pen, "text", lambda text, *_: written.append(text))
    player.game.hud.notices._draw_title(player.state.scene.stage.level, 0)
    assert "The Lamplighter's Pier" in written


@pytest.mark.parametrize("interruption", ["e", "s"])
def test_a_key_ends_a_clicked_walk(start, interruption):
    player = start(OPEN_FLOOR)
    player.picture()
    player.click(player.game.picture.project(Vector(6000, 0)))
    player.until(lambda: player.get("player.x") > 0)
    player.tap(interruption, interruption)
    player.wait(2)
    assert player.get("player.x") < 1


def test_a_stick_has_a_dead_zone_and_is_analogue_beyond_it(start):
    player = start(OPEN_FLOOR)
    pad, walked = Pad(player), []
    for lean in (0.2, 0.6, 1):
        player.arrange("teleport 0 0")
        pad.lean(lean * 0.707, lean * 0.707)
        player.wait(1)
        walked.append(player.get("player.y"))
        pad.lean(0, 0)
    assert walked == pytest.approx([0, 2, 4], abs=0.05)


def test_an_unplugged_pad_stops_walking_and_works_when_plugged_in_again(start):
    player = start(OPEN_FLOOR)
    pad = Pad(player)
    pad.lean(1, 0)
    player.wait(0.2)
    pad.unplug()
    stopped_at = player.state.scene.player.position
    player.wait(0.5)
    assert player.state.scene.player.position == stopped_at != (0, 0, 0)
    pad.plug_in()
    pad.tap("y")
    assert player.get("board.open")


@pytest.mark.parametrize(("twin_button", "frames_late"), [("y", 0), ("y", 1), ("y", 4), ("b", 1)])
def test_one_pad_seen_as_two_presses_once(start, frames_late, twin_button):
    player = start(OPEN_FLOOR)
    pad, twin = Pad(player), Pad(player)
    for _ in range(3):
        for frame in range(10):
            pad.button("y", frame < 3)
            twin.button(twin_button, 0 <= frame - frames_late < 3)
            player.frame()
    assert kinds(player.events) == ["board.open", "board.close", "board.open"]


def test_one_stick_seen_as_two_walks_no_faster_and_moves_one_row(start):
    player = start(OPEN_FLOOR)
    pads = Pad(player), Pad(player)
    for pad in pads:
        pad.lean(0.6 * 0.707, 0.6 * 0.707)
    player.wait(1)
    assert player.get("player.y") == pytest.approx(2, abs=0.05)
    player.tap("p")
    for pad in pads:  # A slow lean can pass the threshold of one long before the other's.
        pad.lean(0, -1)
        player.wait(0.15 if pad is pads[1] else 0.2)
    assert player.screen.index == 1


def test_a_second_pad_can_be_picked_up(start):
    player = start(OPEN_FLOOR)
    for pad in (Pad(player), Pad(player)):
        pad.tap("y")
        player.wait(0.3)
    assert kinds(player.events) == ["board.open", "board.close"]


def test_prompts_follow_the_device_last_touched_and_its_binding(start):
    bindings = rebind(DEFAULT_BINDINGS, "interact", "keyboard", "k")
    player = start(OPEN_FLOOR, settings=Settings(bindings=bindings))
    pad, prompts = Pad(player), player.game.prompts
    assert prompts.caps_for("interact") == ["K"]
    pad.tap("a")
    assert prompts.caps_for("interact") == ["A"]
    player.tap("z")
    assert prompts.caps_for("interact") == ["K"]


def test_no_rebinding_leaves_two_actions_on_one_control():
    chance, bindings = random.Random(1), DEFAULT_BINDINGS
    for _ in range(300):
        action, button = chance.choice(list(ACTIONS)), chance.choice(DEFAULT_BINDINGS).button
        bindings = rebind(bindings, action, "pad", button)
        assert control_for(bindings, action, "pad") == button
        for first, second in itertools.combinations(bindings, 2):
            shared = set(ACTIONS[first.action].contexts) & set(ACTIONS[second.action].contexts)
            assert first.button != second.button or not shared
