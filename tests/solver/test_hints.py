from concurrent.futures import ThreadPoolExecutor

from support import simulate

from rephrased_sim.basics.units import Vector
from rephrased_sim.solver.hints import Hint, hints


def hints_after(text, level, **options):
    return hints(simulate(text, level).session.state, **options)


def test_each_hint_tells_a_little_more_of_the_next_sentence():
    assert hints_after("use r_ignite\nuse r_swamp", "workshop_swamp") == [
        Hint("look", ("bog",)),
        Hint("noun", ("bog",), ("Swamp",)),
        Hint("sentence", ("bog",), ("Water", "Swamp")),
        Hint("how", ("bog",), ("Water", "Swamp"), ("r_water", "r_swamp")),
    ]


def test_the_last_hint_says_what_to_carry_and_where():
    how = hints_after("", "workshop_carry")[-1]
    assert how.carry == ("r_door",)
    assert len(how.places) == 1
    assert isinstance(how.places[0], Vector)
    assert how.places[0].x >= 9500


def test_a_timed_hint_holds_both_sentences():
    how = hints_after("", "workshop_bridge")[-1]
    assert (how.words, how.runes) == (("Rise", "Platform", "Freeze", "Platform"), (None,) * 4)


def test_the_way_out_and_then_nothing(levels):
    level, opened = levels / "frozen_gate.toml", "use r_open\nuse r_door\nsettle"
    assert hints_after(opened, level) == [Hint("leave", ("out",))]
    assert hints_after(f"{opened}\nwalk out", level) == []


def test_a_dead_end_hints_at_reset_or_else_at_replay(levels):
    level, frozen = levels / "late_checkpoint.toml", "use r_freeze\nuse r_door\nsettle"
    assert hints_after(frozen, level) == [Hint("reset")]
    assert hints_after(f"{frozen}\nwalk corner", level) == [Hint("replay")]
    assert hints_after("", levels / "unsolvable.toml") == []


def test_a_cancelled_search_gives_no_hint():
    assert hints_after("", "workshop_swamp", is_cancelled=lambda: True) == []


def test_a_search_on_another_thread_writes_to_no_cache_of_the_game():
    state = simulate("use r_open", "workshop_beam").session.state
    stage = state.scene.stage

    def caches():
        return [*stage.cells, *(id(it.memo) for it in stage.receivers.values())]

    before = caches()
    with ThreadPoolExecutor() as pool:
        assert pool.submit(hints, state.copy()).result()
    assert caches() == before
