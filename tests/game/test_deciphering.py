"""Names are earned in sets, and nothing gives one away before that."""

# ruff: noqa: E402

import json
import random
import re

import pytest
from graphics import require_opengl
from mountains import write_mountain
from support import write

require_opengl()

import pygame
from players import Pad
from rephrased_render.language.likenesses import likeness
from rephrased_render.language.sets import form_sets
from rephrased_render.preferences.journal import Journal, journal_file
from rephrased_render.preferences.settings import Settings
from rephrased_render.sound.cues import CUES
from rephrased_render.ui import atlas
from rephrased_render.ui.pen import Pen
from rephrased_render.ui.screens.deciphering import Deciphering
from rephrased_render.ui.screens.lexicon import Lexicon

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content

WORDS = load_content().words
THREE = ("Door", "Open", "Rise")


@pytest.fixture
def mountain(tmp_path):
    return write_mountain(tmp_path / "team", 1, 1, 2, 'offered = ["Rise"]')


def go(player, x, y):
    player.arrange(f"teleport {x} {y}")
    player.wait(0.1)


@pytest.fixture
def ready(start, mountain):
    """Two words learned with nothing filmed, and a third seen in a mural."""
    player = start(content=mountain, settings=Settings(quality="low", reduced_motion=True))
    player.tap("return")
    player.arrange("learn Open Door")
    assert not player.game.study.sets
    go(player, 7, 4.5)
    return player


def lay(player, glyphs, press, right="right", accept="return"):
    choices, at = player.screen.set.choices, 0
    for glyph in glyphs:
        press(*[right] * ((choices.index(glyph) - at) % len(choices)), accept)
        at = choices.index(glyph)
    player.wait(0.4)


@pytest.fixture
def written(monkeypatch):
    """Each run of text that is measured for drawing."""
    runs, width = set(), atlas.text_width
    monkeypatch.setattr(
        atlas, "text_width", lambda text, *rest: runs.add(text) or width(text, *rest)
    )
    return runs


@pytest.mark.parametrize("seed", range(20))
def test_every_word_is_earned_in_the_end_in_sets_of_three_or_four(seed):
    dice, named = random.Random(seed), set()
    order = dice.sample(list(WORDS), dice.randint(3, len(WORDS)))
    for count in range(1, len(order) + 1):
        met, is_last = order[:count], count == len(order)
        while (sets := form_sets(WORDS, met, named, is_last=is_last)) and (
            is_last or dice.random() < 0.3
        ):
            chosen = dice.choice(sets)
            assert len(chosen.meanings) in (3, 4)
            assert set(met) >= set(chosen.meanings) < set(chosen.choices)
            assert len(set(chosen.choices)) == 8
            assert not named.issuperset(chosen.meanings)
            named.update(chosen.meanings)
    assert named == set(order)


def test_every_word_has_a_likeness_of_its_own():
    stage = Simulation().session.state.scene.stage
    murals = [likeness(stage, word, WORDS) for word in WORDS]
    assert len({(mural.shape, mural.bodies) for mural in murals}) == len(WORDS)


def test_a_set_is_announced_earned_by_pad_and_kept(ready, start, mountain):
    told = []
    ready.game.hud.notices.note = lambda text, *_: told.append(text)
    ready.wait(3)
    assert told == ["Glyphs to decipher"]
    ready.game.guess("Door", "arch")
    pad = Pad(ready)
    pad.tap("back", "y")
    assert sorted(ready.screen.set.meanings) == list(THREE)
    lay(ready, ready.screen.set.meanings, pad.tap, "dpad_right", "a")
    assert not ready.game.journal.names
    pad.tap("a")
    ready.wait(2)
    pad.tap("a")
    assert isinstance(ready.screen, Lexicon)

    player = start(content=mountain)
    assert player.game.journal.labels == {word: word.upper() for word in THREE}
    player.game.new_game()
    assert (player.game.journal.names, player.game.journal.read) == ((), ())
    player.game.show_title()
    player.game.bring_back(player.game.earlier_games[0])
    assert sorted(player.game.journal.names) == list(THREE)


def test_the_mouse_lays_a_glyph_by_a_click_or_a_drag(ready):
    ready.tap("m", "e")
    screen = ready.screen
    ready.wait(0.4)
    ready.picture()
    first, second, third = screen.set.meanings
    left, top, _ = screen.card_place(2)
    ready.click(ready.pixel_of(screen.choice_centre(first)))
    ready.drag(ready.pixel_of(screen.choice_centre(third)), ready.pixel_of((left + 99, top + 99)))
    ready.click(ready.pixel_of(screen.choice_centre(second)))
    ready.click(ready.pixel_of((640, 684)))
    assert sorted(ready.game.journal.names) == list(THREE)


def test_the_marked_card_is_wide_and_its_pictures_are_begun_before_the_palace(ready):
    album = ready.game.album
    begun = set(album._artwork._loads)
    ready.tap("m", "e")
    for marked in range(2):
        ready.picture()
        widths = [ready.screen.card_place(index)[2] for index in range(3)]
        assert [width > 500 for width in widths] == [index == marked for index in range(3)]
        ready.tap("return")
    assert {key for key in album._artwork._loads if key[0] != "sketch"} == begun


def test_a_wrong_set_tells_nothing_more_and_rests_even_over_a_launch(ready, start, mountain):
    ready.tap("m", "e")
    (first, second, third), choices = ready.screen.set
    decoys = [word for word in choices if word not in THREE]
    lay(ready, (first, second, decoys[0]), ready.tap)
    ready.tap("return")
    assert (ready.game.journal.names, ready.game.journal.misses) == ((), 1)
    assert list(ready.screen.matches.values()) == [first, second, decoys[0]]

    player = start(content=mountain)
    player.tap("return", "m", "e")
    lay(player, (first, second, third), player.tap)
    player.tap("return")
    assert not player.game.journal.names
    player.game.pen.now += 20
    player.tap("return")
    assert (len(player.game.journal.names), player.game.journal.misses) == (3, 0)


def test_no_name_or_definition_is_drawn_until_it_is_earned(ready, written):
    def tour():
        written.clear()
        go(ready, 4, 4.5)
        ready.game.hud.notices.announce(ready.state.scene.stage.level)
        for keys in ("", "e", "e p", "down return", "escape escape m q", "escape e", "escape"):
            ready.tap(*keys.split())
            ready.wait(0.35)
            ready.picture()
        ready.arrange("palace focus Door")
        ready.picture()
        ready.tap("m")
        return " ".join(written).lower()

    secrets = "door", "open", "rise", WORDS["Door"].definition.lower()
    before = tour()
    assert "we" in before.split()
    assert [secret for secret in secrets if secret in before] == []
    ready.game.note(ready.game.journal.having_earned(THREE))
    after = tour()
    assert [secret for secret in secrets if secret not in after] == []


def test_no_caption_of_a_sound_has_a_name_in_it():
    names = re.compile(rf"\b({'|'.join(WORDS)})s?\b", re.IGNORECASE)
    assert [cue.caption for cue in CUES.values() if names.search(cue.caption)] == []


def test_the_board_shows_what_was_read_in_a_room_that_offers_a_word(ready, monkeypatch):
    shown = []
    monkeypatch.setattr(Pen, "word_on_base", lambda _, word, at, *__: shown.append((word, at[0])))
    go(ready, 4, 4.5)
    ready.tap("e")
    ready.wait(0.4)
    ready.picture()
    assert [word for word, x in shown if x < 500] == ["Rise", "Open"]


def test_a_glyph_with_no_rune_is_guessed_at_where_it_is_read_again(ready):
    ready.tap("m", "q", "return")
    ready.post(pygame.TEXTINPUT, text="float")
    ready.tap("return")
    assert ready.game.journal.labels == {"Rise": "float"}


def test_a_teams_word_that_is_only_ever_read_is_earned_last(start, tmp_path):
    verb = 'type = "verb"\ndefinition = "To hum."\nglyph = { parts = ["limb2"] }'
    write(tmp_path / "team/words.toml", f"[words.Hum]\n{verb}")
    slab = 'inscriptions = [{ id = "slab", x = 0, y = 0, text = "{hum}!" }]'
    room = write(tmp_path / "room.toml", f'known = ["Open", "Door"]\n{slab}')
    player = start(room, content=[tmp_path / "team"])
    player.tap("m", "e")
    assert isinstance(player.screen, Deciphering)
    player.wait(0.2, draw=True)
    assert sorted(player.screen.set.meanings) == ["Door", "Hum", "Open"]


def test_a_first_journal_keeps_its_guesses_and_two_copies_merge(tmp_path):
    first = {"version": 1, "guesses": [{"word": "Sun", "text": "wheel"}], "reached": ["dawn"]}
    write(tmp_path / "journal.json", json.dumps(first))
    one, other = (journal_file(tmp_path, pytest.fail) for _ in range(2))
    ours, theirs = one.read(), other.read()
    one.write(ours.having_earned(["Open"]).having_read("dawn", "a").having_missed())
    other.write(theirs.having_earned(["Door"]).having_read("dawn", "b"))
    both = one.read()
    assert both.labels == {"Sun": "wheel", "Open": "OPEN", "Door": "DOOR"}
    assert (both.read, both.misses) == (
        Journal().having_read("dawn", "a").having_read("dawn", "b").read,
        1,
    )
