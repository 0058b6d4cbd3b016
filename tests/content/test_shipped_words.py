"""The shipped language: sixteen words that a player can tell apart, and the whole matrix."""

import itertools

import pytest

from rephrased_sim.content.loading.folders import load_content

CONTENT = load_content()
BOARD = CONTENT.board

MOVABLE = """
    Rise Normal Normal, Rise Moved Moved, Move Normal Moved, Move Moved Normal,
    Freeze Normal Frozen, Freeze Moved Frozen+Moved, Ignite Frozen Normal,
    Ignite Frozen+Moved Moved, Repair Broken Normal
"""
MATRIX = {
    "Door": """
        Open Closed Open, Close Open Closed, Repair Broken+Closed Closed, Repair Broken+Open Open,
        Freeze Closed Closed+Frozen, Freeze Open Frozen+Open,
        Ignite Closed+Frozen Closed, Ignite Frozen+Open Open
    """,
    "Light": "Open Off On, Close On Off, Repair Broken+Off Off, Repair Broken+On On",
    "Platform": MOVABLE,
    "Stone": MOVABLE,
    "Mirror": """
        Rotate Normal Normal, Freeze Normal Frozen, Ignite Frozen Normal, Repair Broken Normal
    """,
    "Swamp": "Ignite Normal Dirty, Water Dirty Clean",
    "Rune": "Repair Broken Normal",
}


@pytest.mark.parametrize("noun", MATRIX)
def test_a_noun_has_its_row_of_the_matrix_and_no_more(noun):
    rules = CONTENT.words[noun].all_rules
    expected = sorted(tuple(cell.split()) for cell in MATRIX[noun].split(","))
    assert sorted((rule.verb, rule.from_, rule.to) for rule in rules) == expected
    assert all(rule.stops_motion == (rule.verb == "Freeze") for rule in rules)


def test_the_verbs_and_only_they_have_the_signature():
    signed = {name for name, word in CONTENT.words.items() if BOARD.has_verb_signature(word.glyph)}
    assert signed == {
        "Open",
        "Close",
        "Repair",
        "Freeze",
        "Rise",
        "Move",
        "Rotate",
        "Ignite",
        "Water",
    }
    assert CONTENT.words.keys() - signed == MATRIX.keys()


def test_no_pattern_lies_inside_another_or_within_two_strokes_of_it():
    for one, other in itertools.permutations(CONTENT.patterns.values(), 2):
        assert one & other != one
        assert (one ^ other).bit_count() >= 3


def test_the_selection_can_go_from_any_of_the_21_strokes_to_any_other():
    assert len(BOARD.strokes) == 21
    for first in BOARD.by_id:
        reached = [first]
        for stroke in (BOARD.by_id[id] for id in reached):
            reached += {stroke.up, stroke.down, stroke.left, stroke.right} - set(reached)
        assert len(reached) == 21


def test_a_mirror_image_of_a_mirror_image_is_the_stroke():
    assert all(BOARD.mirrored(BOARD.mirrored(bit)) == bit for bit in BOARD.bits.values())


@pytest.mark.parametrize(
    "text", ["Broken+Closed", "closed+BROKEN", "Status.Closed+status.broken+Normal"]
)
def test_a_status_is_read_in_any_order_and_case(text):
    assert CONTENT.vocabulary.status(text) == "Broken+Closed"
