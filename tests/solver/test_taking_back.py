"""The solver knows all that a player can do: unsay, recall, and draw an offered word."""

from support import simulate, write

from rephrased_sim.solver.hints import hints
from rephrased_sim.solver.solving import examine, solve

# The ferry leaves for good once it is sent, and Move can only be learned by sending it.
ROOM = '''
start = [0, 1]
map = """
.......      ...
.......      ...
.......      ...
"""
runes = [
    { id = "r_move", word = "Move", x = 0, y = 0, deactivation = 2 },
    { id = "r_platform", word = "Platform", x = 2, y = 2, deactivation = 2, command = 30 },
]
objects = [
    { id = "ferry", noun = "Platform", x = 7.5, y = 1, path = [[4, 0]], when = "ferry.x < 11" },
]
exits = [{ id = "out", x = 15, y = 1, radius = 0.5 }]
'''
SENT = "use r_move\nuse r_platform\nsettle"


def test_a_word_is_learned_by_a_sentence_that_is_then_taken_back(tmp_path):
    # Replay would put the lamp out for good.
    text = ROOM.replace("radius = 0.5", 'radius = 0.5, when = "lamp.status == On"')
    text = text.replace("objects = [", 'objects = [{ id = "lamp", noun = "Light", x = 4, y = 0 },')
    simulation = simulate("set lamp.status On", write(tmp_path / "room.toml", text))
    solution = solve(simulation).solution
    assert len(solution.sentences) == 2
    assert "unsay" in solution.mechanics
    simulation.run("\n".join(solution.lines))
    assert simulation.get("solved")


def test_the_hint_in_a_dead_end_is_to_unsay_as_often_as_it_takes(tmp_path):
    room = write(tmp_path / "room.toml", ROOM)
    simulation = simulate(f"place object lamp Light 3 0\nlearn Open Light\n{SENT}", room)
    assert [(hint.kind, hint.times) for hint in hints(simulation)] == [("unsay", 1)]
    simulation.run("draw Open\ndraw Light\nsettle")
    assert [(hint.kind, hint.times) for hint in hints(simulation)] == [("unsay", 2)]


def test_a_state_that_only_unsay_can_save_is_not_unsolvable(tmp_path):
    # No way leads from the start to the exit, so neither Reset nor Replay helps.
    text = ROOM.replace("radius = 0.5", 'radius = 0.5, when = "ferry.status == Normal"')
    room = write(tmp_path / "room.toml", "board = false\n" + text.replace("[[4, 0]]", "[[4, 9]]"))
    there = "teleport 13 1\nplace rune a Move 13 0\nplace rune b Platform 13 2 command=30"
    simulation = simulate(f"{there}\nuse a\nuse b\nsettle", room)
    assert solve(simulation).verdict == "undecided"
    simulation.run("unsay\nwalk out\nexpect solved == true")


def test_an_offered_word_is_drawn_and_a_room_without_it_is_unsolvable(tmp_path):
    text = ROOM.replace('word = "Move"', 'word = "Water"').replace(
        "start =", 'known = ["Platform"]\nstart ='
    )
    assert examine(write(tmp_path / "plain.toml", text)).verdict == "unsolvable"
    solution = examine(write(tmp_path / "room.toml", f'offered = ["Move"]\n{text}')).solution
    assert "draw Move" in solution.lines
    assert "offered word" in solution.mechanics


def test_a_learned_word_is_recalled_against_the_clock(tmp_path):
    # The lift must be frozen half way up, with no rune in reach.
    text = """
        known = ["Rise", "Freeze", "Platform"]
        goal = "lift.status == Frozen and lift.z > 1"
        objects = [{ id = "lift", noun = "Platform", x = 3, y = 0 }]
    """
    findings = examine(write(tmp_path / "room.toml", text), softlocks=False)
    assert "recall Freeze" in findings.solution.lines
    assert not findings.needs_quick_hands
