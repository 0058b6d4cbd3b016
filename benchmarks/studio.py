"""Writes a team's project of any size, with rooms that use every kind of thing."""

import itertools
import random
from pathlib import Path

BAY_METRES = 9
_STROKES = [f"{kind}{n}" for kind in ("rim", "corner") for n in range(1, 9)]


def write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def hall(bays: int, noun: str = "Light", seed: int = 0) -> list[str]:
    """A row of bays. In each, a sentence lights a lamp, whose beam lets a plate open the gate."""
    dice, width = random.Random(seed), bays * BAY_METRES + 3
    wall = "#" + ("." * (BAY_METRES - 1) + "#") * bays + ".#"
    rows = ["#" * width, *[wall] * 3, "#" + "." * (width - 2) + "#", *[wall] * 3, "#" * width]
    keys: dict[str, list[str]] = {
        key: [] for key in ("runes", "objects", "plates", "reactions", "inscriptions")
    }
    for n in range(bays):
        west = n * BAY_METRES
        keys["runes"] += [
            f'id = "verb{n}", word = "Open", x = {west + dice.randint(2, 4)}, y = 1',
            f'id = "noun{n}", word = "{noun}", x = {west + dice.randint(3, 4)}, y = 7',
        ]
        keys["objects"] += [
            f'id = "lamp{n}", noun = "{noun}", x = {west + 6}, y = 4, beam = 4',
            f'id = "gate{n}", noun = "Door", x = {west + BAY_METRES}, y = 4, collision = false',
        ]
        keys["plates"].append(f'id = "plate{n}", x = {west + 7}, y = {dice.choice((2, 6))}')
        when = f"plate{n}.pressed == true and gate{n}.lit == true"
        keys["reactions"].append(f'id = "r{n}", when = "{when}", verb = "Open", target = "gate{n}"')
        text = "{Open} it, and the way is told."
        keys["inscriptions"].append(f'id = "note{n}", x = {west + 1}, y = 6, text = "{text}"')
    lines = [f"par = {bays}", 'needs = ["plates"]', "board = false", "start = [1, 4]"]
    lines += ['map = """', *rows, '"""', 'checkpoints = [{ id = "entrance", x = 1, y = 4 }]']
    lines.append(f'exits = [{{ id = "onward", x = {width - 2}, y = 4 }}]')
    for key, things in keys.items():
        lines += [f"{key} = [", *(f"{{ {thing} }}," for thing in things), "]"]
    return lines


def through_hall(bays: int) -> list[str]:
    steps = (
        f"use verb{n}\nuse noun{n}\nsettle\nwalk plate{n}\nsettle\nexpect gate{n}.status == Open"
        for n in range(bays)
    )
    return [*"\n".join(steps).splitlines(), "walk onward", "expect solved == true"]


def write_halls(folder: Path, rooms: int, bays: int) -> None:
    """Each room has a noun, a device and a scenario of its own, and all are in one chapter."""
    write(folder / "rephrased.toml", ['content = ["content"]'])
    glyphs = itertools.combinations(_STROKES, 9)
    chapter = ["[chapters.halls]", 'title = "The Halls"', 'follows = "waking"']
    for n, glyph in enumerate(itertools.islice(glyphs, rooms)):
        word = [f"[words.Lamp{n}]", 'like = "Light"', f'device = "lamp{n}"']
        word += ['definition = "A lamp."', f"glyph.parts = {list(glyph)}"]
        device = [f"[devices.lamp{n}]", 'like = "light"', f'noun = "Lamp{n}"', "size = 0.9"]
        write(folder / "content" / "words" / f"lamp{n}.toml", word + device)
        write(folder / "content" / "levels" / f"hall{n}.toml", hall(bays, f"Lamp{n}", seed=n))
        write(folder / "scenarios" / f"hall{n}.scenario", [f"level hall{n}", *through_hall(bays)])
        chapter += ["[[chapters.halls.areas]]", f'name = "area{n}"', f'rooms = ["hall{n}"]']
    write(folder / "content" / "chapter.toml", chapter)


def chatter(rounds: int) -> list[str]:
    """A long play in the first hall: a lamp is lit, a gate opened, and both are taken back."""
    once = "use verb0\nuse noun0\nsettle\nwalk plate0\nsettle\nexpect gate0.status == Open\nunsay"
    return ["level hall0", *once.splitlines() * rounds]
