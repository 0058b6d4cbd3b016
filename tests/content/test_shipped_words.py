"""The shipped language: 25 words that a player can tell apart, and the whole matrix."""

import itertools

import pytest

from rephrased_sim.content.loading.folders import load_content

CONTENT = load_content()
BOARD = CONTENT.board

MOVABLE = """
    Rise Normal Normal, Rise Moved Moved, Move Normal Moved, Move Moved Normal,
    Freeze Normal Frozen, Freeze Moved Frozen+Moved, Ignite Frozen Normal,
    Ignite Frozen+Moved Moved, Repair Broken Normal, Repair Broken+Moved Moved,
    Break Normal Broken, Break Moved Broken+Moved, Fall Normal Normal, Fall Moved Moved,
    Grow Small Normal, Grow Moved+Small Moved, Move Small Moved+Small, Move Moved+Small Small,
    Rise Small Small, Rise Moved+Small Moved+Small, Fall Small Small, Fall Moved+Small Moved+Small
"""
HINGED = """
    Open Closed Open, Close Open Closed, Repair Broken+Closed Closed, Repair Broken+Open Open,
    Freeze Closed Closed+Frozen, Freeze Open Frozen+Open, Ignite Closed+Frozen Closed,
    Ignite Frozen+Open Open, Break Closed Broken+Closed, Break Open Broken+Open
"""
MATRIX = {
    "Door": HINGED,
    "Light": """
        Open Off On, Close On Off, Repair Broken+Off Off, Repair Broken+On On,
        Break Off Broken+Off, Break On Broken+On
    """,
    "Platform": MOVABLE,
    "Stone": f"""
        {MOVABLE}, Wake Normal Normal, Wake Moved Moved, Wake Small Small,
        Wake Moved+Small Moved+Small
    """,
    "Mirror": """
        Rotate Normal Normal, Freeze Normal Frozen, Ignite Frozen Normal, Repair Broken Normal,
        Break Normal Broken
    """,
    "Swamp": "Ignite Normal Dirty, Water Dirty Clean",
    "Rune": "Repair Broken Normal, Break Normal Broken",
    "Bridge": f"""
        {HINGED}, Fall Closed Open, Rise Open Closed, Rotate Closed Closed, Rotate Open Open
    """,
    "Statue": """
        Wake Off On, Close On Off, Freeze Off Frozen+Off, Freeze On Frozen+On,
        Ignite Frozen+Off Off, Ignite Frozen+On On, Fall Off Broken+Off, Fall On Broken+On,
        Break Off Broken+Off, Break On Broken+On, Repair Broken+Off Off, Repair Broken+On On,
        Rise Broken+Off Off, Rise Broken+On On
    """,
    "Tree": """
        Grow Small Normal, Water Small Normal, Fall Normal Broken, Break Normal Broken,
        Repair Broken Normal, Ignite Normal Small, Ignite Broken Small
    """,
    "Pool": """
        Freeze Normal Frozen, Ignite Frozen Normal, Break Frozen Normal, Fall Normal Dry,
        Water Dry Normal, Rise Normal Normal, Rise Frozen Frozen
    """,
    "Sun": """
        Ignite Off On, Ignite Moved+Off Moved+On, Wake Off On, Wake Moved+Off Moved+On,
        Water On Off, Water Moved+On Moved+Off, Close On Off, Close Moved+On Moved+Off,
        Rotate Off Off, Rotate On On, Rotate Moved+Off Moved+Off, Rotate Moved+On Moved+On,
        Move Off Moved+Off, Move Moved+Off Off, Move On Moved+On, Move Moved+On On,
        Break Off Broken+Off, Break On Broken+Off, Break Moved+Off Broken+Moved+Off,
        Break Moved+On Broken+Moved+Off, Repair Broken+Off Off, Repair Broken+Moved+Off Moved+Off,
        Repair Broken+Fallen+Off Fallen+Off, Ignite Fallen+Off Fallen+On,
        Wake Fallen+Off Fallen+On, Rise Fallen+On On+Risen
    """,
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
        "Wake",
        "Fall",
        "Grow",
        "Break",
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
