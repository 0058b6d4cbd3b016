"""Every room is sound, and the campaign needs all that the game has."""

import attrs
import pytest
from support import PROJECT

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play
from rephrased_sim.solver.solving import examine, solve

CONTENT = load_content()
ROOMS = {room.name: room for room in CONTENT.rooms()}
SCENARIOS = PROJECT / "scenarios" / "campaign"


def verdict(room):
    findings = solve(Playthrough(CONTENT, room).state)
    assert not findings.gave_up
    return findings.verdict


def changed(things, where=lambda _: True, **changes):
    return tuple(attrs.evolve(thing, **changes) if where(thing) else thing for thing in things)


def without_runes(room, where):
    """They are lifted out of reach, not removed, since a condition may name them."""
    return attrs.evolve(room, runes=changed(room.runes, where, z=90_000))


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_is_solved_at_par_with_no_shortcut_and_no_trap(name):
    assert ROOMS[name].par
    assert examine(name).faults == []


@pytest.mark.parametrize("name", ROOMS)
def test_a_room_has_its_idea_a_view_a_checkpoint_and_a_walk_through(name):
    room = ROOMS[name]
    assert CONTENT.level_files[name].read_text("utf-8").startswith("# ")
    assert room.zones
    assert any((point.x, point.y) == room.start[:2] for point in room.checkpoints)
    assert (SCENARIOS / f"{name}.scenario").exists()


def test_there_are_five_chapters_of_five_rooms_or_more_that_lead_one_to_the_next():
    chapters = [room.number for room in CONTENT.campaign.rooms.values()]
    assert set(chapters) == {1, 2, 3, 4, 5}
    assert min(map(chapters.count, chapters)) >= 5
    leads_to = [CONTENT.campaign.leads_to(room) for room in ROOMS.values()]
    assert leads_to == [*([name] for name in list(ROOMS)[1:]), []]


def test_only_the_chapters_say_the_order_so_that_a_team_can_add_to_it():
    assert not [level.name for level in CONTENT.all_levels() if level.chapter is not None]
    assert not [exit.to for room in ROOMS.values() for exit in room.exits if exit.to]


def test_a_room_grants_exactly_the_words_that_earlier_rooms_offer():
    offered = set()
    for room in ROOMS.values():
        assert set(room.known) == offered, room.name
        offered |= {rune.word for rune in room.runes}
    assert offered == CONTENT.words.keys()


@pytest.mark.parametrize("word", CONTENT.words)
def test_a_word_is_needed_in_the_room_that_teaches_it(word):
    room = next(room for room in ROOMS.values() if any(rune.word == word for rune in room.runes))
    # Freeze only buys time, and the proof does not know of time.
    wanted = "undecided" if word == "Freeze" else "unsolvable"
    assert verdict(without_runes(room, lambda rune: rune.word == word)) == wanted


WITHOUT = {
    "the board": lambda room: attrs.evolve(room, board=False),
    "carrying": lambda room: attrs.evolve(room, runes=changed(room.runes, portable=False)),
    "beams": lambda room: attrs.evolve(room, objects=changed(room.objects, beam=0)),
    "reflection": lambda room: attrs.evolve(
        room, objects=changed(room.objects, lambda thing: thing.noun == "Mirror", reach=0)
    ),
    "broken runes": lambda room: without_runes(room, lambda rune: rune.status == "Broken"),
    "shadow runes": lambda room: without_runes(room, lambda rune: rune.form == "shadow"),
    "half runes": lambda room: without_runes(room, lambda rune: rune.carved),
}


@pytest.mark.parametrize(
    ("name", "mechanic"),
    [
        ("empty_plinth", "the board"),
        ("the_blind_gate", "carrying"),
        ("first_light", "beams"),
        ("first_reflection", "reflection"),
        ("a_step_back", "reflection"),
        ("broken_words", "broken runes"),
        ("the_long_shadow", "shadow runes"),
        ("two_halves", "half runes"),
    ],
)
def test_a_mechanic_is_needed_somewhere(name, mechanic):
    assert verdict(WITHOUT[mechanic](ROOMS[name])) == "unsolvable"


def test_the_last_chapter_takes_five_sentences_a_room_and_mostly_needs_drawing():
    summit = [room for room in ROOMS.values() if room.chapter == 5]
    assert min(room.par for room in summit) >= 5
    need_drawing = [room for room in summit if verdict(WITHOUT["the board"](room)) != "solved"]
    assert 2 * len(need_drawing) >= len(summit)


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
            crashed_in.add(ROOMS[visited[-1]].chapter)
    assert visited == list(ROOMS)
    assert crashed_in == {1, 2, 3, 4, 5}
    assert all(word.learned and word.first_clip for word in outcome.state.knowledge.values())
