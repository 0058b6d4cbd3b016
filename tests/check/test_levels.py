"""Each rule of `check` for levels, and the sound levels that look like those that break it."""

import random

import pytest
from support import write

from rephrased_sim import Simulation
from rephrased_sim.check.levels import check_levels
from rephrased_sim.content.loading.folders import load_content


def rune(word, x, y=0, keys="", id=None):
    return f'[[runes]]\nid = "{id or "r_" + word.lower()}"\nword = "{word}"\n{_rest(x, y, keys)}'


def thing(id, noun, x, y=0, keys=""):
    return f'[[objects]]\nid = "{id}"\nnoun = "{noun}"\n{_rest(x, y, keys)}'


def exit_to(level):
    return f'[[exits]]\nid = "to_{level}"\nto = "{level}"\n{_rest(0, 0, "")}'


def _rest(x, y, keys):
    return f"x = {x}\ny = {y}\n{keys.replace('; ', chr(10))}\n"


WORDS = rune("Open", 0) + rune("Door", 0)
GATE = thing("gate", "Door", 3)
FAR = thing("far", "Door", 12)
TURNING = rune("Rotate", 0) + rune("Mirror", 0)
NO_BOARD = "board = false\n"
KNOWN = 'known = ["Open", "Door"]\n'
SHORE = 'map = "....~~~~~~~~~."\n'
FERRY = rune("Move", 0) + rune("Platform", 3) + thing("f", "Platform", 4.5, 0, "path = [[7, 0]]")
HIGH_EXIT = 'exits = [{ id = "high", x = 7, y = 0 }]\n'
HALF = rune("Open", 0, 0, 'carved = ["half1", "core", "limb2", "side2"]')


def sled(keys=""):
    keys = f'origin = "environmental"; noun = "Stone"; path = [[8, 0]]; {keys}'
    return NO_BOARD + rune("Open", 0) + rune("Door", 0, 0, keys) + FAR


SOUND = {
    "at the very edge of the range": WORDS + thing("far", "Door", 6.5),
    "a longer command": rune("Open", 0) + rune("Door", 0, 0, "command = 11.5") + FAR,
    "a wider receiver": WORDS + thing("far", "Door", 12, 0, "radius = 6"),
    "a known noun": KNOWN + FAR,
    "a noun learned on a nearer door": WORDS + GATE + FAR,
    "a ward that takes nouns": KNOWN + WORDS + thing("far", "Door", 12, 0, 'drawn = "nouns"'),
    "a carried noun": NO_BOARD + rune("Open", 0) + rune("Door", 0, 0, "portable = true") + FAR,
    "a mirror": WORDS + FAR + thing("m", "Mirror", 4, 0, "angle = 180"),
    "a mirror that can be turned": WORDS + FAR + TURNING + thing("m", "Mirror", 4),
    "a mirror across water": SHORE + KNOWN + FAR + thing("m", "Mirror", 6, 0, "angle = 180"),
    "a ferry": SHORE + KNOWN + FAR + FERRY + rune("Close", 13),
    "a noun that rides a path": sled() + rune("Move", 0) + rune("Stone", 0),
    "a start at the near end of a path": rune("Move", 0)
    + rune("Stone", 0)
    + thing("s", "Stone", 20, 0, 'status = "Moved"; path = [[-17, 0]]'),
    "scenery": thing("far", "Door", 12, 0, "enabled = false"),
    "a whole environmental rune": rune("Open", 0, 0, 'origin = "environmental"'),
    "a lamp that is only there to shine": thing("lamp", "Light", 5, 0, 'status = "On"'),
    "equal ranges": rune("Open", 0, 0, "interaction = 3; deactivation = 3"),
    "a rune on the wall": 'map = "..#"\n' + rune("Open", 2, 0, "z = 1"),
    "an exit up some stairs": 'map = ".>>>>222"\n' + HIGH_EXIT,
    "an exit that a lift leads to": 'map = "...~~222"\n'
    + HIGH_EXIT
    + rune("Rise", 0)
    + rune("Platform", 1)
    + thing("lift", "Platform", 3.5),
    "half a rune by a mirror": HALF + TURNING + thing("m", "Mirror", 4),
}

OUT_OF_RANGE = "no orb of Door can reach far: it is out of range"
FAULTY = {
    "an empty file": ("# Nothing yet.", "the level is empty"),
    "a millimetre out of range": (WORDS + thing("far", "Door", 6.501), OUT_OF_RANGE),
    "too high": (WORDS + thing("far", "Door", 3, 0, "z = 6"), OUT_OF_RANGE),
    "only another noun's orb": (rune("Open", 0) + rune("Light", 11) + FAR, "no rune of Door"),
    "no verb": (rune("Door", 0) + GATE, "no verb that it accepts"),
    "a ward against its only verb": (
        KNOWN + thing("far", "Door", 12, 0, 'drawn = "nouns"'),
        "no verb that it accepts",
    ),
    "no board to draw on": (NO_BOARD + KNOWN + WORDS + FAR, OUT_OF_RANGE),
    "no interaction": ("interaction = false\n" + WORDS + GATE, "no orb of Door can reach gate"),
    "a ward": (KNOWN + thing("far", "Door", 12, 0, 'drawn = "verbs"'), OUT_OF_RANGE),
    "a nearer door that teaches nothing": (
        WORDS + thing("gate", "Door", 3, 0, 'status = "Broken+Closed"') + FAR,
        OUT_OF_RANGE,
    ),
    "a mirror that looks away": (WORDS + FAR + thing("m", "Mirror", 4), OUT_OF_RANGE),
    "a mirror of short reach": (
        WORDS + FAR + thing("m", "Mirror", 4, 0, "angle = 180; reach = 3"),
        OUT_OF_RANGE,
    ),
    "a broken mirror": (
        WORDS + FAR + thing("m", "Mirror", 4, 0, 'angle = 180; status = "Broken"; enabled = false'),
        OUT_OF_RANGE,
    ),
    "water in the way": (SHORE + KNOWN + FAR, OUT_OF_RANGE),
    "a path that nothing starts": (sled("enabled = false"), OUT_OF_RANGE),
    "collision off": (WORDS + thing("gate", "Door", 3, 0, "collision = false"), "no orb ever"),
    "deactivation": (rune("Open", 0, 0, "deactivation = 1"), "1 m is inside the interaction"),
    "interaction": (rune("Open", 0, 0, "interaction = 13"), "12 m is inside the interaction"),
    "a rune in the air": (rune("Open", 0, 0, "z = 1.6"), "within 1.5 m of r_open"),
    "a rune on an island": (SHORE + rune("Open", 13), "within 1.5 m of r_open"),
    "a checkpoint in water": (SHORE + 'checkpoints = [{ id = "c", x = 6, y = 0 }]', "1 m of c"),
    "an exit behind a wall": ('map = "..#.."\nexits = [{ id = "e", x = 4, y = 0 }]', "1 m of e"),
    "an exit on a ledge": ('map = ".....222"\n' + HIGH_EXIT, "1 m of high"),
    "half a rune alone": (HALF + thing("m", "Mirror", 4), "no mirror can face r_open"),
    "a status of another noun": ('goal = "gate.status == On"\n' + WORDS + GATE, "is never On"),
}


@pytest.mark.parametrize("name", SOUND)
def test_no_false_alarm(reported, name):
    assert reported({"levels/room.toml": SOUND[name]}) == []


@pytest.mark.parametrize("name", FAULTY)
def test_fault(reported, name):
    text, words = FAULTY[name]
    (problem,) = reported({"levels/room.toml": text})
    assert problem.startswith("fault team/levels/room.toml:")
    assert words in problem


def test_every_mistake_of_a_level_is_reported_at_once_and_none_twice(reported):
    level = """
        titel = "Room"
        goal = "r_typo.lit == true"
        runes = [
            { word = "Open", x = 0, y = 0 },
            { id = "r_typo", word = "Opne", x = 0, y = 0 },
            { id = "twin", word = "Open", x = 0, y = 0, deactivation = 1 },
            { id = "TWIN", word = "Door", x = 0, y = 0 },
        ]
        objects = [{ id = "gate", noun = "Door", x = 0, y = 0, collision = false, when = "a.x>1" }]
    """
    expected = [
        ("error", 1, "did you mean title?"),
        ("error", 4, 'the key "id" is missing'),
        ("error", 5, "did you mean Open?"),
        ("fault", 6, "inside the interaction range"),
        ("error", 7, "the id twin is already taken"),
        ("error", 9, 'unknown id "a"'),
        ("fault", 9, "no orb ever contacts gate"),
    ]
    for problem, (severity, line, words) in zip(
        reported({"levels/room.toml": level}), expected, strict=True
    ):
        assert problem.startswith(f"{severity} team/levels/room.toml:{line}: ")
        assert words in problem


def test_a_broken_map_hides_no_other_mistake(reported):
    level = 'map = "..?"\n' + rune("Open", 0, 0, "deactivation = 1")
    assert [line.split()[0] for line in reported({"levels/room.toml": level})] == ["error", "fault"]


def test_a_word_that_cannot_be_read_is_not_held_against_its_rune(reported):
    word = '[words.Ring]\ntype = "verb"\nglyph.parts = ["core"]'
    level = rune("Ring", 0, 0, 'carved = ["half1"]') + thing("m", "Mirror", -4)
    (problem,) = reported({"words.toml": word, "levels/room.toml": level})
    assert problem.startswith("error team/words.toml:1")


TEACHER = WORDS + GATE


@pytest.mark.parametrize(
    ("levels", "untaught"),
    [
        ({"a": KNOWN}, []),
        ({"a": TEACHER + exit_to("b"), "b": exit_to("c"), "c": KNOWN}, []),
        ({"a": KNOWN + exit_to("b"), "b": KNOWN}, []),
        ({"a": "chapter = 901\n" + TEACHER, "b": "chapter = 902\n" + KNOWN}, []),
        ({"a": exit_to("b") + exit_to("c"), "b": KNOWN, "c": TEACHER + exit_to("b")}, []),
        ({"a": exit_to("b"), "b": KNOWN + TEACHER}, ["Open", "Door"]),
        ({"a": WORDS + exit_to("b"), "b": KNOWN}, ["Open", "Door"]),
        ({"a": TEACHER + rune("Water", 0) + exit_to("b"), "b": 'known = ["Water"]'}, ["Water"]),
        ({"a": "chapter = -1\n" + KNOWN}, ["Open", "Door"]),
    ],
)
def test_words_known_on_arrival(reported, levels, untaught):
    problems = reported({f"levels/{name}.toml": text for name, text in levels.items()})
    problems = [problem for problem in problems if "no exits lead" not in problem]
    assert [line.partition("no earlier level teaches ")[2] for line in problems] == untaught


def test_a_noun_learned_in_an_earlier_level_can_be_drawn(reported):
    assert reported({"levels/a.toml": TEACHER + exit_to("b"), "levels/b.toml": FAR}) == []


def test_a_teacher_that_cannot_be_read_is_not_held_against_later_levels(reported):
    levels = {"levels/a.toml": "chapter = 901\n[[", "levels/b.toml": "chapter = 902\n" + KNOWN}
    (problem,) = reported(levels)
    assert "is not valid TOML" in problem


def test_reach_among_fixed_mirrors_is_exactly_what_the_orb_contacts(tmp_path):
    chance, reflected = random.Random(3), 0

    def point(spread):
        return (round(chance.uniform(-spread, spread), 3) for _ in "xy")

    for _ in range(30):
        doors = {f"door{number}" for number in range(40)}
        text = NO_BOARD + "start = [0, 0]\n" + rune("Open", 1) + rune("Door", -1)
        for door in sorted(doors):
            text += thing(door, "Door", *point(16), f'z = {chance.randrange(3)}; status = "Open"')
        for index in range(5):
            angle = 45 * chance.randrange(8)
            text += thing(f"m{index}", "Mirror", *point(8), f"angle = {angle}")
        path = write(tmp_path / "room.toml", text)
        flagged = " ".join(problem.message for problem in check_levels(load_content(), [path]))

        simulation = Simulation(path)
        events = simulation.run("use r_open\nuse r_door\nsettle")
        contacted = doors & {event.target for event in events if event.kind == "orb.contact"}
        assert contacted == {door for door in doors if f"reach {door}:" not in flagged}
        reflected += sum(abs(simulation.get(f"{door}.y")) > 6.5 for door in contacted)
    assert reflected > 20


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("We said {freeze}.", None),
        ("We said {Freeze} to the {Dor}.", 'unknown word "Dor"; did you mean Door?'),
        ("We said {Freeze} to the {Door.", "a brace has no partner"),
        ("We said nothing.", "no inscription or mural here has Freeze"),
    ],
)
def test_the_words_in_a_line_of_story_are_checked(reported, text, told):
    slab = f'inscriptions = [{{ id = "slab", x = 1, y = 0, text = "{text}" }}]'
    found = reported({"levels/room.toml": f'offered = ["Freeze"]\n{slab}'})
    assert any(told in line for line in found) if told else found == []
