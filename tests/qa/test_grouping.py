"""What is said of the differences between goldens and their traces."""

# ruff: noqa: E501 (a row of the table is one line)

import textwrap

import pytest

from rephrased_sim.qa.goldens.comparing import differences
from rephrased_sim.qa.goldens.grouping import grouped
from rephrased_sim.qa.goldens.traces import GoldenLine

GOLDEN = textwrap.dedent("""\
    wait 1s
        +25t  gate answers Open
              Sol learns Door
        +60t  the orb fades
    wait 2s
        +55t  gate settles
              gate's shutter spans z 2 to 3
        +90t  ferry settles
              ferry is at 1 2

    At the end
      gate is Open
    """)


def told(*edits):
    """Each edit is a list of replacements, which make one trace of the golden."""
    found = {}
    for number, edit in enumerate(edits):
        text = GOLDEN
        for old, new in zip(edit[::2], edit[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        trace = [GoldenLine(line, "", "", "", {"gate": "Door"}) for line in text.splitlines()]
        found[number] = differences(GOLDEN, trace)
    return [[group.heading, *group.consequences()] for group in grouped(found)]


SETTLES = "    +55t  gate settles\n          gate's shutter spans z 2 to 3\n"


@pytest.mark.parametrize(
    ("edit", "heading"),
    [
        (("+55t", "+54t"), "timing: gate settles 1 tick sooner"),
        ((SETTLES, "", "wait 2s\n", f"{SETTLES.replace('55', '60')}wait 2s\n"), "timing: gate settles sooner"),
        (("at 1 2", "at 1 -2.5"), "outcome: ferry is at 1 [2 -> -2.5]"),
        (("at 1 2", "at 1 2 (height 1)"), "outcome: ferry [is at 1 2 -> is at 1 2 (height 1)]"),
        (("answers Open", "refuses Open"), "outcome: gate [answers -> refuses] Open"),
        (("is Open", "is Closed"), "outcome: at the end, gate is [Open -> Closed]"),
        (("          Sol learns Door\n", ""), "outcome: no longer: Sol learns Door"),
        (("fades\n", "fades\n          bell rings\n"), "outcome: now also: bell rings"),
        (("wait 2s", "settle"), "edit: the scenario has `settle` in place of `wait 2s`"),
        (("wait 2s", "save\nwait 2s"), "edit: the scenario gains `save`"),
        (("    +25t", "   +25t"), "edit: only spaces or line ends differ"),
        (
            ("gate answers Open\n          Sol learns Door", "Sol learns Door\n          gate answers Open"),
            "timing: gate answers Open in another order within its tick",
        ),
    ],
)  # fmt: skip
def test_each_sort_of_difference_is_one_change(edit, heading):
    assert told(edit) == [[f"{heading}, in 1 golden"]]


def test_what_only_ever_follows_a_change_is_told_with_it():
    assert told(("+55t", "+50t"), ("+55t", "+40t", "+90t", "+75t"), ("+55t", "+50t")) == [
        [
            "timing: gate settles 5 ticks sooner, in 3 goldens (by 5 to 15 ticks)",
            "ferry settles 15 ticks sooner, in 1 golden",
        ]
    ]


def test_what_also_comes_by_itself_is_a_change_wherever_it_comes():
    assert told(("+55t", "+50t", "+90t", "+75t"), ("+90t", "+75t")) == [
        ["timing: ferry settles 15 ticks sooner, in 2 goldens"],
        ["timing: gate settles 5 ticks sooner, in 1 golden"],
    ]


def test_an_outcome_never_hides_under_a_change_of_timing():
    assert told(("+55t", "+50t"), ("+55t", "+50t", "at 1 2", "at 1 3")) == [
        ["outcome: ferry is at 1 [2 -> 3], in 1 golden"],
        ["timing: gate settles 5 ticks sooner, in 2 goldens"],
    ]


def test_sooner_and_later_are_two_changes():
    assert len(told(("+55t", "+50t"), ("+55t", "+60t"))) == 2
