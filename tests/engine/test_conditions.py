"""The one grammar of `when`, `goal`, `expect` and `until`."""

import random

import pytest
from support import simulate

from rephrased_sim import BadInput, Failure
from rephrased_sim.basics import limits
from rephrased_sim.content.schema.conditions import parse_condition

WORLD = """
place object gate Door 3 0 status=Frozen+Open
place object lamp Light 0 3
place checkpoint not 0 0
place rune or Open 0.5 0
place checkpoint candidate 9 9
wait 1t
"""
TRUE, FALSE = "lamp.status == Off", "lamp.busy == true"


def holds(condition):
    """Ask both a `when` and an `expect`, which must agree."""
    simulation = simulate(f'{WORLD}place exit out 50 50 when="{condition}"')
    try:
        simulation.run(f"expect {condition}")
    except Failure:
        assert not simulation.get("out.awake")
        return False
    assert simulation.get("out.awake")
    return True


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        (f"{TRUE} or {FALSE} and {FALSE}", True),
        (f"({TRUE} or {FALSE}) and {FALSE}", False),
        (f"not {TRUE} or {TRUE}", True),
        (f"not {FALSE} and {FALSE}", False),
        (f"NOT({FALSE} OR {FALSE})AND({TRUE})", True),
        (f"not not {TRUE}", True),
        (f"(({TRUE}))", True),
        ("gate.status has Open", True),
        ("gate.status HAS status.frozen", True),
        ("gate.status has Closed", False),
        ("gate.status == Open", False),
        ("player.x < gate.x", True),
        ("gate.x>=lamp.y", True),
        ("gate.status != lamp.status", True),
        ("gate.lit == lamp.lit", True),
        # None is neither more nor less than anything.
        ("Open.first_clip > 0", False),
        ("not Open.first_clip > 0", True),
        ("player.x <= Open.first_clip", False),
        # A keyword or a query that is also a thing's name is that thing, where a value stands.
        ("checkpoint == not and candidate == or", True),
        ("not.awake == true and or.x == 0.5", True),
        ("checkpoint != candidate", True),
        ("player.carrying != checkpoint", True),
    ],
)
def test_a_condition_means_what_it_says(condition, expected):
    assert holds(condition) is expected


def test_random_conditions_agree_with_python_and_with_how_they_are_printed():
    dice = random.Random(1)

    def made(depth):
        if not depth or dice.random() < 0.2:
            return dice.choice(["True", "False"])
        left, right = made(depth - 1), made(depth - 1)
        forms = ["not {0}", "not ({0})", "{0} and {1}", "{0} or {1}", "({0} or {1})"]
        return dice.choice(forms).format(left, right)

    for python in (made(4) for _ in range(60)):
        written = python.replace("True", TRUE).replace("False", FALSE)
        assert holds(written) is eval(python), python
        assert holds(str(parse_condition(written))) is eval(python), python


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        (f"({TRUE}", "a closing bracket after"),
        (f"{TRUE} and {TRUE})", "a bracket is closed that was not opened"),
        (f"{TRUE} {TRUE}", 'expected "and", "or" or the end, found "lamp.status == Off"'),
        (f"{TRUE} or", "expected QUERY OP VALUE"),
        (f"{TRUE} && {TRUE}", 'found "&& lamp'),
        ("gate.x has Open", "has asks for a tag of a status"),
        ("gate.status has Frozen+Open", "has takes one tag"),
        ("gate.status has Normal", "Normal is no tags"),
        ("gate.x == gate.status", "gate.x is a number, and gate.status is a status"),
        ("gate.status < lamp.status", "< compares numbers"),
        ("gate.x < lamp.zz", "did you mean lamp.z"),
        ("gate.pressed == true", "gate is not a plate"),
        ("(" * 5_000 + TRUE, f"past the limit of {limits.CONDITION_DEPTH}"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named(condition, message):
    for line in (f"expect {condition}", f'place exit out 5 5 when="{condition}"'):
        with pytest.raises(BadInput) as error:
            simulate(WORLD + line)
        assert message in str(error.value)


def test_a_when_cannot_read_the_time_on_either_side():
    with pytest.raises(BadInput, match="cannot read tick"):
        simulate(f'{WORLD}place exit out 5 5 when="gate.x < tick"')


def test_a_failure_tells_only_the_values_that_made_it_fail():
    with pytest.raises(Failure) as error:
        simulate(f"{WORLD}expect {TRUE} and ({FALSE} or player.x > gate.x)")
    headline = str(error.value).splitlines()[0]
    assert headline.endswith("but lamp.busy is false and player.x is 0 and gate.x is 3")
