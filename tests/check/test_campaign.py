"""Every room with a chapter can be walked to from the start of a new game."""

import pytest

from rephrased_sim.content.loading.folders import load_content

FIRST, SECOND, *_, LAST = load_content().rooms()


def room(chapter=None, to=None):
    keys = "par = 0\n" if chapter is None else f"chapter = {chapter}\n"
    return keys + (f'exits = [{{ id = "out", x = 3, y = 0, to = "{to}" }}]' if to else "")


@pytest.fixture
def cut_off(reported):
    def check(**levels):
        problems = reported({f"levels/{name}.toml": text for name, text in levels.items()})
        return [problem for problem in problems if "no exits lead" in problem]

    return check


def test_a_chapter_that_nothing_leads_to_is_reported_once(cut_off):
    assert cut_off(shore=room(6, "cave"), cave=room(6)) == [
        f"fault team/levels/shore.toml:1: chapter: no exits lead to shore, of chapter 6, from "
        f"{FIRST.name}, where a new game starts; the rooms that lead nowhere: {LAST.name}, cave"
    ]


def test_rooms_that_only_lead_to_each_other_are_cut_off(cut_off):
    assert len(cut_off(shore=room(6, "cave"), cave=room(6, "shore"))) == 1


def test_the_way_may_pass_through_a_level_with_no_chapter(cut_off):
    assert cut_off(**{LAST.name: room(5, "ferry")}, ferry=room(to="shore"), shore=room(6)) == []


def test_a_team_room_that_breaks_the_shipped_chain_is_blamed(cut_off):
    (problem,) = cut_off(**{SECOND.name: room(1)})
    assert problem.startswith(f"fault team/levels/{SECOND.name}.toml:")
    assert SECOND.name in problem.partition("lead nowhere: ")[2]


def test_a_new_first_room_must_lead_on(cut_off):
    (problem,) = cut_off(prologue=room(0))
    assert problem.startswith("fault team/levels/prologue.toml:")
    assert cut_off(prologue=room(0, FIRST.name)) == []


def test_an_exit_that_cannot_be_read_is_not_held_against_later_rooms(cut_off):
    assert cut_off(**{SECOND.name: room(1, "nowhere")}) == []
