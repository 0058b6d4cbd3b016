"""Taking a sentence back loses nothing and strands no one, whatever comes before or after."""

import pickle

import pytest
from support import kinds, simulate, write

from rephrased_sim import Input, Simulation

ROOM = '''
known = ["Move", "Platform", "Open", "Close", "Door"]
start = [1, 1]
goal = "gate.status == Open"
map = """
...      ...
...      ...
...      ...
"""
objects = [
    { id = "ferry", noun = "Platform", x = 3.5, y = 1, path = [[4, 0]] },
    { id = "gate", noun = "Door", x = 0, y = 2, size = 0.4 },
]
runes = [{ id = "r_rise", word = "Rise", x = 0, y = 0 }]
checkpoints = [{ id = "camp", x = 2, y = 0, radius = 0.3 }, { id = "far", x = 10, y = 1 }]
'''
SEND_FERRY = "draw Move\ndraw Platform\nsettle\n"


@pytest.fixture
def room(tmp_path):
    return write(tmp_path / "room.toml", ROOM)


def test_the_world_goes_on_from_before_the_sentence_as_if_it_had_not_been_said(room):
    simulation = simulate("walk 3.5 1\ndraw Move\ndraw Platform\nwait 1s", room)
    untouched = Simulation(room)
    untouched.restore(simulation.snapshot())
    simulation.run("learn Freeze\nrecall Freeze\nrecall Platform\nsettle")
    assert simulation.get("ferry.status") == "Frozen+Moved"
    simulation.run("unsay")
    assert simulation.get("ferry.busy")
    for one in (simulation, untouched):
        one.run("settle")
    assert simulation.get("player.x") == untouched.get("player.x") == 7.5


def test_an_orb_that_is_yet_to_be_answered_is_taken_back_and_one_that_will_not_be_is_not(room):
    simulation = simulate(f"{SEND_FERRY}draw Open\ndraw Door", room)
    assert simulation.run("unsay")[-1].story() == "Sol takes back Open Door"
    simulation.run("settle\nexpect gate.status == Closed and ferry.status == Moved")
    simulation.run("draw Close\ndraw Door\nunsay\nexpect event unsay verb=Move")


@pytest.mark.parametrize("first", ["", "walk camp\n"])
@pytest.mark.parametrize("how", ["reset", "restart", "quit"])
def test_a_checkpoint_does_not_keep_what_was_taken_back(room, tmp_path, first, how):
    simulation = Simulation(room, saves=tmp_path / "saves")
    simulation.run(f"{first}walk 3.5 1\n{SEND_FERRY}walk far\nunsay")
    if how == "quit":
        simulation.close()
        simulation = Simulation(room, saves=tmp_path / "saves")
    else:
        simulation.run(how)
    with simulation:
        assert simulation.get("ferry.status") == "Normal"
        assert simulation.get("player.x") < 2.5
        assert simulation.get("checkpoint") == ("camp" if first else None)
        assert simulation.get("Move.first_clip") == 1


def test_it_gets_out_of_a_dead_end_that_a_checkpoint_has_kept(room):
    simulation = simulate(
        f"{SEND_FERRY}walk camp\nreset\nexpect ferry.status == Moved\nunsay", room
    )
    assert simulation.get("ferry.status") == "Normal"


@pytest.mark.parametrize("line", ["restart", "replay", "level waking"])
def test_a_new_beginning_leaves_nothing_to_take_back(room, line):
    assert "unsay.refused" in kinds(simulate(f"{SEND_FERRY}{line}", room).run("unsay"))


def test_a_first_word_stays_pending_only_if_it_could_not_be_taken_again(room):
    near = simulate("use r_rise\ndraw Platform\nsettle\nunsay", room)
    assert near.get("pending") is None
    ride = "place reaction go Move ferry when='player.x > 3 and ferry.status == Normal'\n"
    far = simulate(f"{ride}use r_rise\nwalk 3.5 1\nsettle\ndraw Platform\nsettle\nunsay", room)
    assert far.get("pending") == "Rise"


def test_a_goal_is_taken_back_with_its_sentence(room):
    assert not simulate("draw Open\ndraw Door\nsettle\nunsay\nwait 1s", room).get("solved")


def test_conditions_follow_the_knowledge_that_is_kept_and_what_was_placed_stays(room):
    simulation = simulate(
        """place checkpoint late 11 0 when="Rise.learned == true"
        use r_rise\ndraw Platform\nsettle
        place object rock Stone 1 1 size=0.6\nplace plate scale 1 1
        unsay""",
        room,
    )
    simulation.run("expect late.awake == true and scale.pressed == true and rock.x == 1")


def test_it_works_from_the_mind_palace_and_a_refusal_stays_there(room):
    assert simulate("palace enter\nunsay", room).get("palace.open")
    simulation = simulate(f"{SEND_FERRY}palace enter\nunsay", room)
    simulation.run("expect palace.open == false and ferry.status == Normal")


def test_a_long_history_survives_pickling(room):
    simulation = simulate("recall Move\nrecall Platform\nwait 4s\nrecall Move\nboard clear\n", room)
    simulation.run("recall Open\nrecall Door\nwait 2s\nrecall Close\nrecall Door\nwait 2s\n" * 300)
    other = Simulation(room)
    other.restore(pickle.loads(pickle.dumps(simulation.snapshot())))
    taken_back = [event for _ in range(602) for event in other.step(Input(unsay=True))]
    assert kinds(taken_back).count("unsay") == 601
    assert other.get("ferry.status") == "Normal"


def test_an_offered_word_is_drawn_before_it_is_learned(tmp_path):
    room = write(tmp_path / "room.toml", f'offered = ["Freeze"]\n{ROOM}')
    simulation = simulate("draw Freeze\nexpect pending == Freeze and Freeze.learned == false", room)
    simulation.run("draw Door\nsettle\nexpect Freeze.learned == true")
    assert simulate("draw Freeze", write(tmp_path / "plain.toml", ROOM)).get("pending") is None
