"""The order in which conditions that read each other are tested."""

import itertools

import pytest
from support import simulate, write

from rephrased_sim.engine.dependencies import SOLVED


def level_of(folder, whens, goal=""):
    """Each id is a far rune with that `when`. Only the player's walk east changes anything."""
    rows = (
        f'{{ id = "{id}", word = "Open", x = 50, y = 0, when = "{when}" }}' for id, when in whens
    )
    return write(folder / "room.toml", f"{goal}\nrunes = [{', '.join(rows)}]")


def turns(events):
    return [
        (event.tick, event.kind, event.target)
        for event in events
        if event.kind in ("wake", "sleep")
    ]


@pytest.mark.parametrize("ids", list(itertools.permutations("abc")), ids="".join)
def test_a_chain_follows_in_one_tick_whatever_its_ids_and_their_order(ids, tmp_path):
    first, second, third = ids
    whens = {
        first: "player.x > 1",
        second: f"{first}.awake == true",
        third: f"{second}.awake == true",
    }
    world = simulate(
        "", level_of(tmp_path, sorted(whens.items()), f'goal = "{third}.awake == true"')
    )
    events = world.run("move 1 0 1s")
    assert turns(events) == [(16, "wake", id) for id in ids]
    assert [event.tick for event in events if event.kind == "solved"] == [16]


def test_a_thing_does_not_flicker_while_what_it_reads_catches_up(tmp_path):
    whens = [("a", "player.x > 1 and z.awake == false"), ("z", "player.x > 1")]
    world = simulate("", level_of(tmp_path, whens))
    assert turns(world.run("move 1 0 1s")) == [(16, "wake", "z")]


def test_a_ring_goes_round_once_a_tick(tmp_path):
    whens = [("a", "player.x > 1 and b.awake == false"), ("b", "a.awake == true")]
    world = simulate("move 1 0 15t", level_of(tmp_path, whens))
    assert turns(world.run("move 1 0 1t\nwait 2t")) == [
        (tick, kind, id)
        for tick, kind in ((16, "wake"), (17, "sleep"), (18, "wake"))
        for id in "ab"
    ]


def test_the_graph_tells_all_that_the_goal_follows_from(tmp_path):
    whens = [("a", "player.x > 1"), ("b", "a.awake == true"), ("apart", "pending == Open")]
    world = simulate("", level_of(tmp_path, whens, 'goal = "b.awake == true"'))
    behind = world.session.scene.stage.dependencies.behind([SOLVED])
    assert behind == {SOLVED, ("awake", "b"), ("awake", "a"), ("player.x", None)}
