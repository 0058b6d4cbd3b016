"""Rooms in which the world answers. Every solution is played, and every par is exact."""

import pytest
from support import simulate, write

from rephrased_sim import Simulation
from rephrased_sim.solver.hints import hints
from rephrased_sim.solver.solving import Solver, examine, solve

HALL = '''
start = [1, 1]
board = false
map = """
########################
#...............#......#
#...............#......#
#......................#
#...............#......#
#...............#......#
########################
"""
exits = [{ id = "out", x = 21, y = 3, radius = 0.5 }]
'''
LAKE = HALL.replace(".#......#", "     ...#").replace(
    "#......................#", "#..............     ...#"
)


def rows(key, *tables):
    return f"{key} = [{', '.join(f'{{ {table} }}' for table in tables)}]\n"


def gate(more="", *others):
    return rows("objects", f'id = "gate", noun = "Door", x = 16, y = 3{more}', *others)


def plates(**places):
    return rows("plates", *(f'id = "{id}", x = {x}, y = {y}' for id, (x, y) in places.items()))


def runes(*words, more=""):
    tables = (f'id = "r_{word}", word = "{word}", x = {x}, y = {y}{more}' for word, x, y in words)
    return rows("runes", *tables)


def reactions(*said):
    row = 'id = "r{}", when = "{}", verb = "{}", target = "{}", after = {}'
    return rows("reactions", *(row.format(number, *one) for number, one in enumerate(said)))


OPENS = ("p.pressed == true", "Open", "gate", 0)
SHUTS = ("p.pressed == false", "Close", "gate", 0)
SPRUNG = ', device = "sprung_gate"'
FERRY = 'id = "ferry", noun = "Platform", x = 15.5, y = 3, path = [[3, 0]]'

ROOMS = {
    "a latch": (0, HALL + gate() + plates(p=(3, 5)) + reactions(OPENS)),
    "a dash from a plate": (
        0,
        HALL + gate() + plates(p=(3, 5)) + reactions(OPENS, (*SHUTS[:3], 4)),
    ),
    "a plate that must be stood on for a while": (
        0,
        HALL + gate() + plates(p=(3, 5)) + reactions((*OPENS[:3], 2)),
    ),
    "a plate and a gate that never rest together": (
        0,
        HALL + gate(SPRUNG) + plates(p=(6, 5)) + reactions(OPENS),
    ),
    "a rune as a weight": (
        0,
        HALL
        + gate()
        + plates(p=(2, 5))
        + runes(("Water", 8, 1), more=", portable = true")
        + reactions(OPENS, SHUTS),
    ),
    "a gate frozen from the plate": (
        1,
        HALL
        + gate()
        + plates(p=(2, 5))
        + runes(("Freeze", 9, 1), ("Door", 2, 4), more=", command = 20")
        + reactions(OPENS, SHUTS),
    ),
    "a trap to walk round": (
        0,
        HALL
        + gate(', status = "Open"')
        + plates(p=(9, 2), q=(9, 3))
        + reactions(("p.pressed == true or q.pressed == true", "Close", "gate", 0)),
    ),
    "a gate that starts to close by itself": (0, HALL + gate(SPRUNG + ', status = "Open"')),
    "a ferry called by a plate": (
        0,
        LAKE
        + rows("objects", FERRY, 'id = "lamp", noun = "Light", x = 3, y = 5, angle = 90')
        + plates(p=(12, 5))
        + reactions(
            ("p.pressed == true", "Open", "lamp", 0),
            ("lamp.status == On and ferry.status == Normal", "Move", "ferry", 2),
        ),
    ),
    "two plates within one timer": (
        0,
        HALL
        + gate("", 'id = "lamp", noun = "Light", x = 3, y = 1.5, angle = 270')
        + plates(p=(2, 5), q=(9, 5))
        + reactions(
            ("p.pressed == true", "Open", "lamp", 0),
            ("lamp.status == On", "Close", "lamp", 3),
            ("q.pressed == true and lamp.status == On", "Open", "gate", 0),
        ),
    ),
    "two lamps that go out": (
        2,
        HALL.replace("board = false", 'known = ["Open", "Light"]')
        + gate(
            "",
            'id = "a", noun = "Light", x = 1, y = 5, angle = 90',
            'id = "b", noun = "Light", x = 15, y = 5, angle = 90',
        )
        + reactions(
            ("a.status == On", "Close", "a", 9),
            ("b.status == On", "Close", "b", 9),
            ("a.status == On and b.status == On", "Open", "gate", 0),
        ),
    ),
    "a sprung gate frozen in time": (
        2,
        HALL.replace("radius = 0.5", 'radius = 0.5, when = "gate.status has Frozen"')
        + gate(SPRUNG)
        + runes(("Open", 11, 1), ("Freeze", 11, 5), ("Door", 13, 3)),
    ),
    "a word held near a listener": (
        0,
        HALL + gate() + runes(("Water", 8, 1)) + reactions(("pending == Water", "Open", "gate", 1)),
    ),
    "a place to stand": (
        0,
        HALL + gate() + reactions(("player.y > 4.9 and player.x < 2", "Open", "gate", 0)),
    ),
    "a goal of two plates": (
        0,
        HALL
        + 'goal = "p.pressed == true and q.pressed == true"\n'
        + plates(p=(2, 5), q=(9, 5))
        + runes(("Water", 8, 1), more=", portable = true"),
    ),
}


def level(tmp_path, text):
    return write(tmp_path / "room.toml", text)


@pytest.mark.parametrize("name", ROOMS)
def test_it_finds_the_fewest_sentences_and_they_play(tmp_path, name):
    fewest, text = ROOMS[name]
    findings = examine(level(tmp_path, text), softlocks=False)
    assert findings.fewest == fewest, findings.faults
    assert simulate("\n".join(findings.solution.lines), tmp_path / "room.toml").get("solved")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (gate() + plates(p=(19, 1)) + reactions(OPENS), "nothing ever presses p"),
        (
            gate() + plates(p=(3, 1)) + reactions((OPENS[0], "Close", "gate", 0)),
            "gate stays Closed",
        ),
        (
            gate() + reactions(("not (gate.status == Closed or gate.x < 0)", "Open", "gate", 0)),
            "gate stays Closed",
        ),
    ],
)
def test_it_proves_that_no_reaction_opens_the_way(tmp_path, text, reason):
    findings = examine(level(tmp_path, HALL + text))
    assert findings.verdict == "unsolvable"
    assert any(reason in line for line in findings.out_of_reach)


def test_a_race_that_is_too_tight_is_not_called_unsolvable(tmp_path):
    text = HALL + gate() + plates(p=(1, 5)) + reactions(OPENS, SHUTS)
    assert examine(level(tmp_path, text)).verdict == "undecided"


def test_a_rule_that_a_reaction_can_apply_still_teaches_its_words(tmp_path):
    text = HALL.replace("board = false", 'goal = "Open.learned == true"') + gate()
    text += runes(("Open", 11, 1), ("Door", 13, 3)) + plates(p=(3, 5)) + reactions(OPENS)
    assert examine(level(tmp_path, text), softlocks=False).fewest == 1


def test_a_world_that_never_rests_is_undecided_and_its_reactions_are_named(tmp_path):
    text = HALL + gate(SPRUNG) + reactions(("gate.status == Closed", "Open", "gate", 0))
    assert examine(level(tmp_path, text)).faults == [
        "undecided: gave up since the world never comes to rest: the reactions gate, r0 keep going"
    ]


def test_a_trap_is_a_dead_end(tmp_path):
    findings = examine(level(tmp_path, ROOMS["a trap to walk round"][1]))
    assert [dead_end.cause for dead_end in findings.dead_ends] == ["setting off r0"]


def test_a_hint_says_to_stand_on_the_plate(tmp_path):
    simulation = Simulation(level(tmp_path, ROOMS["a latch"][1]))
    [hint] = hints(simulation.session.state)
    x, y, _ = hint.places[0]
    assert abs(x - 3000) <= 500
    assert abs(y - 5000) <= 500


def test_one_who_keeps_the_world_going_by_standing_on_a_plate_is_still_helped(tmp_path):
    room = level(tmp_path, ROOMS["a plate and a gate that never rest together"][1])
    simulation = simulate("walk p\nwait 10s", room)
    simulation.run("\n".join(solve(simulation.session.state).solution.lines))
    assert simulation.get("solved")


@pytest.mark.parametrize(
    ("others", "is_tried"), [((), False), ((("q.pressed == true", "Close", "gate", 0),), True)]
)
def test_a_plate_is_not_tried_once_its_gate_is_open_for_good(tmp_path, others, is_tried):
    room = HALL + gate(', status = "Open"') + plates(p=(3, 5), q=(6, 5)) + reactions(OPENS, *others)
    solver = Solver(Simulation(write(tmp_path / "room.toml", room)).session.state)
    solver.run()
    graph = solver.search.graph
    nudges = graph.moves._deeds.nudges(graph.start.situation)
    assert ("stepping on p" in map(str, nudges)) == is_tried
