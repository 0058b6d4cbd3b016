"""A scenario that carries the save it began from."""

import pytest
from support import simulate, write

from rephrased_sim import Simulation
from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.script.commands.memory import resume_lines

PLAY = "palace focus Light\nwait 3s\npalace leave\ndraw Close\ndraw Light\nsettle\nrestart"


@pytest.mark.parametrize("lamps", [1, 30])
def test_a_recording_replays_to_the_same_hash_with_no_folder(lamps, tmp_path):
    ids = [f"{'é' * 90}{number}" for number in range(lamps)]
    objects = ", ".join(f'{{ id = "{id}", noun = "Light", x = 3, y = 0 }}' for id in ids)
    text = f'start = [0, 0]\nmap = "....."\nknown = ["Close"]\nobjects = [{objects}]'
    level, folder = write(tmp_path / "Sol's #1 room.toml", text), tmp_path / "saves"
    with Simulation(level, saves=folder) as game:
        game.run("learn Open Light\nsave\ndraw Open\ndraw Light\nsettle\nsave")
    with Simulation(level, saves=folder) as game:
        lines = resume_lines(game.session.state)
        replay = simulate("\n".join([f'level "{level}"', *lines]))
        assert replay.hash() == game.hash()
        assert replay.run(PLAY) == game.run(PLAY)
        assert replay.hash() == game.hash()
    assert max(map(len, lines)) <= limits.LINE_CHARACTERS
    assert (len(lines) > 1) == (lamps > 1)


def test_a_fresh_start_needs_no_lines():
    assert resume_lines(Simulation().session.state) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("resume 2 of 2 {}", "expected part 1, found part 2"),
        ("resume 3 of 2 {}", "expected a part from 1 to 2"),
        ("resume 1 of 1 {", "the save in these lines: is not valid JSON"),
        ("wait 1t\nresume 1 of 1 {}", "before the first action"),
        ("save\nresume 1 of 1 {}", "would replace the save that is loaded"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        simulate(text)
