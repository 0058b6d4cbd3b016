from concurrent.futures import ThreadPoolExecutor

import pytest
from support import simulate

from rephrased_sim.basics.units import Vector
from rephrased_sim.solver.directions import Step
from rephrased_sim.solver.hints import Hint, hints


def hints_after(text, level, **options):
    return hints(simulate(text, level).session.state, **options)


def actions(hint):
    return [step.action for step in hint.steps]


def line_for(step, east, north):
    if step.action == "stand":
        return f"walk {(step.place.x + east) / 1000} {(step.place.y + north) / 1000}"
    return {
        "use": f"use {step.rune}",
        "draw": f"draw {step.word}",
        "pick_up": f"reach {step.rune}\npickup",
        "put_down": "drop",
    }[step.action]


def test_each_hint_tells_a_little_more_of_the_next_sentence():
    steps = (Step("use", "Water", "r_water"), Step("use", "Swamp", "r_swamp"))
    assert hints_after("use r_ignite\nuse r_swamp", "workshop_swamp") == [
        Hint("look", ("bog",)),
        Hint("noun", ("bog",), ("Swamp",)),
        Hint("sentence", ("bog",), ("Water", "Swamp")),
        Hint("how", ("bog",), ("Water", "Swamp"), ("r_water", "r_swamp"), steps=steps),
    ]


def test_the_last_hint_says_what_to_carry_and_where():
    how = hints_after("", "workshop_carry")[-1]
    assert how.carry == ("r_door",)
    assert len(how.places) == 1
    assert isinstance(how.places[0], Vector)
    assert how.places[0].x >= 9500
    assert actions(how) == ["pick_up", "stand", "put_down", "use", "use"]


def test_a_word_that_is_taken_aboard_is_fetched_before_the_place_to_stand():
    assert actions(hints_after("", "missed_ferry")[-1]) == ["use", "stand", "draw"]


def test_a_drawn_noun_has_a_place_even_if_sol_is_there_already():
    how = hints_after("walk 14.5 11", "the_cold_glass")[-1]
    assert actions(how) == ["stand", "draw", "draw"]
    assert how.places[0] == pytest.approx((14500, 11000, 0), abs=700)


@pytest.mark.parametrize("room", ["the_cold_glass", "a_step_back", "missed_ferry", "two_halves"])
@pytest.mark.parametrize("miss", [(200, 0), (-200, 0), (0, 200), (0, -200)])
def test_hints_lead_out_of_a_room_one_who_stands_a_little_off_each_place(room, miss):
    simulation = simulate("", room)
    for _ in range(simulation.session.state.scene.stage.level.par):
        how = hints(simulation.session.state)[-1]
        lines = [line_for(step, *miss) for step in how.steps]
        happened = simulation.run("\n".join([*lines, "settle"]))
        assert {event.target for event in happened if event.kind == "rule"} == set(how.things)
    assert hints(simulation.session.state) == [Hint("leave", ("onward",))]


def test_a_timed_hint_holds_both_sentences():
    how = hints_after("", "workshop_bridge")[-1]
    assert (how.words, how.runes) == (("Rise", "Platform", "Freeze", "Platform"), (None,) * 4)
    assert [step.word for step in how.steps if step.is_timed] == ["Freeze", "Platform"]


def test_a_run_with_the_stick_is_told_as_where_it_ends(levels):
    *_, run = hints_after("", levels / "ferry_to_ferry.toml")[-1].steps
    assert (run.action, run.is_timed) == ("stand", True)
    assert run.place.x > 6000


def test_the_way_out_and_then_nothing(levels):
    level, opened = levels / "frozen_gate.toml", "use r_open\nuse r_door\nsettle"
    assert hints_after(opened, level) == [Hint("leave", ("out",))]
    assert hints_after(f"{opened}\nwalk out", level) == []


def test_a_dead_end_that_unsay_cannot_undo_hints_at_reset_or_else_at_replay(levels):
    level, frozen = levels / "late_checkpoint.toml", "set gate.status Closed+Frozen"
    assert hints_after(frozen, level) == [Hint("reset")]
    assert hints_after(f"{frozen}\nwalk corner", level) == [Hint("replay")]
    assert hints_after("", levels / "unsolvable.toml") == []


def test_a_cancelled_search_gives_no_hint():
    assert hints_after("", "workshop_swamp", is_cancelled=lambda: True) == []


def test_a_search_on_another_thread_does_not_change_how_the_game_goes_on():
    simulation, alone = (simulate("use r_open", "workshop_beam") for _ in range(2))
    with ThreadPoolExecutor() as pool:
        search = pool.submit(hints, simulation.session.state.copy())
        happened = simulation.run("use r_light\nsettle")
        assert search.result() == hints(alone.session.state) != []
    assert happened == alone.run("use r_light\nsettle")
    assert simulation.hash() == alone.hash()
