"""The duel can fail: each bug that is planted in the real solver has one of its verdicts beaten."""

import pytest

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.fuzz.duel.bouts import play_bout
from rephrased_sim.solver import solving
from rephrased_sim.solver.bounds import proof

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


@pytest.mark.parametrize(
    ("bug", "seed", "kind"),
    [
        (not_finding_is_taken_for_proof, 456, "unsolvable but won"),
        (only_ordinary_moves_are_tried, 180, "won in fewer with moves untried"),
        (the_proof_forgets_conditions, 5, "unsolvable but won"),
        (the_last_move_is_not_written, 2, "false solution"),
    ],
)
def test_a_planted_bug_is_caught_in_a_room_whose_true_verdict_stands(monkeypatch, bug, seed, kind):
    assert play_bout(CONTENT, seed).evidence is None
    bug(monkeypatch.setattr)
    assert play_bout(CONTENT, seed).evidence.upset.kind == kind
