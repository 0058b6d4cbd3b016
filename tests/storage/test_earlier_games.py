"""A game that is erased, or changed on disk by another program, is kept whole."""

import errno
import itertools
import shutil
from pathlib import Path

import pytest
from support import full_disk, simulate, write

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.storage.earlier_games import Reason
from rephrased_sim.storage.store import open_store


def earlier_games(folder):
    return open_store(folder).earlier_games()


@pytest.fixture
def elsewhere(played, start, folder, tmp_path):
    """Return the same profile, played on further on another machine. It has filmed clip 3."""
    other = shutil.copytree(folder, tmp_path / "other")
    with start(other) as game:
        game.say("open", [(0, b"theirs")])
        game.run("teleport 9 9\nsave")
    return other


def sync(source, folder, names="*.[jz]*"):
    for path in source.glob(names):
        shutil.copy(path, folder)


def assert_is_theirs(game):
    assert game.get("player.y") == 9
    assert game.store.read_clip(3).frames == ((0, b"theirs"),)
    assert game.store.read_clip(1).frames == ((0, b"opening"),)


def test_an_erased_game_comes_back_byte_for_byte_and_so_does_the_one_after(
    played, start, folder, files
):
    write(folder / "journal.json", "guesses")
    first, store = files(), open_store(folder)
    store.wipe()
    with start() as game:
        game.run("expect Open.learned == false")
        game.say("open", [(0, b"anew")])
    second = files()
    for expected in (first, second):
        (earlier,) = store.earlier_games()
        store.bring_back(earlier)
        assert files() == expected


def test_no_wipe_displaces_an_earlier_one(start, folder):
    for x in (1, 2, 3):
        with start() as game:
            game.run(f"teleport {x} 0\nsave")
        for _ in range(2):
            open_store(folder).wipe()
    assert [game.save.player.x for game in earlier_games(folder)] == [3000, 2000, 1000]


@pytest.mark.parametrize("is_crash", [False, True], ids=["refused", "crash"])
def test_a_move_that_stops_at_any_point_leaves_both_games_whole(
    is_crash, elsewhere, folder, files, tmp_path, monkeypatch
):
    def games_in(profile):
        folders = [profile, *(game.folder for game in earlier_games(profile))]
        games = [
            {path.name: path.read_bytes() for path in each.glob("*.[jz]*")} for each in folders
        ]
        return sorted(sorted(game.items()) for game in games if game)

    open_store(folder).wipe()
    sync(elsewhere, folder)
    both, rename = games_in(folder), Path.rename
    for last_call in itertools.count():
        profile, calls = shutil.copytree(folder, tmp_path / str(last_call)), itertools.count()

        def failing(path, target, calls=calls, last_call=last_call):
            call = next(calls)
            if call == last_call or (is_crash and call > last_call):
                raise OSError(errno.EACCES, "Permission denied", str(path))
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", failing)
            try:
                open_store(profile).bring_back(earlier_games(profile)[0])
                break
            except BadInput:
                pass
        store = open_store(profile)
        store.open_campaign(lambda _: True)
        store.close()
        assert games_in(profile) == both
    assert last_call > 10


def test_a_save_that_a_sync_brings_is_kept_with_its_clips(elsewhere, start, folder, capsys):
    with start() as game:
        sync(elsewhere, folder)
        for verb in ("open", "close") * 4:
            game.say(verb, [(0, b"ours")])
            game.run("save")
    (kept,) = earlier_games(folder)
    (message,) = capsys.readouterr().err.splitlines()
    assert "save.json: was changed by another program" in message
    assert kept.folder.name in message
    assert kept.reason is Reason.CONFLICT
    assert_is_theirs(start(kept.folder))
    start().run("expect Close.newest_clip == 10")


def test_so_is_the_campaign_s_place_behind_a_visit_that_it_brings(elsewhere, start, folder):
    simulate("save", "workshop_carry", saves=elsewhere).close()
    with start() as game:
        sync(elsewhere, folder)
        game.run("teleport 1 1\nsave")
    campaign, visit = earlier_games(folder)
    assert visit.save.level == "workshop_carry"
    assert_is_theirs(start(campaign.folder))


def test_clips_that_a_sync_brings_ahead_of_their_save_wait_for_it(elsewhere, start, folder):
    with start() as game:
        sync(elsewhere, folder, "clip-*")
        game.say("open", [(0, b"ours")])
        game.run("save")
        sync(elsewhere, folder, "save*")
        game.run("teleport 1 1\nsave")
    assert_is_theirs(start(earlier_games(folder)[0].folder))
    assert start().store.read_clip(3).frames == ((0, b"ours"),)


@pytest.mark.parametrize("ending", ["", "restart"], ids=["quit", "restart"])
def test_our_save_is_kept_when_a_sync_has_the_last_word(ending, elsewhere, start, folder):
    with start() as game:
        game.run("teleport 1 1\nsave")
        sync(elsewhere, folder)
        game.run(ending)
    (kept,) = earlier_games(folder)
    assert kept.save.player.y == 1000
    assert_is_theirs(start())


def test_a_sync_is_left_to_stand_by_a_game_that_saved_nothing(elsewhere, start, folder):
    with start():
        sync(elsewhere, folder)
    assert earlier_games(folder) == []
    assert_is_theirs(start())


def test_a_save_that_cannot_be_copied_is_not_replaced(elsewhere, start, folder, files, monkeypatch):
    with start() as game:
        sync(elsewhere, folder)
        before = files()
        monkeypatch.setattr("rephrased_sim.storage.earlier_games.write_whole", full_disk)
        game.run("teleport 1 1\nsave\nteleport 2 2\nsave")
    assert game.store.has_lost_work
    assert files() == before
    assert list((folder / "earlier").iterdir()) == []


def test_the_next_start_of_the_campaign_tells_of_a_conflict_once(elsewhere, start, folder):
    with start() as game:
        sync(elsewhere, folder)
        game.run("teleport 1 1\nsave")
    told = []
    for _ in range(2):
        store = open_store(folder, told.append)
        store.open_campaign(lambda _: True)
        store.close()
    (problem,) = told
    assert earlier_games(folder)[0].folder.name in problem.message


def test_a_snapshot_of_another_game_replaces_no_filmed_clip(played, start, files):
    filmed = files()["clip-000001.zip"]
    with start() as game:
        game.restore(start(None).snapshot())
        game.say("open")
    assert files()["clip-000001.other-1.zip"] == filmed
