"""An edit changes the value that it names, and no line that it need not."""

import copy
import difflib
import random
import tomllib

import pytest
import tomlkit
from rephrased_editor.documents.document import Document
from rephrased_editor.documents.values import is_same

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER

SHIPPED = sorted(SHIPPED_FOLDER.rglob("*.toml"))

UNTIDY = """\
# The head.
title   = 'Odd'   # kept
"par"=2
flag = true # a switch
start = [ 1.50, 2 ]
runes = [
  # About a.
  {id="a",x=1,y=2.0},  # after a
  { id = "b", glyph.parts = ["p"], x = 3 }
]
map = '''
..
'''

# About the first.
[[objects]]
id = "one"
x = 1

[[exits]]
id = "out"
[exits.more]
deep = 1

# About the second.
[[objects]]
  id = "two"
  glyph.parts = [1]
  other = 3
  glyph.angle = 45

[words.Door]
rules = []"""


def opened(tmp_path, text):
    (tmp_path / "file.toml").write_bytes(text.encode())
    return Document(tmp_path / "file.toml")


def changes(old, new):
    lines = difflib.ndiff(old.split("\n"), new.split("\n"))
    return [line for line in lines if line[0] in "+-"]


@pytest.mark.parametrize(
    ("keys", "value", "expected"),
    [
        (("title",), "New", ["- title   = 'Odd'   # kept", "+ title   = 'New'   # kept"]),
        (("flag",), False, ["- flag = true # a switch", "+ flag = false # a switch"]),
        (("par",), 2.0, []),
        (("start",), (1.5, 0.1 + 0.2), ["- start = [ 1.50, 2 ]", "+ start = [ 1.50, 0.3 ]"]),
        (("start", 1), -0.0001, ["- start = [ 1.50, 2 ]", "+ start = [ 1.50, 0 ]"]),
        (
            ("runes", 0, "x"),
            4.0,
            ['-   {id="a",x=1,y=2.0},  # after a', '+   {id="a",x=4,y=2.0},  # after a'],
        ),
        (("runes", 0), None, ['-   {id="a",x=1,y=2.0},  # after a']),
        (("map",), "..\n.#\n", ["+ .#"]),
        (("objects", 1, "other"), 4, ["-   other = 3", "+   other = 4"]),
        (("objects", 0, "x"), None, ["- x = 1"]),
    ],
)
def test_an_edit_changes_only_its_own_line(tmp_path, keys, value, expected):
    document = opened(tmp_path, UNTIDY)
    document.set(keys, value)
    assert changes(UNTIDY, document.text) == expected


@pytest.mark.parametrize(
    ("keys", "value", "expected"),
    [
        (("board",), False, "start = [ 1.50, 2 ]\nboard = false\nrunes"),
        (("plates", 0), {"id": "p"}, "'''\nplates = [{ id = \"p\" }]\n\n# About the first."),
        (("objects", 0, "y"), 2, "x = 1\ny = 2\n\n[[exits]]"),
        (("objects", 2), {"id": "c"}, 'angle = 45\n\n[[objects]]\nid = "c"\n\n[words.Door]'),
        (("words", "Bell", "glyph", "parts"), ["a"], '[]\n\n[words.Bell]\nglyph.parts = ["a"]'),
        (("objects", 0), None, "# About the first.\n\n[[exits]]"),
    ],
)
def test_what_is_added_goes_where_a_person_would_put_it(tmp_path, keys, value, expected):
    document = opened(tmp_path, UNTIDY)
    document.set(keys, value)
    assert expected in document.text


def test_moving_two_of_many_rows_reads_only_those_two_slowly(tmp_path, monkeypatch):
    rows = "".join(f'  {{id="s{n}", x={n}.0}},  # {n}\n' for n in range(100))
    document, read, parse = opened(tmp_path, f"objects = [\n{rows}]\n"), [], tomlkit.parse
    monkeypatch.setattr(tomlkit, "parse", lambda text: read.append(text) or parse(text))
    before, objects = document.text, document.get(("objects",))
    objects[3]["x"], objects[70]["x"] = 0.5, 1.5
    document.set(("objects",), objects)
    assert document.text == before.replace("x=3.0", "x=0.5").replace("x=70.0", "x=1.5")
    assert "".join(read).count("id=") == 2


def test_rows_that_outgrow_their_line_go_one_to_a_line(tmp_path):
    document = opened(tmp_path, 'plates = [{ id = "first", x = 1, y = 2 }]  # plates\n')
    document.add_row(("plates",), {"id": "second", "x": 1, "y": 2})
    assert document.text.count("\n") == 1
    document.add_row(("plates",), {"id": "third", "x": 1, "y": 2})
    rows = (f'    {{ id = "{id}", x = 1, y = 2 }},\n' for id in ("first", "second", "third"))
    assert document.text == f"plates = [\n{''.join(rows)}]  # plates\n"


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (("par", "x"), 1),
        (("runes", 5), {}),
        (("runes", -1), {}),
        (("objects", 2), 3),
        (("par",), float("nan")),
        (("par",), object()),
    ],
)
def test_an_impossible_edit_is_refused_and_changes_nothing(tmp_path, keys, value):
    document = opened(tmp_path, UNTIDY)
    with pytest.raises(BadInput):
        document.set(keys, value)
    assert (document.text, document.undo_label) == (UNTIDY, None)


def places(value, keys=()):
    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in pairs:
        yield (*keys, key), value
        if isinstance(item, dict | list):
            yield from places(item, (*keys, key))


def random_edit(dice, data):
    """Make one edit to plain data, and return it."""
    texts = ["plain", 'a "quote" \\ # é', "two\nlines'''\"\"\"\n", "\n.", ""]
    scalars = [True, 7, -2.25, *texts]
    values = [*scalars, [], [1, "a"], {"k": 1}, {"a b": [2], "c": {"d": 1}}, [{"x": 1}, {"y": 2}]]
    keys, holder = dice.choice([*places(data), (("first",), data)])
    old, value = holder[keys[-1]] if keys != ("first",) else None, dice.choice(values)
    match dice.randrange(4):
        case 0 if old is not None:
            del holder[keys[-1]]
            return keys, None
        case 1 if isinstance(old, list):
            keys, holder, value = (*keys, len(old)), old, dice.choice(old or values)
            old.append(None)
        case 1 if isinstance(holder, dict):
            keys = (*keys[:-1], dice.choice(["new", "new key", "ünï"]))
        case 2 if isinstance(old, list):
            value = dice.sample(old, dice.randint(0, len(old)))
        case _ if isinstance(old, dict) and isinstance(holder, list):
            value = dict(list(old.items())[1:]) | {"added": value}
    holder[keys[-1]] = copy.deepcopy(value)
    return keys, value


def without_empties(value):
    """A table with no heading of its own, or a list of `[[rows]]`, goes with its last entry."""
    if isinstance(value, list):
        return [without_empties(item) for item in value]
    if isinstance(value, dict):
        pairs = ((key, without_empties(item)) for key, item in value.items())
        return {key: item for key, item in pairs if item not in ({}, [])}
    return value


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_read_back_as_made_and_undo_to_the_same_bytes(tmp_path, seed):
    dice = random.Random(seed)
    for text in [UNTIDY] * 6 + [path.read_text("utf-8") for path in dice.sample(SHIPPED, 3)]:
        original = text.replace("\n", dice.choice(["\n", "\r\n"]))
        document = opened(tmp_path, original)
        history = [document.text]
        for _ in range(8):
            data = tomllib.loads(document.text)
            keys, value = random_edit(dice, data)
            document.set(keys, value)
            found = tomllib.loads(document.text)
            assert is_same(without_empties(found), without_empties(data)), (keys, value)
            history += [document.text] * (document.text != history[-1])
        document.save()
        assert Document(document.path).text == history[-1]
        for earlier in reversed(history[:-1]):
            document.undo()
            assert document.text == earlier
        document.save()
        assert document.path.read_bytes() == original.encode()
        for later in history[1:]:
            document.redo()
            assert document.text == later
