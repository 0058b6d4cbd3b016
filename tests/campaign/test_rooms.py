"""The shape of the game. `rephrased prove` holds each room to the rest."""

import json
from pathlib import Path

import pytest
from support import PROJECT, write

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.playthrough import Playthrough, progress_of
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play
from rephrased_sim.solver.needs import need_of
from rephrased_sim.solver.solving import solve

CONTENT = load_content()
CAMPAIGN = CONTENT.campaign
ROOMS = {room.name: room for room in CONTENT.rooms()}
REQUIRED = [name for name, room in CAMPAIGN.rooms.items() if not room.is_optional]
SCENARIOS = PROJECT / "scenarios" / "campaign"
SAVES = Path(__file__).with_name("saves_of_0.1.jsonl").read_text("utf-8").splitlines()


def words_of(name):
    return {*ROOMS[name].offered, *(rune.word for rune in ROOMS[name].runes)}


def teacher_of(word):
    return next(name for name in ROOMS if word in words_of(name))


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_has_its_idea_a_view_a_checkpoint_and_a_walk_through(name):
    room = ROOMS[name]
    assert CONTENT.level_files[name].read_text("utf-8").startswith("# ")
    assert room.zones
    assert any((point.x, point.y) == room.start[:2] for point in room.checkpoints)
    assert (SCENARIOS / f"{name}.scenario").exists()


@pytest.mark.parametrize("chapter", range(1, 6))
def test_a_chapter_has_five_areas_of_three_rooms_of_which_the_last_is_optional(chapter):
    areas = {}
    for room in CAMPAIGN.chapters[chapter]:
        areas.setdefault(room.area.name, []).append(room.is_optional)
    assert list(areas.values()) == [[False, False, True]] * 5


def test_each_needed_room_leads_to_the_next():
    leads_to = [set(CAMPAIGN.leads_to(ROOMS[name])) for name in REQUIRED]
    assert leads_to == [*({name} for name in REQUIRED[1:]), set()]


def test_only_the_chapters_say_the_order_so_that_a_team_can_add_to_it():
    assert not [level.name for level in CONTENT.all_levels() if level.chapter is not None]
    assert not [exit.to for room in ROOMS.values() for exit in room.exits if exit.to]


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_grants_exactly_the_words_that_earlier_rooms_teach(name):
    earlier = list(ROOMS)[: list(ROOMS).index(name)]
    assert set(ROOMS[name].known) == {word for room in earlier for word in words_of(room)}


@pytest.mark.parametrize("word", CONTENT.words)
def test_a_word_is_taught_in_a_room_that_is_not_optional_and_that_needs_it(word):
    room = ROOMS[teacher_of(word)]
    assert room.name in REQUIRED
    assert need_of(Playthrough(CONTENT, room).state, word, room.par, 50_000).verdict == "needed"


def test_some_words_have_no_rune_anywhere():
    on_runes = {rune.word for room in ROOMS.values() for rune in room.runes}
    assert CONTENT.words.keys() - on_runes == {"Fall", "Sun", "Break"}


@pytest.mark.parametrize("text", SAVES, ids=lambda text: json.loads(text)["level"])
def test_a_save_of_the_first_release_goes_on_with_nothing_lost_and_nothing_shut(text, tmp_path):
    save = json.loads(text)
    write(tmp_path / "save.json", text)
    with Simulation(save["level"], saves=tmp_path) as game:
        state, room = game.session.state, ROOMS[save["level"]]
        assert all(game.get(f"{word}.learned") for word in save["knowledge"])
        assert state.scene.player.position[:2] == room.start[:2]
        assert game.get("checkpoint") in [point.id for point in room.checkpoints]
        progress = progress_of(state)
        assert all(progress.is_open(CAMPAIGN.rooms[name]) for name in room_names_before(room.name))
        assert solve(state, limit=100_000).solution


def room_names_before(name):
    return [other for other in list(ROOMS)[: list(ROOMS).index(name) + 1] if other in REQUIRED]


def test_the_whole_game_is_played_on_foot_with_a_crash_in_each_chapter():
    scenario = read_scenario(SCENARIOS / "whole_game.scenario")
    assert [line.text for line in scenario.lines if line.command.group == "set-up"] == [
        "level waking"
    ]
    outcome = play(scenario, CONTENT)
    assert outcome.error is None
    visited, crashed_in = [], set()
    for passage in outcome.passages:
        visited += [event.level for event in passage.events if event.kind == "level"]
        if passage.line.text == "restart":
            crashed_in.add(CAMPAIGN.rooms[visited[-1]].number)
    assert visited == REQUIRED
    assert crashed_in == {1, 2, 3, 4, 5}
    assert outcome.state.knowledge.keys() == CONTENT.words.keys()
    assert all(word.learned and word.first_clip for word in outcome.state.knowledge.values())
