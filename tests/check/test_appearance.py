"""Meshes, materials and surfaces: names that only the renderer reads."""

import subprocess
import sys
import typing
from pathlib import Path

import attrs
import pytest
from support import write

from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.behaviours import BEHAVIOURS
from rephrased_sim.content.schema.board import Board
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.tuning import Tuning
from rephrased_sim.content.schema.words import Word

WITHOUT_THE_RENDERER = """
import sys
sys.modules.update(dict.fromkeys(("rephrased_render", "pygame", "moderngl", "PIL")))
from rephrased_sim.cli.main import main
sys.exit(main(["check", "typos"]))
"""


def test_each_typo_is_named_without_the_renderer():
    result = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_RENDERER],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        timeout=120,
    )
    parts = "typos/devices.toml:3: devices.statue.parts"
    assert result.stderr.replace("\\", "/").splitlines() == [
        f'{parts}[1].materials[1]: unknown material "bronez"; did you mean bronze?',
        f'{parts}[2].mesh: unknown mesh "shpere"; did you mean sphere?',
        f'{parts}[2].materials[1]: "#ff00" is not a colour: write # and six hex digits, '
        "as in #80c0ff",
        f'{parts}[1].mesh: there is no file "models/statue.glb" in typos',
        'typos/levels/lawn.toml:3: legend[1].surface: unknown floor surface "gras"; '
        "did you mean grass?",
    ]
    assert result.returncode == 1


def restyled(keys):
    look = f'{{ status = "Normal", parts = [{{ part = "body", {keys} }}] }}'
    return f"[devices.stone]\nlooks = [{look}]"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('mesh = "slap"', "did you mean slab?"),
        ('materials = ["ice", "flam"]', 'materials[2]: unknown material "flam"'),
        ('materials = ["ice", "ice", "ice"]', "expected one or two materials, found 3"),
        ("materials = []", "expected one or two materials, found 0"),
    ],
)
def test_a_look_is_checked_like_a_part(reported, keys, words):
    (problem,) = reported({"stone.toml": restyled(keys)})
    assert problem.startswith("fault team/stone.toml:2: ")
    assert words in problem


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ('{ symbol = "x", surface = "tree" }', "tree is a surface of a wall, not of a floor"),
        (
            '{ symbol = "x", kind = "wall", surface = "water" }',
            "of a floor or a gap, not of a wall",
        ),
        ('{ symbol = "x", kind = "gap", surface = "lava" }', 'unknown gap surface "lava"'),
        ('{ symbol = "x" }, { symbol = "x", kind = "wall" }', 'already a row for "x"'),
    ],
)
def test_a_row_of_the_legend_that_would_be_passed_over(reported, rows, words):
    (problem,) = reported({"levels/room.toml": f'map = ".x"\nlegend = [{rows}]'})
    assert problem.startswith("fault team/levels/room.toml:2: ")
    assert words in problem


def test_an_error_elsewhere_in_the_level_hides_no_surface(reported):
    level = 'titel = "A"\nmap = "x"\nlegend = [{ symbol = "x", surface = "gras" }]'
    assert [problem.split()[0] for problem in reported({"levels/a.toml": level})] == [
        "error",
        "fault",
    ]


def test_these_names_match_in_any_letter_case_like_all_others(reported, tmp_path):
    files = {
        "stone.toml": restyled('mesh = "Sphere", materials = ["ICE", "#80C0FF"]'),
        "levels/lawn.toml": 'map = "x"\nlegend = [{ symbol = "x", surface = "Grass" }]',
    }
    assert reported(files) == []
    content = load_content([tmp_path / "team"])
    style = content.devices["stone"].look("Normal").styles[0]
    assert (style.mesh, style.materials) == ("sphere", ("ice", "#80c0ff"))
    assert content.level("lawn").legend[0].surface == "grass"


def test_content_with_an_unknown_name_still_loads(tmp_path):
    write(tmp_path / "stone.toml", restyled('mesh = "idol"'))
    assert load_content([tmp_path]).devices["stone"].look("Normal").styles[0].mesh == "idol"


def free_text_keys(kind, key=""):
    if kind is str:
        yield key
    elif attrs.has(kind) and kind is not Condition:
        for name, field in authored_keys(kind).items():
            yield from free_text_keys(field.type, name)
    for argument in typing.get_args(kind):
        yield from free_text_keys(argument, key)


def test_no_other_key_takes_any_text():
    """A new one needs a type that loading looks up, or a check of its own."""
    kinds = (Word, Device, Board, Tuning, Level, *BEHAVIOURS.values())
    prose, checked = (
        {"name", "title", "definition", "text"},
        {"map", "symbol", "materials", "surface", "needs"},
    )
    assert {key for kind in kinds for key in free_text_keys(kind)} == prose | checked


def idol(size):
    part = f'{{ name = "body", size = {size}, mesh = "Art/Idol.glb" }}'
    return {"idol.toml": f'[devices.idol]\nlike = "stone"\nparts = [{part}]'}


def test_a_model_is_opened_and_judged(reported, tmp_path):
    pytest.importorskip("trimesh")
    from gltf import cube

    def about_the_model(size):
        return [problem for problem in reported(idol(size)) if "Idol" in problem]

    file = cube().save(tmp_path / "team/Art/Idol.glb")
    assert about_the_model([1, 2, 3]) == []
    (problem,) = about_the_model([0.3, 2, 2])
    assert problem.startswith("warning team/idol.toml:3: ")
    assert problem.endswith("which has the shape of [2, 2, 2]")
    file.write_bytes(file.read_bytes()[:-9])
    (problem,) = about_the_model([1, 1, 1])
    assert problem.startswith("fault team/idol.toml:3: ")
    assert problem.endswith("it is damaged: it is cut short")
