import pytest
from support import simulate, write

from rephrased_sim.solver.solving import examine, solve


def after_reset(level, dead_end):
    """Play into the dead end, and return whether it can be solved before and after Reset."""
    simulation = simulate("\n".join(dead_end.route.lines), level)
    before = solve(simulation.session.state).solution is not None
    simulation.run("reset")
    return before, solve(simulation.session.state).solution is not None


@pytest.mark.parametrize(
    ("name", "checkpoint"), [("frozen_gate", "entrance"), ("checkpoint_in_the_way", "passage")]
)
def test_reset_undoes_a_dead_end_that_no_checkpoint_can_follow(levels, name, checkpoint):
    level = levels / f"{name}.toml"
    findings = examine(level)
    (dead_end,) = findings.dead_ends
    assert dead_end.cause == "Freeze Door on gate"
    assert dead_end.route.lines == ["use r_freeze", "use r_door", "settle"]
    assert (dead_end.reset_helps, dead_end.checkpoint) == (True, checkpoint)
    assert after_reset(level, dead_end) == (False, True)
    assert findings.faults == []


@pytest.mark.parametrize(
    ("name", "checkpoint"), [("late_checkpoint", "corner"), ("round_the_checkpoint", "middle")]
)
def test_a_checkpoint_that_can_be_left_until_later_keeps_a_dead_end(levels, name, checkpoint):
    level = levels / f"{name}.toml"
    findings = examine(level)
    (trap,) = findings.traps
    assert (trap.checkpoint, trap.route.lines[-1]) == (checkpoint, f"walk {checkpoint}")
    assert after_reset(level, trap) == (False, False)
    assert findings.faults == [str(trap)]


def test_a_second_checkpoint_keeps_a_dead_end(levels, tmp_path):
    text = (levels / "frozen_gate.toml").read_text(encoding="utf-8")
    text = text.replace("checkpoints = [", 'checkpoints = [{ id = "other", x = 1, y = 1 }, ')
    level = write(tmp_path / "two.toml", text)
    (trap,) = examine(level).traps
    assert after_reset(level, trap) == (False, False)


def test_a_ferry_that_cannot_be_called_back_strands_the_player(levels, tmp_path):
    level = levels / "say_then_board.toml"
    (dead_end,) = examine(level).dead_ends
    assert dead_end.cause == "Move Platform on ferry"
    assert after_reset(level, dead_end) == (False, True)

    text = level.read_text(encoding="utf-8").replace(
        '"Platform", x = 2,', '"Platform", command = 11, x = 2,'
    )
    assert examine(write(tmp_path / "recall.toml", text)).dead_ends == ()


def test_a_state_that_was_not_explored_is_no_dead_end():
    findings = examine("workshop_beam", limit=40)
    assert findings.solution
    assert findings.dead_ends == ()
    assert findings.faults == ["gave up at the limit of 40 states"]


def test_being_left_behind_and_being_stranded_are_different_kinds(levels):
    assert [found.cause for found in examine(levels / "held_word.toml").dead_ends] == [
        "Move Platform on ferry",
        "Move Platform on ferry, riding",
        "Move Platform on ferry, holding Move",
    ]
