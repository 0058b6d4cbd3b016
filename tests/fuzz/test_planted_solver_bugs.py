"""The duel can fail: each bug that is planted in the real solver has one of its verdicts beaten."""

import attrs
import pytest

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.comparisons import Junction
from rephrased_sim.qa.fuzz.duel import bouts
from rephrased_sim.qa.fuzz.duel.bouts import play_bout
from rephrased_sim.qa.fuzz.duel.rooms import Room, Row
from rephrased_sim.qa.fuzz.generation.terrain import Terrain
from rephrased_sim.solver import solving
from rephrased_sim.solver.bounds import proof
from rephrased_sim.solver.moves.deeds import Deeds

CONTENT = load_content()


def not_finding_is_taken_for_proof(patch):
    patch(solving, "why_unsolvable", lambda _: ["nothing was found"])


def only_ordinary_moves_are_tried(patch):
    patch(solving.Solver, "_improve", lambda *_: None)


def the_proof_forgets_conditions(patch):
    patch(proof.Values, "may_wake", lambda _, actor: not actor.when)
    patch(solving.Solver, "_solve", lambda *_, **__: False)


def the_last_move_is_not_written(patch):
    route_of = solving.route_of
    patch(solving, "route_of", lambda plays, room: route_of(plays[:-1], room))


def the_proof_forgets_plates(patch):
    patch(proof.Possibilities, "can_press", lambda *_: False)
    patch(solving.Solver, "_solve", lambda *_, **__: False)


def the_proof_forgets_reactions(patch):
    patch(proof.Possibilities, "_react", lambda *_: None)
    patch(solving.Solver, "_solve", lambda *_, **__: False)


def the_proof_takes_or_for_and(patch):
    parts = proof.Values.impossible_parts

    def of_all(values, condition):
        is_list = isinstance(condition, Junction)
        each = (of_all(values, part) for part in condition.parts) if is_list else ()
        return [group for groups in each for group in groups] or parts(values, condition)

    patch(proof.Values, "impossible_parts", of_all)
    patch(solving.Solver, "_solve", lambda *_, **__: False)


def no_plate_is_stepped_on(patch):
    patch(Deeds, "nudges", lambda *_: ())


def row(table, id, x, y, **keys):
    return Row(table, {"id": id, "x": x, "y": y, **keys})


SIDEWAYS_DOOR = {"noun": "Door", "size": (609, 1000), "angle": 90000}
BROKEN = {"origin": "environmental", "status": "Broken"}
STONE = {"noun": "Stone", "size": 1000, "angle": 90000}
OPENS = {"id": "opens", "when": "p.pressed == true or door1.lit == true", "verb": "Open"}
PLATED = Room(
    Terrain(("...#...", ".......", "...#..."), (0, 1)),
    (
        row("objects", "door1", 3000, 1000, noun="Door"),
        row("plates", "p", 2000, 0),
        Row("reactions", OPENS | {"target": "door1"}),
        row("exits", "exit1", 6000, 1000),
    ),
    ("Open", "Door"),
)
UNSPOKEN = attrs.evolve(PLATED, known=())
# Few seeds make such a room, and any change to the generator changes which.
RARE_ROOMS = {
    the_proof_forgets_plates: UNSPOKEN,
    the_proof_forgets_reactions: UNSPOKEN,
    the_proof_takes_or_for_and: UNSPOKEN,
    no_plate_is_stepped_on: PLATED,
    the_last_move_is_not_written: PLATED,
    not_finding_is_taken_for_proof: Room(
        Terrain((*["....."] * 5, "###.#", *["....."] * 3), (0, 0)),
        (
            row("objects", "door1", 3196, 5000, drawn="nouns", **SIDEWAYS_DOOR),
            row("runes", "r_open1", 2000, 2000, word="Open", when="clip.1.seconds == 2.883"),
            row("runes", "r_door1", 3223, 332, word="Door", drawn="nouns", **BROKEN),
            row("runes", "r_repair1", 3000, 4000, word="Repair"),
            row("exits", "exit1", 3992, 8258),
        ),
        ("Rune",),
    ),
    only_ordinary_moves_are_tried: Room(
        Terrain((*["......"] * 3, "###.##", *["......"] * 3), (3, 1)),
        (
            row("objects", "stone1", 4000, 1000, path=[(0, -1000)], **STONE),
            row("objects", "light1", 6000, 1000, noun="Light", status="On", angle=180000),
            row("objects", "light2", -1000, 1000, noun="Light", angle=90000),
            row("objects", "stone2", 3000, 3000, z=1707, path=[(-2000, 0)], **STONE),
            row("runes", "r_freeze1", 2390, 5364, word="Freeze"),
            row("exits", "exit1", 0, 6000, when="light2.lit == true"),
        ),
        ("Rise", "Stone"),
    ),
}


@pytest.mark.parametrize(
    ("bug", "seed", "kind"),
    [
        (not_finding_is_taken_for_proof, 456, "unsolvable but won"),
        (only_ordinary_moves_are_tried, 180, "won in fewer with moves untried"),
        (the_proof_forgets_conditions, 6, "unsolvable but won"),
        (the_last_move_is_not_written, 0, "false solution"),
        (the_proof_forgets_plates, 0, "unsolvable but won"),
        (the_proof_forgets_reactions, 0, "unsolvable but won"),
        (the_proof_takes_or_for_and, 0, "unsolvable but won"),
        (no_plate_is_stepped_on, 0, "won in fewer with moves untried"),
    ],
)
def test_a_planted_bug_is_caught_in_a_room_whose_true_verdict_stands(monkeypatch, bug, seed, kind):
    if bug in RARE_ROOMS:
        monkeypatch.setattr(bouts, "generate_room", lambda *_: RARE_ROOMS[bug])
    assert play_bout(CONTENT, seed).evidence is None
    bug(monkeypatch.setattr)
    assert play_bout(CONTENT, seed).evidence.upset.kind == kind
