"""Small worlds, and seeded play in them that often comes back to where it has been."""

from rephrased_sim import Input
from rephrased_sim.content.loading.folders import load_content

_CONTENT = load_content()
_DOOR = """
learn Open Close Door
place object gate Door 3 0
"""
WORLDS = {
    "timed door": f"""{_DOOR}
        place plate mat -0.7 0
        place reaction shut Close gate when="gate.status == Open" after=150t
        place reaction ajar Open gate when="mat.pressed == true" after=20t
    """,
    "lift": """
        learn Rise Move Freeze Platform
        place object lift Platform 0 0 path=2,0
        place object lamp Light -4 0 status=On
        place zone near 0 0 size=1
    """,
    "runes": """
        place rune r_open Open 0.3 0 portable=on
        place rune r_door Door -0.3 0
        place object gate Door 0 3
        place checkpoint camp 0.6 0 radius=0.3
    """,
    "a condition on clips": f"""{_DOOR}
        place object second Door 0 3 when="Door.recent_clips > 1"
        place rune proof Rise 0 -3 when="clip.2.seconds > 1"
    """,
}


def _drawn(word):
    strokes = _CONTENT.board.ids(_CONTENT.patterns[word])
    return [Input(board="close"), Input(board="open"), *(Input(stroke=id) for id in strokes)]


def deed(dice, words):
    """Return the input of one thing that a player might do."""
    verbs, nouns = (
        [word for word in words if _CONTENT.words[word].type == kind] for kind in ("verb", "noun")
    )
    choices = [
        [Input()] * dice.choice((1, 7, 40, 260)),
        [Input()] * 260,
        [Input(move=(dice.choice((-1, 1)), 0))] * dice.choice((1, 9)),
        [Input(move=(dice.choice((-0.004, 0.004)), 0))],
        [Input(**{dice.choice(("interact", "interact", "pickup", "drop", "reset")): True})],
        [Input(palace="enter"), *[Input()] * dice.choice((0, 5)), Input(palace="leave")],
    ]
    if verbs and nouns:
        verb = _drawn(dice.choice(verbs))
        choices += [verb, *[[*verb, *_drawn(dice.choice(nouns))]] * 2]
    return dice.choice(choices)


def inputs(dice, simulation, deeds):
    words = [word for word, memory in simulation.state()["words"].items() if memory["learned"]]
    return [input for _ in range(deeds) for input in deed(dice, words)]
