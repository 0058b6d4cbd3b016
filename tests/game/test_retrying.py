"""Unsay, saying a sentence again, recalling a word, the verb's head, and dead ends."""

# ruff: noqa: E402

import itertools
import json
import math

import attrs
import pytest
from graphics import require_opengl
from support import write

require_opengl()

from players import Pad, replayed
from rephrased_render.controls.actions import (
    ACTIONS,
    BUTTON_NAMES,
    DEFAULT_BINDINGS,
    UNBOUND,
    action_of,
    control_for,
    rebind,
)
from rephrased_render.controls.word_list import WordList
from rephrased_render.preferences.journal import Journal, journal_file
from rephrased_render.preferences.settings import settings_file
from rephrased_render.ui.hint_card import rows_of

from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.engine.hashing import digest

ROOM = '''
    start = [1, 1]
    map = """
    #########
    #....####
    #.......#
    #....####
    #########
    """
    runes = [
        { id = "r_open", word = "Open", x = 1, y = 1 },
        { id = "r_door", word = "Door", x = 4, y = 3 },
        { id = "r_close", word = "Close", x = 1, y = 3 },
    ]
    objects = [{ id = "gate", noun = "Door", x = 5, y = 2 }]
    exits = [{ id = "out", x = 7, y = 2 }]
'''
# The gate is open, and nothing here could open it again.
TRAP = '''
    start = [1, 1]
    board = false
    map = """
    #########
    #....####
    #.......#
    #....####
    #########
    """
    runes = [
        { id = "r_rotate", word = "Rotate", x = 1, y = 1 },
        { id = "r_mirror", word = "Mirror", x = 3, y = 1 },
        { id = "r_door", word = "Door", x = 4, y = 3 },
        { id = "r_close", word = "Close", x = 1, y = 3 },
    ]
    objects = [
        { id = "gate", noun = "Door", x = 5, y = 2, status = "Open" },
        { id = "glass", noun = "Mirror", x = 4, y = 1 },
    ]
    exits = [{ id = "out", x = 7, y = 2 }]
'''
LEFT_TRIGGER, RIGHT_TRIGGER = 4, 5


@pytest.fixture
def room(start, tmp_path):
    return lambda text=ROOM, **options: start(write(tmp_path / "room.toml", text), **options)


def kinds(player):
    return [event.kind for event in player.events]


def notes(player):
    return [note.text for note in player.game.hud.notices._notes]


def click_rune(player, id):
    scene, walker = player.state.scene, player.game.pilot.walker
    walker.start(scene, scene.stage.runes[id].position(scene))
    player.until(lambda: walker.target is None)


def say(player, *runes):
    for id in runes:
        click_rune(player, id)
    player.until(lambda: not (player.state.scene.activity.orb or player.get("gate.busy")))


def draw(player, word):
    content = player.game.pen.content
    for stroke in content.board.ids(content.patterns[word]):
        player.click(player.pixel_of_stroke(stroke))
    player.wait(0.7)


def lit(player):
    return set(player.game.pen.content.board.ids(player.state.scene.activity.board.lit))


def again(player, press=lambda player: player.tap("x")):
    press(player)
    player.until(lambda: not player.game.pilot.repeater.is_under_way)


def test_unsay_works_by_key_pad_and_mouse_and_is_replayed(room, tmp_path):
    player = room(record=tmp_path / "play.scenario")
    player.tap("z")
    assert notes(player) == ["Nothing to take back"]

    def click_its_prompt():
        player.picture()
        spot = next(spot for spot in player.game.pen.spots if spot.click.args == ("unsay",))
        player.click(player.pixel_of((spot.left + 20, spot.top + 20)))

    pad = Pad(player)
    for press in (lambda: player.tap("z"), lambda: pad.pull(LEFT_TRIGGER), click_its_prompt):
        say(player, "r_open", "r_door")
        assert player.get("gate.status") == "Open"
        press()
        assert (player.get("gate.status"), notes(player)) == ("Closed", ["Unsaid"])
    click_its_prompt()
    assert kinds(player)[-1] == "unsay.refused"
    played = digest(player.state)
    player.quit()
    assert digest(replayed(tmp_path / "play.scenario")) == played


def released(bindings):
    return [binding for binding in bindings if not ACTIONS[binding.action].is_added]


def opened_as_released(tmp_path, bindings):
    document = {"version": 1, "captions": True, "bindings": [*map(attrs.asdict, bindings)]}
    problems, path = [], write(tmp_path / "settings.json", json.dumps(document))
    settings = settings_file(path, problems.append).read()
    assert (problems, settings.captions) == ([], True)
    assert set(bindings) < set(settings.bindings)
    for binding, device in itertools.product(settings.bindings, ("keyboard", "pad")):
        for context in ACTIONS[binding.action].contexts[:2]:
            if (control := binding.control(device)) != UNBOUND:
                assert action_of(settings.bindings, device, control, context) == binding.action
    return settings.bindings


def test_released_settings_gain_the_new_bindings_without_a_clash(tmp_path):
    assert set(opened_as_released(tmp_path, released(DEFAULT_BINDINGS))) == set(DEFAULT_BINDINGS)
    theirs = rebind(tuple(released(DEFAULT_BINDINGS)), "clear", "keyboard", "z")
    theirs = rebind(rebind(theirs, "interact", "keyboard", "x"), "hint", "pad", "lefttrigger")
    assert control_for(opened_as_released(tmp_path, theirs), "unsay", "pad") == "righttrigger"


def test_with_every_pad_button_taken_unsay_has_none(tmp_path):
    buttons = (*BUTTON_NAMES.values(), "lefttrigger", "righttrigger")
    theirs = map(lambda old, new: old.with_control("pad", new), released(DEFAULT_BINDINGS), buttons)
    assert control_for(opened_as_released(tmp_path, [*theirs]), "unsay", "pad") == UNBOUND


def test_a_released_journal_opens_whole_and_unpractised(tmp_path):
    old = {"version": 1, "guesses": [{"word": "Open", "text": "yawn"}], "reached": ["dawn"]}
    write(tmp_path / "journal.json", json.dumps(old))
    journal = journal_file(tmp_path, pytest.fail).read()
    assert (journal.by_word, journal.reached, journal.drawings) == ({"Open": "yawn"}, ("dawn",), {})
    ours, theirs = journal.having_drawn("Open"), Journal().having_drawn("Door").having_drawn("Door")
    assert ours.merged(journal, theirs).drawings == {"Open": 1, "Door": 2}


@pytest.mark.parametrize("is_recalled", [True, False])
def test_strokes_right_after_a_word_begin_the_next_one(start, is_recalled):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.arrange("learn Open Door")
    for _ in range(3):
        player.game.note(player.game.journal.having_drawn("Open"))
    player.tap("e")
    player.wait(0.3)
    player.picture()
    if is_recalled:
        player.click(player.pixel_of(player.game.hud.board.words.places["Open"]))
    else:
        player.arrange("draw Open")
    assert player.get("board.match") == "Open"
    for stroke in ("side2", "side1", "side4", "rim1", "rim8"):
        player.click(player.pixel_of_stroke(stroke))
    player.wait(1)
    assert kinds(player).count("command") == 1


def test_a_new_word_moves_no_button(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.tap("e")
    places = {}
    for words in ("Open", "Door", "Wake Statue Bridge", "Light Close Repair Rise Stone Move Fall"):
        player.arrange(f"learn {words}")
        player.wait(0.3)
        player.picture()
        before, places = places, dict(player.game.hud.board.words.places)
        assert before.items() < places.items()


def test_a_word_drawn_three_times_is_recalled_by_mouse_keys_or_pad_and_after_a_quit(
    start, tmp_path
):
    def opened():
        player = start(OPEN_FLOOR, size=(640, 360), saves=tmp_path / "saves")
        player.arrange("learn Open Door")
        player.tap("e")
        player.wait(0.3)
        player.picture()
        return player

    def pick_by_mouse():
        player.click(player.pixel_of(player.game.hud.board.words.places["Door"]))

    player = opened()
    for _ in range(3):
        pick_by_mouse()
        assert player.get("pending") is None
        draw(player, "Door")
        player.tap("backspace")
    assert notes(player) == ["Draw a word 3 times to recall it"]

    player = opened()
    pad = Pad(player)
    by_keys = lambda: player.tap("tab", "space", "tab")  # noqa: E731
    for pick in (pick_by_mouse, by_keys, lambda: (pad.pull(RIGHT_TRIGGER), pad.tap("a"))):
        pick()
        assert player.get("pending") == "Door"
        player.tap("backspace")
    pad.tap("dpad_right", "a")
    assert (player.game.pilot.word_list.chosen, player.get("pending")) == ("Open", None)


@pytest.mark.parametrize("count", [1, 7, 25, 40])
def test_each_word_of_a_list_is_a_few_presses_away(count):
    listed, words = WordList(), [*map(str, range(count))]
    listed.show(words, words)
    reached = {"0"}
    for _ in range(8):
        for listed.chosen, way in itertools.product([*reached], ("up", "down", "left", "right")):
            listed.move(way)
            reached.add(listed.chosen)
    assert reached == set(words)


def test_the_head_is_one_key_one_button_or_one_drag_round_its_circle(start):
    player, head = start(OPEN_FLOOR, size=(640, 360)), {"half1", "half2", "core"}
    player.arrange("learn Open Door")
    player.tap("e", "h")
    player.wait(0.3)
    assert lit(player) == head
    Pad(player).tap("leftshoulder")
    player.wait(0.1)
    assert lit(player) == set()

    player.picture()
    turns = [math.radians(degrees) for degrees in range(90, 451, 20)]
    circle = ((0.28 * math.cos(turn), 0.56 + 0.28 * math.sin(turn)) for turn in turns)
    player.drag(*map(player.pixel_on_board, circle))
    player.wait(0.2)
    assert lit(player) == head
    player.drag(player.pixel_on_board((0, 0.84)), player.pixel_on_board((0, 0.28)))
    player.wait(0.2)
    assert lit(player) == head


def test_the_head_waits_for_a_blue_word_to_park(start):
    player = start(OPEN_FLOOR)
    player.arrange("learn Door\nboard open\ninput recall=Door 1t")
    player.tap("h")
    player.wait(1)
    assert (player.get("pending"), len(lit(player))) == ("Door", 3)


def test_again_walks_to_each_rune_and_any_input_stops_it(room):
    player = room()
    player.tap("x")
    assert notes(player) == ["No sentence to say again"]
    say(player, "r_open", "r_door")
    player.tap("z", "x")
    player.wait(0.1)
    player.tap("j")
    player.wait(2)
    assert kinds(player).count("command") == 1

    click_rune(player, "r_close")
    pad = Pad(player)
    again(player, lambda _: pad.pull(RIGHT_TRIGGER))
    player.wait(1.2)
    assert (kinds(player).count("command"), player.get("gate.status")) == (2, "Open")


def test_again_recalls_drawn_words_no_quicker_than_a_hand_and_waits_for_the_orb(start):
    player = start(OPEN_FLOOR, size=(640, 360))
    player.arrange("learn Open Door")
    player.tap("e")
    player.wait(0.3)
    player.picture()
    for word in ("Door", "Open"):
        draw(player, word)
    player.events.clear()
    for _ in range(2):
        again(player)
    presses = [e.tick for e in player.events if e.kind in ("board.open", "board.match")]
    assert (kinds(player).count("command"), len(presses)) == (2, 6)
    assert min(after - before for before, after in itertools.pairwise(presses)) >= 12
    assert player.game.journal.drawings == {"Door": 1, "Open": 1}


def test_again_draws_its_noun_from_where_it_was_pressed(room):
    player = room(ROOM + '    known = ["Door"]', size=(640, 360))
    click_rune(player, "r_close")
    player.tap("e")
    player.wait(0.3)
    player.picture()
    draw(player, "Door")
    player.arrange("walk 4 1")
    again(player)
    assert math.dist(player.state.scene.activity.orb.centres[0], (4000, 1000, 0)) < 100


def test_a_dead_end_offers_its_way_out_and_a_live_room_offers_nothing(room):
    player = room(TRAP)
    watch = player.game.dead_ends
    say(player, "r_rotate", "r_mirror")
    player.until(lambda: watch.is_settled)
    assert watch.way_out is None

    say(player, "r_close", "r_door")
    assert watch.way_out is None
    player.until(lambda: watch.is_settled)
    assert watch.way_out.kind == "unsay"
    plain = player.picture()
    player.wait(1.5)
    assert (player.picture() != plain)[30:60, -60:].any(axis=-1).mean() > 0.2
    player.tap("h")
    player.until(lambda: player.game.hints.hint, draw=True)
    assert [row.words for row in rows_of(player.game.hints.hint, player.state)] == [
        ("Close", "Door")
    ]
    player.tap("z")
    assert (watch.way_out, player.game.hints.hint) == (None, None)
    player.until(lambda: watch.is_settled)
    assert watch.way_out is None


def test_a_dead_end_that_was_loaded_offers_to_start_over(room, tmp_path):
    player = room(TRAP, saves=tmp_path / "saves")
    player.arrange("use r_close\nuse r_door\nsettle\nsave")
    player = room(TRAP, saves=tmp_path / "saves")
    player.until(lambda: player.game.dead_ends.is_settled)
    assert player.game.dead_ends.way_out.kind == "replay"
