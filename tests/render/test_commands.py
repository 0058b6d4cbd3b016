"""`rephrased render`, `rephrased glyphs`, and what they say when they cannot draw."""

import subprocess
import sys
import typing
from pathlib import Path

import numpy as np
import pytest
from pictures import CONTENT, changed, cloak
from PIL import Image, ImageSequence
from rephrased_render import gl, glyph_sheet
from rephrased_render.offscreen import save_picture
from rephrased_render.picture_files import picture_file
from rephrased_render.world.modelling import parts
from rephrased_render.world.terrain import walls
from support import PROJECT, simulate, write

from rephrased_sim import BadInput
from rephrased_sim.cli.main import main
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.appearance import MeshName
from rephrased_sim.content.schema.themes import WallShape

QUICK = ("--size", "161x91", "--quality", "low")
WALK = "place zone still 0 0 size=8 blend=0\nmove 1 1 30t\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def render(text, output, *options):

    write(Path("a.scenario"), text)
    return main(["render", "a.scenario", "-o", output, *QUICK, *options])


def frames(name):

    with Image.open(name) as image:
        return [
            np.array(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(image)
        ]


def sol_x(frame):
    red, green, _ = np.moveaxis(frame, -1, 0)
    return np.median(np.nonzero((red > 130) & (red > 2 * green))[1])


def test_a_still_is_the_last_frame_the_right_way_up():
    assert render(WALK, "out/deep/a.PNG") == 0
    (frame,) = frames("out/deep/a.PNG")
    assert frame.shape == (91, 161, 3)
    assert sol_x(frame) > 90
    assert frame[0, -1, 2] > frame[0, -1, 0]  # The sky is blue above,
    assert frame[-1, -1, 2] < frame[-1, -1, 0]  # and rose below.


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_an_animation_shows_every_third_tick(name):
    assert render(WALK, name, "--from", "6t") == 0
    xs = [sol_x(frame) for frame in frames(name)]
    assert len(xs) == 9
    assert xs[0] < xs[4] < xs[8]


def test_time_before_the_first_frame_is_skipped():
    assert render("wait 900000s\nplace object thing Stone 3 0", "a.png") == 0
    assert render("wait 900000s", "b.png") == 0
    assert changed(*frames("a.png"), *frames("b.png")) > 50


def test_a_level_is_drawn_by_name_or_from_its_file():
    for name, level in (
        ("a.png", "second_playable"),
        ("b.png", CONTENT.level_files["second_playable"]),
    ):
        assert main(["render", str(level), "-o", name, "--whole", *QUICK]) == 0
    assert np.array_equal(frames("a.png"), frames("b.png"))
    assert cloak(*frames("a.png")).any()


def test_a_case_can_be_chosen():
    text = "case noun=Stone\ncase noun=Door\nplace object thing {noun} 2 2"
    assert [render(text, f"{case}.png", "--case", case) for case in "12"] == [0, 0]
    assert changed(*frames("1.png"), *frames("2.png")) > 50


def test_a_failing_scenario_is_drawn_up_to_the_failure(capsys):
    assert render(f"{WALK}expect player.x == 99\nmove -1 -1 2s", "a.png") == 1
    assert "a.scenario:3" in capsys.readouterr().err
    assert sol_x(*frames("a.png")) > 90


@pytest.mark.parametrize(
    ("text", "output", "options", "message"),
    [
        ("", "a.jpg", (), "a.jpg: a picture's name ends in .png, .gif or .webp"),
        ("", "a.scenario/a.png", (), "a.png: cannot be written"),
        ("", "a.png", ("--size", "0x5"), "--size is WxH"),
        ("", "a.png", ("--size", "9999x5"), "sides from 1 to 4096"),
        ("wait 1t", "a.png", ("--case", "2"), "a.scenario: has no case 2; the last is 1"),
        ("", "a.png", ("--from", "1s"), "choose it with --to"),
        ("wait 1s", "a.gif", ("--from", "2s"), "--from is after the end, which is at 1s"),
        ("wait 9999s", "a.gif", (), "use --from and --to"),
        ("jump", "a.png", (), "a.scenario:1"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(tmp_path, capsys, text, output, options, message):
    assert render(text, output, *options) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.name for path in tmp_path.iterdir()] == ["a.scenario"]


def test_a_state_can_be_saved_as_a_picture(tmp_path):
    save_picture(
        simulate(WALK).session.state, picture_file(tmp_path / "a.webp", "a test"), (161, 91)
    )
    assert sol_x(*frames("a.webp")) > 90


def test_the_sheet_has_a_different_glyph_for_each_word():
    assert main(["glyphs", "-o", "a.png"]) == 0
    (sheet,), (width, height) = frames("a.png"), glyph_sheet.CELL
    corners = np.ndindex(len(sheet) // height, sheet.shape[1] // width)
    cells = [sheet[y * height :, x * width :][:width, :width].min(axis=2) > 180 for y, x in corners]
    assert len({cell.tobytes() for cell in cells if cell.any()}) == len(CONTENT.words)


@pytest.mark.parametrize("command", [["render", "second_playable"], ["glyphs"]])
def test_without_the_extra_one_sentence_says_what_to_install(command):
    program = (
        "import sys; sys.modules.update(moderngl=None, PIL=None)\n"
        "from rephrased_sim.cli.main import main; sys.exit(main())"
    )
    arguments = [sys.executable, "-c", program, *command, "-o", "a.png"]
    result = subprocess.run(arguments, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert result.stderr == 'this needs the graphics packages: pip install "rephrased[play]"\n'


def test_without_opengl_one_sentence_says_what_to_install(monkeypatch):
    def refuse(**_):
        raise Exception("libEGL.so\nnot loaded")

    monkeypatch.setattr("moderngl.create_context", refuse)
    with pytest.raises(
        BadInput, match=r"^this needs OpenGL 3\.3: install .*libEGL.so not loaded\)$"
    ):
        gl.offscreen_context()


def test_the_manual_names_every_mesh_material_and_surface():
    pages = (PROJECT / "docs" / name for name in ("rendering.md", "art.md"))
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    names = (*MeshName, *(row.name for row in load_content().themes["common"].coats))
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_every_name_that_check_passes_is_drawn():
    assert {*parts.MESHES, *parts.SCATTERED} == set(MeshName)
    assert {*walls.SHAPES, "ruin"} == set(typing.get_args(WallShape))
