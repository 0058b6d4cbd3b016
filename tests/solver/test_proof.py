"""The proof gives way wherever real input wins, however odd the way."""

import pytest
from support import simulate, write

from rephrased_sim.solver.bounds.proof import why_unsolvable
from rephrased_sim.solver.solving import solve

GATE = """
known = ["Freeze"]
map = "......"
runes = [
    { id = "r_open", word = "Open", x = 0, y = 0.3 },
    { id = "r_door", word = "Door", x = 2, y = 0 },
]
objects = [{ id = "gate", noun = "Door", x = 3, y = 0 }]
"""
OPEN = "use r_open; use r_door; settle"
FREEZE = "draw Freeze; board close; use r_door; settle"
EXIT = 'exits = [{{ id = "out", x = 5, y = 0, when = "{}" }}]\n'.format
CHECKPOINT = 'checkpoints = [{{ id = "mark", x = {}, y = 0, radius = 0.1 }}]\n'.format
DEAD_END = """
known = ["Move", "Stone"]
map = "......"
objects = [{ id = "stone", noun = "Stone", x = 1.3, y = 0, path = [[-0.9, 0]] }]
exits = [{ id = "out", x = 5, y = 0 }]
"""
MOVE = "draw Move; draw Stone; settle"

# Each is a level, the play before the proof is asked, and the play that then wins.
WINS = {
    "reset undoes a ruin": (GATE + EXIT("solved == false"), FREEZE, f"reset; {OPEN}; walk out"),
    "replay undoes a saved ruin": (
        GATE + EXIT("solved == false"),
        f"{FREEZE}; save",
        f"replay; {OPEN}; walk out",
    ),
    "a restart forgets a word": (
        'goal = "Open.used == false and player.x > 2"' + GATE,
        OPEN,
        "restart; walk 2.2 0",
    ),
    "replay lowers a flag": (
        GATE
        + EXIT("flag.new == false")
        + 'flags = [{ flag = "new", when = "Open.used == false" }]',
        "",
        f"{OPEN}; replay; {OPEN}; walk out",
    ),
    "replay leaves no checkpoint": (
        'goal = "checkpoint == none and Open.used == true"' + GATE + CHECKPOINT(0),
        "",
        f"{OPEN}; replay",
    ),
    "a ring starts awake after a reset": (
        GATE + EXIT("out.awake == true and gate.status == Open") + CHECKPOINT(4),
        "",
        f"{OPEN}; walk mark; reset; walk out",
    ),
    "a player with no room still speaks": (
        """
        known = ["Move", "Stone"]
        goal = "stone.status == Moved and player.x < 1"
        map = "."
        objects = [{ id = "stone", noun = "Stone", x = 0, y = 0 }]
        """,
        "",
        MOVE,
    ),
    "open floor goes on past a round edge": (
        """
        start = [1.5, 1.5]
        goal = "player.x > 33"
        checkpoints = [{ id = "mark", x = 28.499, y = 28.499 }]
        """,
        "",
        "move 1 0 9s",
    ),
    "a thaw passes angles that no turn does": (
        """
        known = ["Rotate", "Freeze", "Ignite", "Mirror"]
        goal = "glass.angle > 359.7"
        map = "..."
        objects = [{ id = "glass", noun = "Mirror", x = 3, y = 0, angle = 315 }]
        """,
        "",
        "draw Rotate; draw Mirror; move 1 0 10t; draw Freeze; wait 46t; draw Mirror; settle;"
        "draw Ignite; draw Mirror; settle",
    ),
    "a thaw goes further round a corner": (
        """
        known = ["Move", "Freeze", "Ignite", "Platform"]
        map = "."
        objects = [
            { id = "ferry", noun = "Platform", x = 0, y = 0, path = [[20, 0], [9.8, 0]] },
        ]
        exits = [{ id = "out", x = 21.95, y = 0 }]
        """,
        "",
        "move 1 0 1s; draw Move; draw Platform; draw Freeze; wait 59t; draw Platform; settle;"
        "draw Ignite; draw Platform; settle",
    ),
    "a thaw stands a mirror on a step that its turn skips": (
        """
        known = ["Rotate", "Freeze", "Ignite", "Mirror"]
        goal = "mark.lit == true"
        map = "..."
        objects = [
            { id = "glass", noun = "Mirror", device = "swivel", x = 3, y = 3, angle = 90 },
            { id = "lamp", noun = "Light", status = "On", x = 0, y = 3 },
        ]
        checkpoints = [{ id = "mark", x = 3, y = 7 }]
        """,
        "",
        "draw Rotate; draw Mirror; draw Freeze; wait 53t; draw Mirror; settle;"
        "draw Ignite; draw Mirror; settle",
    ),
    "a motion begins where another was stopped": (
        """
        known = ["Move", "Freeze", "Ignite", "Tray"]
        map = "."
        objects = [{ id = "tray", noun = "Tray", x = 0, y = 0, z = -0.2, radius = 9 }]
        exits = [{ id = "out", x = 3, y = 6 }]
        """,
        "",
        "draw Move; draw Tray; wait 2s; draw Freeze; draw Tray; settle;"
        "draw Ignite; draw Tray; settle",
    ),
}


# The tray slides east, can be stopped, and then slides north from wherever it is. The swivel turns
# a right angle in an odd number of ticks.
CONTENT = """
[flags]
new = "No word has been used yet."

[words.Tray]
type = "noun"
definition = "A deck that slides."
glyph.parts = ["side1", "side3", "bar"]
device = "tray"
rules = [
    { verb = "Move", from = "Normal", to = "Moved" },
    { verb = "Freeze", from = "Moved", to = "Frozen+Moved", stops_motion = true },
    { verb = "Ignite", from = "Frozen+Moved", to = "Open" },
]

[devices.tray]
noun = "Tray"
parts = [{ name = "deck", size = [1, 1, 0.2], solid = true, walkable = true }]
performances = [{ to = ["Moved", "Open"], duration = 4, animate = true }]
looks = [
    { status = "Normal" },
    { status = "Moved", parts = [{ part = "deck", offset = [12, 0, 0] }] },
    { status = "Frozen+Moved", like = ["Moved"] },
    { status = "Open", parts = [{ part = "deck", offset = [0, 12, 0] }] },
]

[devices.swivel]
noun = "Mirror"
parts = [{ name = "glass", size = [0.2, 1, 2], solid = true, active = true }]
mirror = { part = "glass", reach = 8 }
looks = [{ status = "Normal" }, { status = "Frozen" }, { status = "Broken" }]

[[devices.swivel.performances]]
to = ["Normal"]
duration = 1
animate = true

[[devices.swivel.performances]]
to = ["Normal"]
verb = "Rotate"
duration = 3.05
behaviour = { kind = "rotate", degrees = 90 }
"""


def verdict_before_a_win(level, before, after):
    content = write(level.parent / "content" / "devices.toml", CONTENT).parent
    simulation = simulate(before.replace(";", "\n"), level, content=content)
    state = simulation.session.state.copy()
    simulation.run(after.replace(";", "\n") + "\nwait 1t")
    assert simulation.get("solved")
    return solve(state, limit=1).verdict


@pytest.mark.parametrize("name", WINS)
def test_what_real_input_wins_is_not_unsolvable(tmp_path, name):
    text, before, after = WINS[name]
    level = write(tmp_path / "room.toml", text)
    assert verdict_before_a_win(level, before, after) != "unsolvable"


def test_a_reason_holds_after_going_back_too(tmp_path):
    level = write(tmp_path / "room.toml", GATE + EXIT("Water.learned == true"))
    state = simulate(FREEZE.replace(";", "\n"), level).session.state
    assert why_unsolvable(state) == ["out never wakes: it needs Water.learned == true"]


def test_a_ruin_is_told_without_searching_it_to_the_end(tmp_path):
    level = write(tmp_path / "room.toml", GATE + EXIT("solved == false"))
    findings = solve(simulate(FREEZE.replace(";", "\n"), level).session.state, limit=1)
    assert (findings.verdict, findings.gave_up) == ("undecided", None)
    (going_back,) = findings.untried
    assert going_back.startswith("going back with unsay, Reset, Replay or a restart, without")
    assert "gate stays Closed+Frozen" in going_back
