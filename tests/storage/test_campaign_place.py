"""A script that saves in another level leaves the campaign where it was."""

import json

import pytest
from support import rephrased, simulate

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.storage.store import open_store

ROOM_BEFORE, ROOM = "waking", "first_light"


def run(folder, text, level=None):
    simulate(text, level, saves=folder).close()


def continued(folder):
    """Return the state that the campaign goes on from."""
    content, store = load_content(), open_store(folder)
    level = store.open_campaign(lambda name: name in content.level_files)
    playthrough = Playthrough(content, content.level(level), store)
    playthrough.quit()
    return playthrough.state


def place(state):
    return state.scene.stage.level.name, state.scene.player.position, state.scene.puzzle.flags


def leave(level):
    return f"teleport {level.exits[0].x / 1000} {level.exits[0].y / 1000}\nwait 2t\n"


@pytest.fixture
def saved(folder):
    """Save a few steps into a room, and return that place."""
    with simulate("move 1 0 20t\nsave", ROOM, saves=folder) as game:
        return place(game.session.state)


@pytest.mark.parametrize(
    "visit",
    [
        "save",
        "save\nteleport 1 1\nsave\nteleport 2 2\nsave\nrestart",
        "level workshop_carry\nreplay",
        f"level {ROOM_BEFORE}\nsave",
        f"level {ROOM}\nwait 1t\nlevel second_playable\nsave",
    ],
)
def test_the_place_survives_any_number_of_visits(visit, saved, folder):
    for word in ("Stone", "Light"):
        run(folder, f"learn {word}\n{visit}")
    state = continued(folder)
    assert place(state) == saved
    assert {"Stone", "Light"} <= set(state.knowledge)


@pytest.mark.parametrize("command", [("run", "-"), ("repl",)])
def test_both_commands_leave_the_place_and_continue_their_own_visit(command, saved, folder):
    first = "level workshop_carry\nwalk 9 2\nsave\n"
    second = "level workshop_carry\nexpect player.x == 9\nwalk 2 2\nsave\n"
    for text in (first, second):
        result = rephrased(*command, "--saves", folder, input=text)
        assert (result.returncode, result.stderr) == (0, "")
    assert place(continued(folder)) == saved


@pytest.mark.parametrize(("level", "text"), [(ROOM, ""), (None, f"level {ROOM}")])
def test_a_script_in_the_campaign_s_room_goes_on_from_the_place(level, text, saved, folder):
    run(folder, "save")
    with simulate(text, level, saves=folder) as game:
        assert place(game.session.state) == saved
        game.run("move 1 0 5t\nsave")
        further = place(game.session.state)
    assert place(continued(folder)) == further != saved
    assert not (folder / "save.campaign.json").exists()


def test_an_exit_carries_the_campaign_on(saved, folder):
    room = load_content().level(ROOM)
    run(folder, leave(room), ROOM)
    assert continued(folder).scene.stage.level.name == load_content().campaign.leads_to(room)[0]


def test_a_visit_that_walks_into_the_campaign_s_room_is_still_a_visit(saved, folder):
    run(folder, leave(load_content().level(ROOM_BEFORE)) + "move 0 1 5t\nsave", ROOM_BEFORE)
    assert json.loads((folder / "save.json").read_text("utf-8"))["level"] == ROOM
    assert place(continued(folder)) == saved


def test_going_back_to_before_a_visit_ends_it(saved, folder):
    with Simulation(ROOM, saves=folder) as game:
        start = game.snapshot()
        game.run("move 1 0 5t\nsave\nlevel workshop_carry\nsave")
        game.restore(start)
        game.run("move 0 1 5t\nsave")
        further = place(game.session.state)
    assert place(continued(folder)) == further


def test_a_visit_that_the_campaign_leaves_behind_is_kept_once(saved, folder):
    run(folder, "save", ROOM_BEFORE)
    continued(folder)
    continued(folder)
    assert [game.save.level for game in open_store(folder).earlier_games()] == [ROOM_BEFORE]


def test_the_campaign_s_save_is_the_last_resort_after_damage(saved, folder):
    run(folder, "save")
    for name in ("save.json", "save.backup.json"):
        (folder / name).write_text("{")
    assert place(continued(folder)) == saved
