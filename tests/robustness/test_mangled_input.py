"""Any bytes give a result or a clear error. Set MANGLED_RUNS to try more of them."""

import os
import random
import re

import pytest
from support import PROJECT

from rephrased_sim import BadInput, RephrasedError, Simulation
from rephrased_sim.basics.problems import Problem
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, load_content
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play

RUNS = int(os.environ.get("MANGLED_RUNS", "120"))

ODD_VALUES = [
    *("0", "-1", "0.0004", "1", "7", "45", "99999", "-100000", "1e400", "nan", "9" * 5000, "true"),
    *("[]", "{}", "[[]]", "[0]", "[0, 0]", "[[0, 0]]", "1979-05-27"),
    *('""', '"none"', '"Open"', '"Door"', '"Normal"', '"core"', '"a.b"', '"\\u0000"'),
]
ODD_WORDS = [
    *("0", "-1", "0t", "0.001", "999", "none", "on", "=", "a=b", "==", ".", "''", '"', "{a}"),
    *("Open", "Door", "gate", "player.x", "ß", "\x1b"),
]
VALUE = re.compile(r'"[^"\n]*"|(?<= )\[[^\[\]\n]*\]|\{[^{}\n]*\}|-?\d+(?:\.\d+)?|true|false')

EVERY_NOUN = ["Door", "Light", "Platform", "Stone", "Mirror", "Swamp", "Rune"]
EVERY_VERB = ["Open", "Rise", "Freeze", "Ignite", "Move", "Rotate", "Water", "Repair", "Close"]
WORKOUT = "\n".join(
    [
        f"learn {' '.join(EVERY_NOUN + EVERY_VERB)}",
        *(
            f"place object {noun}_1 {noun} {n % 3 * 2 - 2} {n // 3 * 2 - 2}"
            for n, noun in enumerate(EVERY_NOUN)
        ),
    ]
)


def mangle(chance, text, pieces, replacements):
    """Change a few values or lines, and now and then a few bytes."""
    for _ in range(chance.choice((1, 1, 1, 3))):
        lines, found = text.split("\n"), list(pieces.finditer(text))
        if found and chance.random() < 0.75:
            piece = chance.choice(found)
            new = chance.choice(replacements) if chance.random() < 0.6 else chance.choice(found)[0]
            text = text[: piece.start()] + new + text[piece.end() :]
        else:
            lines[chance.randrange(len(lines))] = chance.choice([*lines, "", ""])
            text = "\n".join(lines)
    data = bytearray(text.encode())
    if chance.random() < 0.1:
        at = chance.randrange(len(data))
        data[at : at + chance.randint(0, 40)] = chance.randbytes(chance.randint(0, 3))
    return bytes(data)


def outcomes(tmp_path, samples, pieces, replacements, attempt):
    """Return how many mangled samples ran. Each of the rest must name its place and its cause."""
    ran = 0
    for seed in range(RUNS):
        chance = random.Random(seed)
        sample = chance.choice(sorted(samples))
        path = tmp_path / str(seed) / sample.name
        path.parent.mkdir()
        path.write_bytes(mangle(chance, sample.read_text("utf-8"), pieces, replacements))
        problems = ()
        try:
            attempt(path, chance)
            ran += 1
        except RephrasedError as error:
            problems = error.problems
        except Exception as error:
            pytest.fail(f"{path} gave {error!r}")
        assert all(problem.file and problem.message for problem in problems), (path, problems)
    return ran


def sentences(chance):
    pairs = ((chance.choice(EVERY_VERB), chance.choice(EVERY_NOUN)) for _ in range(4))
    return "".join(f"\ndraw {verb}\ndraw {noun}\nmove 1 1 70t" for verb, noun in pairs)


def test_mangled_scenarios(tmp_path):
    def attempt(path, _):
        outcome = play(read_scenario(path), load_content())
        outcome.text_trace()
        if outcome.error and outcome.error.exit_status == 2:
            raise outcome.error

    folders = ("examples", "sentences", "drawing", "walking")
    samples = [
        path for name in folders for path in (PROJECT / "scenarios" / name).glob("*.scenario")
    ]
    assert outcomes(tmp_path, samples, re.compile(r"[^\s=]+"), ODD_WORDS, attempt) > RUNS // 20


def test_mangled_levels(tmp_path):
    def attempt(path, _):
        Simulation(path).run("move 1 0.3 2s\ninteract\npickup\nmove 0 1 1s\ndrop\nsave\nreset")

    samples = (SHIPPED_FOLDER / "levels").rglob("*.toml")
    assert outcomes(tmp_path, list(samples), VALUE, ODD_VALUES, attempt) > RUNS // 20


def test_mangled_definitions(tmp_path):
    def attempt(path, chance):
        Simulation(content=path.parent).run(f"{WORKOUT}{sentences(chance)}\npalace focus Open")

    samples = [
        path
        for path in SHIPPED_FOLDER.rglob("*.toml")
        if SHIPPED_FOLDER / "levels" not in path.parents
    ]
    assert outcomes(tmp_path, samples, VALUE, ODD_VALUES, attempt) > RUNS // 20


def test_mangled_saves(tmp_path):
    """A damaged save is set aside or refused, so its bytes are never lost."""

    def attempt(path, _):
        written = path.read_bytes()
        try:
            with Simulation("second_playable", saves=path.parent) as simulation:
                was_read = simulation.get("Open.learned")
                kept = [save.read_bytes() for save in path.parent.glob("save*.json")]
                simulation.run("move 1 0.3 2s\nreset\npalace enter\ninteract\nrestart")
        except RephrasedError:
            assert path.read_bytes() == written
            raise
        assert written in kept
        if not was_read:
            raise BadInput(Problem("was set aside", str(path)))

    with Simulation(saves=tmp_path / "played") as played:
        played.run((PROJECT / "scenarios" / "second_playable.scenario").read_text("utf-8"))
        played.run("save")
    # Values alone: a changed key is always damage, and would leave few saves to play on from.
    values = re.compile(r'"[^"\n]*"(?![:\w])|-?\d+|true|false|null')
    odd, save = [*ODD_VALUES, "null", "-1e9", str(2**63)], tmp_path / "played" / "save.json"
    assert outcomes(tmp_path, [save], values, odd, attempt) > RUNS // 20
