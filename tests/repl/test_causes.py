"""`why` follows a chain of causes back to what began it."""

import pytest
from support import simulate

from rephrased_sim.script.explain.why import why_reaction, why_thing

PLATE_AND_GATE = """
place object gate Door 4 0
place plate scale 0 2
place reaction opens Open gate when="scale.pressed == true" after=1
place reaction shuts Close gate when="scale.pressed == false"
"""


def causes(simulation, id):
    """Return the chain with no ticks, newest first."""
    lines = (line.removeprefix("because ") for line in why_thing(simulation.session, id))
    return [
        line.partition(", ")[2].partition(" (when")[0] for line in lines if line[:7] == "at tick"
    ]


def test_back_to_a_sentence_through_a_plate():
    simulation = simulate("use r_move\nuse r_stone\nsettle", "workshop_plate")
    assert causes(simulation, "gate") == [
        "gate answers Open",
        "the reaction opens says Open to gate",
        "boulder presses scale",
        "boulder answers Move",
        "Sol says Move Stone",
    ]


@pytest.mark.parametrize(
    "meanwhile", ["", "palace enter\nwait 3s\npalace leave", "draw Rise\ndraw Stone"]
)
def test_back_to_a_step_whatever_came_between(meanwhile):
    simulation = simulate(f"{PLATE_AND_GATE}learn Rise Stone\nwalk scale\n{meanwhile}\nsettle")
    assert causes(simulation, "gate")[1:] == [
        "the reaction opens says Open to gate",
        "Sol presses scale",
    ]


def test_one_that_was_kept_waiting_goes_back_to_what_freed_its_target():
    simulation = simulate(f"{PLATE_AND_GATE}learn Open Door\ndraw Open\ndraw Door\nsettle")
    assert causes(simulation, "gate")[1:] == [
        "the reaction shuts says Close to gate",
        "gate answers Open",
        "Sol says Open Door",
    ]


def test_a_count_that_unsay_brought_back_is_traced_to_the_unsay():
    simulation = simulate(
        """place object gate Door 3 0 device=sprung_gate
        learn Open Close Door
        draw Open
        draw Door
        wait 2s
        draw Close
        draw Door
        wait 5s
        unsay"""
    )
    tick = simulation.state()["tick"]
    simulation.run("settle")
    assert f"because that was already so at tick {tick}, when Sol takes back Close Door" in list(
        why_thing(simulation.session, "gate")
    )


def test_back_through_a_beam_to_what_stopped_cutting_it():
    simulation = simulate(
        """place object lamp Light 0 3 status=On
        place object rock Stone 2 3 path=0,3
        place object gate Door 6 3
        place reaction sees Open gate when="gate.lit == true"
        learn Move Stone
        draw Move
        draw Stone
        settle"""
    )
    assert causes(simulation, "gate")[2:] == [
        "a beam falls on gate",
        "rock answers Move",
        "Sol says Move Stone",
    ]


def test_a_long_chain_keeps_both_of_its_ends():
    beds = "".join(f"place object s{x} Swamp {3 * x} 3 device=reed_bed\n" for x in range(30))
    simulation = simulate(
        f"{beds}learn Ignite Swamp\nteleport -4 3\ndraw Ignite\ndraw Swamp\nsettle"
    )
    told = list(why_thing(simulation.session, "s29"))
    assert "and so on, through 49 more causes" in told
    assert causes(simulation, "s29")[-2:] == ["s0 answers Ignite", "Sol says Ignite Swamp"]


def test_a_reaction_says_what_it_waits_for():
    simulation = simulate(f"{PLATE_AND_GATE}teleport 0 2\nwait 15t")
    assert list(why_reaction(simulation.session, "opens")) == [
        "the reaction opens says Open to gate, after 1 s (60t), when scale.pressed == true, "
        "which holds",
        "  it is due in 0.75 s (45t)",
    ]
