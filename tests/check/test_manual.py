"""The designers' pages: one is followed step by step, and the other names every key."""

import re
import typing
from pathlib import Path

import attrs
from support import PROJECT, write

from rephrased_sim.cli.main import main
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.behaviours import BEHAVIOURS
from rephrased_sim.content.schema.board import Board
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.words import Word

BLOCK = re.compile(r"(?:^`([^`\n]+)`\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def page(name):
    return (PROJECT / "docs" / name).read_text(encoding="utf-8")


def test_the_walk_through_works_as_it_is_written(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    statuses = []
    for name, language, text in BLOCK.findall(page("designing.md")):
        if name:
            last_file = write(Path(name), text)
        elif language == "toml":
            # A line to change, which is known by its id.
            start = re.escape(text.partition(",")[0])
            write(last_file, re.sub(f"{start}.*\n", text, last_file.read_text(encoding="utf-8")))
        else:
            for command, shown in re.findall(r"\$ rephrased (.*)\n([^$]*)", text):
                statuses.append(main(command.split()))
                out, err = capsys.readouterr()
                pattern = ".*".join(map(re.escape, shown.split("...")))
                assert re.fullmatch(pattern, err.replace("\\", "/") + out, re.DOTALL), err + out
    assert statuses == [0, 0, 0, 1, 0, 0, 0]


def keys_under(kind):
    if attrs.has(kind) and kind is not Condition:  # A condition is written as text.
        for key, field in authored_keys(kind).items():
            yield key
            yield from keys_under(field.type)
    for argument in typing.get_args(kind):
        yield from keys_under(argument)


def test_the_reference_names_every_key():
    kinds = (Word, Device, Board, Level, *BEHAVIOURS.values())
    keys = {key for kind in kinds for key in keys_under(kind)} | set(BEHAVIOURS)
    pages = page("content.md") + page("reactions.md")
    assert {"small_angle", "carved", "ramp"} <= keys
    assert keys - set(re.findall(r"(?:`|(?<=glyph)\.)(\w+)", pages)) == set()
