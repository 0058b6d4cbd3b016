"""The same inputs give the same events and hash, however they are run."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PROJECT, rephrased, simulate

from rephrased_sim import Input
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.hashing import digest
from rephrased_sim.script.writing import input_lines

# Every mechanic within a few steps of the player, so that random input meets them.
CROWDED = """
learn Open Close Repair Freeze Rise Move Rotate Ignite Water
learn Door Light Platform Stone Mirror Swamp Rune
place rune r_open Open 0.5 0 portable=on deactivation=3
place rune r_door Door -0.5 1
place rune carving Move -2 -1 origin=environmental status=Broken
place object gate Door 2 2
place object lift Platform 0 -1 path=3,0;3,-3,1
place object rock Stone -4 1
place object lamp Light -3 4
place object glass Mirror 1 4 angle=180
place object bog Swamp 3 -3
place rune shadow Rise 1 1 when="glass.lit == true and lamp.status == On"
place object sleeper Door -3 -3 when="player.x < 0 and lift.z < 1"
place checkpoint camp 2 0
place zone west -2 0 size=3
place zone all 0 0 size=9 priority=-1
"""
CONTENT = load_content()
START = simulate(CROWDED).snapshot()

axis = st.sampled_from([-1, -0.4, 0, 0.003, 0.7, 1])
holds = st.tuples(st.builds(Input, move=st.tuples(axis, axis)), st.integers(1, 70))
presses = st.sampled_from(
    [
        *(Input(**{button: True}) for button in ("interact", "pickup", "drop", "reset", "replay")),
        *(
            Input(board=button)
            for button in ("open", "close", "toggle", "left", "confirm", "clear")
        ),
        *(Input(palace=button) for button in ("enter", "leave", "back")),
    ]
)


def drawing(word):
    clicks = [Input(stroke=stroke) for stroke in CONTENT.board.ids(CONTENT.patterns[word])]
    return [(press, 1) for press in (Input(board="close"), Input(board="open"), *clicks)]


SENTENCES = [(rule.verb, name) for name, word in CONTENT.words.items() for rule in word.all_rules]
plays = st.lists(
    st.one_of(
        holds.map(lambda hold: [hold]),
        presses.map(lambda press: [(press, 1)]),
        st.integers(1, 200).map(lambda ticks: [(Input(), ticks)]),
        st.sampled_from(SENTENCES).map(
            lambda words: [*drawing(words[0]), *drawing(words[1]), (Input(), 50)]
        ),
    ),
    min_size=4,
    max_size=16,
).map(lambda groups: [held for group in groups for held in group])
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def ticks_of(play):
    return [input for input, ticks in play for _ in range(ticks)]


def restored(snapshot):
    simulation = simulate("")
    simulation.restore(snapshot)
    return simulation


def stepped(simulation, inputs):
    return [event for input in inputs for event in simulation.step(input)], simulation.hash()


@quick
@given(plays)
def test_two_runs_agree(play):
    assert stepped(simulate(CROWDED), ticks_of(play)) == stepped(simulate(CROWDED), ticks_of(play))


@quick
@given(plays, st.data())
def test_a_snapshot_of_any_tick_continues_as_the_unbroken_run(play, data):
    inputs = ticks_of(play)
    cut = data.draw(st.integers(0, len(inputs)))
    unbroken = restored(START)
    _, hash_at_cut = stepped(unbroken, inputs[:cut])
    snapshot = unbroken.snapshot()
    rest = stepped(unbroken, inputs[cut:])

    unbroken.restore(snapshot)
    assert unbroken.hash() == hash_at_cut
    assert stepped(unbroken, inputs[cut:]) == rest
    assert stepped(restored(snapshot), inputs[cut:]) == rest


# Without the condition on the player's position, open floor is crossed in strides too.
@pytest.mark.parametrize("world", [CROWDED, CROWDED.replace("player.x < 0 and ", "")])
@quick
@given(plays)
def test_skipped_and_stepped_waits_agree(world, play):
    skipping = simulate(world)
    events = skipping.run("\n".join(input_lines(play)))
    assert (events, skipping.hash()) == stepped(simulate(world), ticks_of(play))


def test_a_run_leaves_nothing_behind_for_the_next():
    def run(name):
        simulation = simulate("")
        text = (PROJECT / "scenarios" / "examples" / f"{name}.scenario").read_text("utf-8")
        return simulation.run(text), simulation.hash()

    first, other, again = run("checkpoint"), run("freeze"), run("checkpoint")
    assert first == again
    assert first[1] != other[1]


def test_traces_and_hashes_do_not_depend_on_the_hash_seed():
    sentences = "".join(f"draw {verb}\ndraw {noun}\nwait 70t\n" for verb, noun in SENTENCES)
    text = f"{CROWDED}{sentences}save\nreset\n"
    runs = [
        rephrased("run", "-", "--hash", input=text, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2", "3")
    ]
    assert runs[0].returncode == 0, runs[0].stderr
    assert "a beam falls on" in runs[0].stdout
    assert runs[0].stdout == runs[1].stdout == runs[2].stdout


@pytest.mark.parametrize(
    "change",
    [
        "wait 1t",
        "teleport 0 0.001",
        "set gate.status Open",
        "place zone far 900 900",
        "save",
    ],
)
def test_the_hash_sees_each_part_of_the_state(change):
    assert simulate(CROWDED + change).hash() != simulate(CROWDED).hash()


def test_the_hash_sees_knowledge_and_the_carried_rune():
    assert simulate("learn Open").hash() != simulate("learn Door").hash()
    assert simulate(CROWDED + "pickup").hash() != simulate(CROWDED + "drop").hash()


def test_placing_after_a_snapshot_does_not_reach_back_into_it():
    simulation = simulate("place object gate Door 3 0")
    snapshot, before = simulation.snapshot(), simulation.hash()
    simulation.run("place object late Stone 1.5 0")
    other = restored(snapshot)
    assert other.hash() == before
    other.run("move 1 0 1s\nexpect player.x == 2.65")


def test_this_platform_computes_the_same_bits_as_every_other():
    """Renew the digest only when the rules or the devices' data have changed."""
    sentences = "".join(
        f"draw {verb}\ndraw {noun}\nmove 0.3 -0.7 70t\nwalk 0 0\n" for verb, noun in SENTENCES[:9]
    )
    simulation = simulate(CROWDED)
    events = simulation.run(f"{sentences}draw Rise\ndraw Platform\nwait 45t")
    scene = simulation.session.scene
    assert digest((events, scene.player, scene.puzzle, scene.activity))[:16] == "e9a769a0ceb77781"
