"""The player is never locked out of a profile, and loses nothing that is in it."""

# ruff: noqa: E402

import json
import shutil

import attrs
import pytest
from graphics import require_opengl
from support import simulate, write

require_opengl()

from players import Pad
from rephrased_render.app.run import Plan, Run
from rephrased_render.preferences.settings import Settings, settings_file

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.input import Input
from rephrased_sim.script.commands.set_up import learn
from rephrased_sim.script.session import Session

NEWER = '{"version": 99}'


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def played(start, campaign):
    """Leave a game saved inside the second room, with a word and a guess."""
    player = start(content=campaign)
    player.tap("return")
    player.arrange("teleport 1 4")
    player.wait(0.1)
    player.game.guess("Open", "hello")
    player.arrange("learn Open\nteleport 2 2\nsave")
    player.quit()


def place(player):
    return player.state.scene.stage.level.name, player.get("player.y")


def told(player):
    return "\n".join(player.game.hud.notices.messages)


def assert_is_the_played_game(player):
    assert place(player) == ("dusk", 2)
    assert player.get("Open.learned")
    assert player.game.journal.by_word == {"Open": "hello"}


def move_saves_to(level, *paths):
    """Leave a profile as the first release did after a scenario had saved in another level."""
    for path in paths:
        write(path, json.dumps(json.loads(path.read_text()) | {"level": level}))


@pytest.mark.parametrize("wipe", [False, True], ids=["New game", "--wipe"])
def test_an_erased_game_is_brought_back_with_the_pad(wipe, played, start, campaign):
    player = start(content=campaign, wipe=wipe)
    if not wipe:
        player.choose("New game")
        player.choose("Erase")
    assert "Earlier games" in told(player)

    player = start(content=campaign)
    assert (place(player), player.game.journal.by_word) == (("dawn", 0), {})
    pad = Pad(player)
    for label in ("Earlier games", "Dusk", "Bring it back"):
        pad.choose(label)
    assert_is_the_played_game(player)
    assert_is_the_played_game(start(content=campaign))


@pytest.mark.parametrize("level", [None, "second_playable", "dawn"])
def test_the_campaign_goes_on_where_it_was_after_a_script_saved_elsewhere(
    level, played, start, campaign, saves
):
    simulate("save\nmove 1 0 5t\nsave", level, content=campaign, saves=saves).close()
    player = start(content=campaign)
    assert_is_the_played_game(player)
    player.arrange("teleport 2 3\nsave")
    assert place(start(content=campaign)) == ("dusk", 3)


def test_playing_one_level_on_the_profile_leaves_the_place_too(played, start, campaign, saves):
    start("second_playable", content=campaign, saves=saves).arrange("save")
    assert_is_the_played_game(start(content=campaign))


@pytest.mark.parametrize("level", ["open_floor", "second_playable", "../no.such"])
def test_a_place_that_is_left_only_in_the_backup_is_found(level, played, start, campaign, saves):
    shutil.copy(saves / "save.json", saves / "save.backup.json")
    move_saves_to(level, saves / "save.json")
    player = start(content=campaign)
    assert_is_the_played_game(player)
    assert f'is in the level "{level}"' in told(player)


@pytest.mark.parametrize(("has_journal", "room"), [(True, "dusk"), (False, "dawn")])
def test_with_no_place_left_the_last_room_reached_starts_over(
    has_journal, room, played, start, campaign, saves
):
    move_saves_to("open_floor", *saves.glob("save*.json"))
    if not has_journal:
        (saves / "journal.json").unlink()
    player = start(content=campaign)
    assert (place(player), player.get("Open.learned")) == ((room, 0), True)


def test_a_game_of_missing_content_plays_on_and_can_be_had_back(played, start, campaign):
    player = start()
    assert (place(player)[0], player.get("Open.learned")) == ("waking", True)
    assert 'is in the level "dusk"' in told(player)
    assert_is_the_played_game(start(content=campaign))  # A look at the title changed nothing.

    start().arrange("save\nmove 1 0 5t\nsave\nmove 1 0 5t\nsave")
    player = start(content=campaign)
    for label in ("Earlier games", "Dusk", "Bring it back"):
        player.choose(label)
    assert_is_the_played_game(player)


def test_a_saved_room_that_no_longer_builds_is_reported_and_passed_over(played, start, campaign):
    room = campaign[0] / "levels" / "dusk.toml"
    write(room, room.read_text().replace("start = [1, 0]", "start = [90, 0]"))
    player = start(content=campaign)
    assert place(player) == ("dawn", 0)
    assert "dusk.toml" in told(player)


def test_a_level_with_no_chapter_is_continued_if_an_exit_leads_to_it(start, campaign, saves):
    room = campaign[0] / "levels" / "dusk.toml"
    write(room, room.read_text().replace("y = 4", 'y = 4, to = "second_playable"'))
    simulate("save", "second_playable", saves=saves).close()
    player = start(content=campaign)
    assert (place(player)[0], told(player)) == ("second_playable", "")


@pytest.mark.parametrize("is_newer", [True, False], ids=["newer", "unreadable"])
def test_a_save_that_cannot_be_used_is_left_until_new_game_puts_it_away(
    is_newer, played, start, campaign, saves
):
    def contents(folder):
        return {path.name: path.is_dir() or path.read_bytes() for path in folder.glob("*.json")}

    (saves / "save.json").unlink()
    write(saves / ("save.json" if is_newer else "save.json/inside"), NEWER)
    before = contents(saves)
    player = start(content=campaign)
    assert "nothing is saved until New game" in told(player)
    player.arrange("teleport 2 1\nsave")
    player = start(content=campaign)
    assert contents(saves) == before

    player.choose("New game")
    player.choose("Erase")
    player.arrange("teleport 2 3\nsave")
    player = start(content=campaign)
    assert place(player) == ("dawn", 3)
    assert contents(player.game.earlier_games[0].folder) == before
    player.choose("Earlier games")
    player.picture()
    assert player.screen.selected.label == "No save to show"


def test_a_newer_backup_does_not_keep_a_whole_save_from_being_played(
    played, start, campaign, saves
):
    write(saves / "save.backup.json", NEWER)
    player = start(content=campaign)
    assert_is_the_played_game(player)
    assert player.game.run.store.is_writing
    assert (saves / "save.damaged-1.json").read_text() == NEWER


@pytest.fixture
def run(played, campaign, saves):
    """Return a function that starts one more copy of the game, with no window."""
    return lambda: Run(Plan(load_content(campaign), saves=saves), print)


@pytest.mark.parametrize("saves_on_quitting", [False, True])
def test_a_second_copy_adds_its_guesses_to_the_first_one_s(saves_on_quitting, run):
    first, second = run(), run()
    first.guess("Door", "first")
    first.guess("Open", "better")
    second.guess("Close", "second")
    first.close(is_clean=True)
    if saves_on_quitting:
        learn(Session(second.playthrough), ["Door"])
    else:
        second.step(Input(replay=True))
        second.guess("Light", "later")
        second.guess("Light", "")
    second.close(is_clean=True)
    last = run()
    last.close(is_clean=True)
    assert last.journal.by_word == {"Open": "better", "Door": "first", "Close": "second"}


def test_a_journal_that_a_sync_replaces_loses_nothing_of_either(run, saves):
    game = run()
    game.guess("Door", "ours")
    theirs = {"version": 1, "guesses": [{"word": "Close", "text": "theirs"}], "reached": ["far"]}
    write(saves / "journal.json", json.dumps(theirs))
    game.close(is_clean=True)
    last = run()
    last.close(is_clean=True)
    assert last.journal.by_word == {"Open": "hello", "Door": "ours", "Close": "theirs"}
    assert set(last.journal.reached) == {"dawn", "dusk", "far"}


def test_each_copy_writes_only_the_settings_that_it_changed(tmp_path):
    first, second, last = (settings_file(tmp_path / "settings.json", print) for _ in range(3))
    first.write(Settings(text_size=125))
    one, other = first.read(), second.read()
    first.write(attrs.evolve(one, captions=True, text_size=150))
    for volume in (10, 20):
        second.write(attrs.evolve(other, master_volume=volume))
    assert last.read() == Settings(captions=True, text_size=150, master_volume=20)


def test_a_newer_file_that_arrives_during_play_is_left_alone(tmp_path):
    problems = []
    file = settings_file(tmp_path / "settings.json", problems.append)
    file.read()
    path = write(tmp_path / "settings.json", NEWER)
    for volume in (10, 20):
        file.write(Settings(master_volume=volume))
    assert (path.read_text(), len(problems)) == (NEWER, 1)
