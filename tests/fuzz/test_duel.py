"""The duel's rooms are puzzles, its bots play fair and well, and a wrong verdict falls.

No test here needs the solver to be right: each plants the verdict that it is about.
"""

import functools
import itertools
import os
import re
import shlex
import textwrap

import pytest
from support import rephrased, write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.conditions import parse_condition
from rephrased_sim.engine import queries
from rephrased_sim.engine.values import SWITCH
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.qa.fuzz.cases import read_level
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel import shrinking, verdicts
from rephrased_sim.qa.fuzz.duel.bots.exploring import explore
from rephrased_sim.qa.fuzz.duel.generation import conditions
from rephrased_sim.qa.fuzz.duel.generation.building import generate_room
from rephrased_sim.qa.fuzz.duel.player import Player
from rephrased_sim.qa.fuzz.duel.rooms import FLAG, Room, Row, with_flag
from rephrased_sim.qa.fuzz.duel.verdicts import Verdict
from rephrased_sim.qa.fuzz.generation.terrain import Terrain
from rephrased_sim.script.writing import input_lines

CONTENT = with_flag(load_content())

GATE = Room(
    Terrain(("...#...", ".......", "...#..."), (0, 1)),
    (
        Row("objects", {"id": "gate", "noun": "Door", "x": 3000, "y": 1000}),
        Row("objects", {"id": "lamp", "noun": "Light", "x": 6000, "y": 2000}),
        Row("runes", {"id": "r_close", "word": "Close", "x": 0, "y": 0, "portable": True}),
        Row("checkpoints", {"id": "start", "x": 0, "y": 1000}),
        Row("exits", {"id": "out", "x": 6000, "y": 0}),
    ),
    known=("Open", "Door", "Freeze"),
)


@functools.cache
def room_of(seed):
    return generate_room(Dice(seed), CONTENT)


def player_in(text):
    return Player(CONTENT, read_level(textwrap.dedent(text), CONTENT))


def fewest_found(text):
    """The bots play at random, so they get a few goes."""
    wins = (explore(Dice(seed), player_in(text)) for seed in range(3))
    return min((win.sentences for win in wins if win), default=None)


@pytest.fixture
def duel(fuzz, monkeypatch):
    """Run the command on one room, with a planted solver."""

    def run(ask_solver, room=GATE, runs=1):
        monkeypatch.setattr(verdicts, "ask_solver", ask_solver)
        monkeypatch.setattr("rephrased_sim.qa.fuzz.duel.bouts.generate_room", lambda *_: room)
        return fuzz("--duel", "--runs", runs)

    return run


def always(*arguments, **fields):
    return lambda _: Verdict(*arguments, **fields)


def test_the_rooms_are_small_and_hold_every_mechanic():
    rooms = [room_of(seed) for seed in range(200)]
    text = "".join(room.level_text() for room in rooms)
    for room in rooms:
        Playthrough(CONTENT, read_level(room.level_text(), CONTENT))
    pieces = [
        *(f'"{word}"' for word in CONTENT.words),
        *("portable", "carved", "environmental", '"Broken"', "drawn =", "known", "board = false"),
        *("checkpoints", "goal", "flags", ".lit ==", "~", "22", "eee", ">>", "path"),
        *("plates", "after =", ".pressed == false", " or ", "not (", " has ", "collision"),
        *("offered =", "], [", "beam =", "enabled = false", '"twin"', '"side_exit"', " to = "),
    ]
    assert [piece for piece in pieces if piece not in text] == []
    holders = {row.table for room in rooms for row in room.rows if "when" in row.keys}
    assert holders == {"runes", "objects", "checkpoints", "exits", "flags", "reactions"}
    assert 40 <= sum("reactions" in room.level_text() for room in rooms) <= 90
    assert sorted(len(room.rows) for room in rooms)[len(rooms) // 2] <= 8


def test_every_query_that_a_condition_may_read_is_used(monkeypatch):
    added = queries.Query("WORD.forgotten", SWITCH, ("learned",), "A new row", lambda *_: False)
    monkeypatch.setitem(queries.QUERIES, added.pattern, added)
    monkeypatch.setattr(conditions, "_REHEARSALS", 0)
    plated = Room(
        GATE.terrain, (Row("plates", {"id": "p", "x": 0, "y": 0}), *GATE.rows), GATE.known
    )
    level = Playthrough(CONTENT, read_level(plated.level_text(), CONTENT)).state
    allowed = set()
    for pattern in queries.QUERIES:
        text = re.sub(r"\bN\b", "1", pattern.replace("NAME", FLAG))
        text = text.replace("ID.pressed", "p.pressed").replace("ID", "gate").replace("WORD", "Open")
        value = Player(CONTENT, level.scene.stage.level).get(text)
        try:
            player_in(f'goal = "{text} != {str(value).lower()}"\n{plated.level_text()}')
            allowed.add(pattern)
        except BadInput:
            assert pattern in ("tick", "orb.radius", "camera.owner")
    used = set()
    for seed in range(600):
        room = conditions.add_condition(Dice(seed), CONTENT, plated, GATE.rows[-1])
        for comparison in parse_condition(room.rows[-1].keys["when"]).comparisons:
            used.add(queries.match_query(comparison.query, queries.QUERIES)[0].pattern)
    assert used == allowed


def test_about_half_of_the_rooms_are_won_with_real_input_at_a_quick_pace():
    sentences = []
    for seed in range(20):
        level = read_level(room_of(seed).level_text(), CONTENT)
        if win := explore(Dice(seed), Player(CONTENT, level), errands=300):
            sentences.append(win.sentences)
            player, held = Player(CONTENT, level), []
            for line in win.lines:
                player.do(line)
                held += player.held
            inputs = [input for input, ticks in held for _ in range(ticks)]
            presses = [tick for tick, input in enumerate(inputs) if input.pressed]
            assert all(later - tick >= 12 for tick, later in itertools.pairwise(presses))
            playthrough = Playthrough(CONTENT, level)
            kinds = [event.kind for input in inputs for event in playthrough.step(input)]
            assert (kinds.count("solved"), kinds.count("command")) == (1, win.sentences)
    assert 7 <= len(sentences) <= 16
    assert sum(1 <= count <= 3 for count in sentences) >= len(sentences) / 2


def test_a_press_waits_no_longer_than_it_must():
    player = player_in(GATE.level_text())
    player.do("draw Freeze")
    assert input_lines(player.held)[:3] == [
        "input board=open 1t",
        "wait 11t",
        "input stroke=half1 1t",
    ]
    player.do("wait 8t")
    player.do("board close")
    assert input_lines(player.held) == ["wait 3t", "input board=close 1t"]


@pytest.mark.parametrize(("gap", "fewest"), [(0.4, 0), (0.399, None)])
def test_the_bots_find_a_gap_that_fits_to_the_millimetre(gap, fewest):
    assert fewest == fewest_found(f'''
        map = """
        .......
        .......
        .......
        """
        objects = [
            {{ id = "south", noun = "Stone", x = 3, y = -0.163, size = [1, 2] }},
            {{ id = "north", noun = "Stone", x = 3, y = {1.837 + gap:.3f}, size = [1, 2] }},
        ]
        exits = [{{ id = "out", x = 6, y = 0 }}]
        ''')


def test_the_bots_freeze_a_ferry_on_its_way():
    assert (
        fewest_found("""
        known = ["Move", "Platform"]
        goal = "ferry.x > 3 and ferry.x < 5 and ferry.busy == false"
        map = "........"
        objects = [{ id = "ferry", noun = "Platform", x = 2, y = 2, path = [[4, 0]] }]
        runes = [
            { id = "r_freeze", word = "Freeze", x = 1, y = 0 },
            { id = "r_platform", word = "Platform", x = 3, y = 0 },
        ]
        """)
        == 2
    )


def test_the_bots_carry_a_rune_and_dash_under_a_stone():
    assert (
        fewest_found('''
        start = [0, 1]
        known = ["Rise"]
        map = """
        .......#...
        ...........
        .......#...
        """
        objects = [{ id = "rock", noun = "Stone", x = 7, y = 1, size = 1 }]
        runes = [{ id = "r_stone", word = "Stone", x = 0, y = 0, command = 2, portable = true }]
        exits = [{ id = "out", x = 10, y = 1 }]
        ''')
        == 1
    )


@pytest.mark.parametrize(
    ("after", "weight"),
    [(2, ""), (0, 'runes = [{ id = "r", word = "Water", x = 5, y = 0, portable = true }]')],
    ids=["a dash", "a rune as a weight"],
)
def test_the_bots_get_through_a_gate_that_a_plate_holds_open(after, weight):
    room = f'''
        start = [6, 1]
        map = """
        .........#...
        .............
        .........#...
        """
        objects = [{{ id = "gate", noun = "Door", x = 9, y = 1 }}]
        plates = [{{ id = "p", x = 0, y = 2 }}]
        exits = [{{ id = "out", x = 12, y = 1 }}]
        {weight}
        [[reactions]]
        id = "opens"
        when = "p.pressed == true"
        verb = "Open"
        target = "gate"
        [[reactions]]
        id = "shuts"
        when = "p.pressed == false"
        verb = "Close"
        target = "gate"
        after = {after}
        '''
    assert fewest_found(room) == 0


def test_a_condition_is_shrunk_at_every_depth():
    assert list(shrinking._shorter_conditions("a == 1 and not (b == 2 or c == 3)")) == [
        "a == 1",
        "a == 1 and not (b == 2)",
        "a == 1 and not (c == 3)",
        "not (b == 2 or c == 3)",
    ]


SOLUTION = ("draw Open", "draw Door", "walk out")


def test_a_true_verdict_stands_and_nothing_is_written(duel, tmp_path):
    assert duel(always("solved", 1, SOLUTION), runs=2) == (
        0,
        "      2 solved: the bots won 2, 2 in the fewest sentences\n"
        "      0 unsolvable: the bots won 0\n"
        "      0 undecided: the bots won 0\n"
        "2 rooms, 2 won: every verdict stood\n",
        "",
    )
    assert list(tmp_path.iterdir()) == []


def test_undecided_is_never_beaten_and_its_reasons_are_counted(duel):
    status, out, _ = duel(always("undecided", reason="it cannot model fog"), runs=2)
    assert status == 0
    assert "2 undecided: the bots won 2\n          2 it cannot model fog\n" in out


def test_a_win_beats_unsolvable_and_is_shrunk_to_what_the_solver_gets_wrong(duel, tmp_path):
    def ask_solver(state):
        level = state.scene.stage.level
        is_blind = level.checkpoints and any(thing.noun == "Door" for thing in level.objects)
        return Verdict("unsolvable" if is_blind else "undecided")

    status, out, err = duel(ask_solver)
    assert status == 1
    assert "the solver says unsolvable, but real input wins in " in err
    assert "unsolvable but won: seed 0\n1 room, 1 won: 1 verdict fell" in out
    scenario = tmp_path / "fuzz-failures" / "unsolvable-but-won-0.scenario"
    assert rephrased("run", scenario).returncode == 0
    level = Simulation(scenario.with_suffix(".toml")).session.scene.stage.level
    assert {thing.id for thing in level.things} == {"gate", "start", "out"}
    assert "Freeze" not in level.known
    assert "#" not in level.map
    commands = {line.split()[0] for line in scenario.read_text(encoding="utf-8").splitlines()}
    assert commands <= {"#", "level", "input", "move", "wait", "expect"}


@pytest.mark.parametrize(
    ("untried", "kind", "ending"),
    [
        ((), "won in fewer", "It names no move as untried"),
        (("being pushed",), "won in fewer with moves untried", "It did not try: being pushed"),
    ],
)
def test_a_win_in_fewer_sentences_beats_solved(duel, untried, kind, ending):
    longer = ("draw Open", "draw Door", "settle", *SOLUTION)
    status, out, err = duel(always("solved", 2, longer, untried))
    assert status == 1
    assert re.search(f"says that the fewest is 2, but real input wins in .*{ending}\n", err)
    assert f"\n{kind}: seed 0\n" in out


@pytest.mark.parametrize(
    ("fewest", "solution", "fault"),
    [
        (0, ("walk out",), "does not play: "),
        (1, SOLUTION[:2], "does not solve the room"),
        (0, SOLUTION, "says 1 sentence, not 0"),
        (0, ("teleport 6 0", "wait 1t"), "has `teleport 6 0`, which is not real input"),
    ],
)
def test_a_false_solution_is_a_finding(fewest, solution, fault):
    level = read_level(GATE.level_text(), CONTENT)
    upset = verdicts.own_fault(CONTENT, level, Verdict("solved", fewest, solution))
    assert upset.kind == "false solution"
    assert fault in upset.message


def test_a_crash_is_shrunk_to_a_level_that_brings_its_flag_along(duel, tmp_path):
    def ask_solver(state):
        return Verdict("undecided", reason=str(1 / (not state.scene.stage.level.flags)))

    flag = Row("flags", {"flag": FLAG, "when": "lamp.lit == true and solved == false"})
    status, out, err = duel(ask_solver, Room(GATE.terrain, (*GATE.rows, flag)))
    assert status == 1
    assert "the solver raised ZeroDivisionError in ask_solver" in err
    assert f'flags = [\n    {{ flag = "{FLAG}", when = "lamp.lit == true" }},\n]' in out
    assert re.findall(r'id = "(\w+)"', out) == ["lamp"]
    assert rephrased("run", "fuzz-failures/solver-crash-0.scenario").returncode == 0
    solve = rephrased(*shlex.split(re.search("# The verdict: rephrased (.*)", out)[1]))
    assert solve.returncode != 2, solve.stderr


@pytest.mark.parametrize(
    "arguments", [["second_playable"], ["--ticks", "0"], ["--generated"], ["--replay", "x"]]
)
def test_what_does_not_go_with_a_duel_is_refused(fuzz, arguments):
    status, _, err = fuzz("--duel", *arguments)
    assert status == 2
    assert "--duel" in err


def test_two_processes_give_what_one_does_with_a_teams_content(fuzz, tmp_path):
    write(tmp_path / "team" / "tuning.toml", "[tuning]\nwalk_speed = 5")
    arguments = "--duel", "--content", "team", "--seed", 8, "--runs", 3
    status, out, _ = fuzz(*arguments)
    assert "3 rooms" in out
    done = rephrased("fuzz", *arguments, "--jobs", 2, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert (done.returncode, done.stdout) == (status, out), done.stderr
