"""Themes as content: how they are layered and picked, and what `check` says of them."""

import re

import pytest
from support import PROJECT, write

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.check.checking import check
from rephrased_sim.content.loading.folders import load_content

CAVE = '[themes.cave]\nlike = "marsh"\n'


def folder(path, files):
    for name, text in files.items():
        write(path / name, text)
    return path


def problems(tmp_path, files):
    return [str(problem) for problem in check([folder(tmp_path, files)])[0]]


def test_a_theme_is_layered_by_key_and_by_row(tmp_path):
    first = f'{CAVE}stars = 1\nfloors = [{{ name = "Ash" }}, {{ name = "lava" }}]'
    second = """
[themes.cave]
zenith = "#0000FF"
floors = [{ name = "lava", colour = "Accent" }]
[themes.common]
walls = [{ name = "stake", shape = "column" }]
"""
    folders = [
        folder(tmp_path / f"{n}", {"t.toml": text}) for n, text in enumerate((first, second))
    ]
    content = load_content(folders)
    cave = content.whole_theme("cave")
    assert (cave.zenith, cave.stars, cave.rock) == (0xFF, 1000, content.themes["marsh"].rock)
    floors = {floor.name: floor.colour for floor in cave.floors}
    assert (floors["ash"], floors["lava"], floors["planks"]) == (None, "accent", "rock")
    assert "stake" in [wall.name for wall in cave.walls]


@pytest.mark.parametrize(
    ("keys", "theme"),
    [
        ("", "common"),
        ("chapter = 3", "marsh"),
        ("chapter = 7", "height_and_time"),
        ('chapter = 3\ntheme = "Summit"', "summit"),
    ],
)
def test_a_level_has_its_own_theme_or_else_its_chapters(tmp_path, keys, theme):
    content = load_content([folder(tmp_path, {"levels/a.toml": keys})])
    assert content.theme_of(content.level("a")) == theme


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('zenith = "blue"', 'zenith: expected a colour such as "#80c0ff"'),
        ("decay = 1.5", "decay: expected 0 to 1"),
        ('floors = [{ name = "a", growth = -2 }]', "growth: expected -1 to 1"),
        ('floors = [{ name = "a", colour = "flor" }]', "did you mean floor?"),
        ('floors = [{ name = "a", pattern = "plank" }]', "did you mean planks?"),
        ('floors = [{ name = "a", pattern = "scum", texture = "a.png" }]', "but not both"),
        ('floors = [{ name = "a", texture = "a.png", width = 0 }]', "width is above zero"),
        ('sky = "../a.png"', "keep the file inside the content folder"),
    ],
)
def test_a_bad_value_is_an_error_at_its_line(tmp_path, line, cause):
    with pytest.raises(BadInput, match=f"t.toml:3: .*{re.escape(cause)}"):
        load_content([folder(tmp_path, {"t.toml": CAVE + line})])


def test_a_level_must_pick_the_theme_whose_names_it_uses(tmp_path):
    themes = f"""{CAVE}floors = [{{ name = "ash" }}]
materials = [{{ name = "jade" }}]
[devices.idol]
like = "stone"
looks = [{{ status = "Normal", parts = [{{ part = "body", materials = ["jade"] }}] }}]
"""
    level = """map = "a.."
legend = [{ symbol = "a", surface = "ash" }]
objects = [{ id = "idol", noun = "Stone", device = "idol", x = 2, y = 0, enabled = false }]
"""
    files = {"t.toml": themes, "levels/a.toml": level, "levels/b.toml": f'{level}theme = "cave"'}
    surface, material = problems(tmp_path, files)
    where = "of the theme cave, but this level's theme is common"
    assert surface.endswith(f"a.toml:2: legend[1].surface: ash is a surface {where}")
    assert material.endswith(f"a.toml:3: objects[1]: idol uses jade, a material {where}")


def test_the_files_and_rows_of_a_theme_are_checked(tmp_path):
    pytest.importorskip("PIL")
    many = ", ".join(f'{{ name = "m{n}", texture = "art/tiles.png" }}' for n in range(32))
    theme = f"""{CAVE}sky = "gone.png"
floors = [{{ name = "a", texture = "bad.png" }}]
walls = [{{ name = "a" }}, {{ name = "A" }}]
materials = [{many}]"""
    found = problems(tmp_path, {"t.toml": theme, "bad.png": "text"})
    causes = ("no file", "limit of 32 textures", "not a PNG", "already a row for a")
    assert [cause in problem for cause, problem in zip(causes, found, strict=True)] == [True] * 4


def test_a_theme_that_does_not_load_is_blamed_alone(tmp_path):
    level = 'theme = "cave"\nmap = "a"\nlegend = [{ symbol = "a", surface = "ash" }]'
    theme = f'{CAVE}floors = [{{ name = "ash", colour = 3 }}]'
    (problem,) = problems(tmp_path, {"t.toml": theme, "levels/a.toml": level})
    assert "t.toml:3" in problem


@pytest.mark.parametrize("other", ["marsh", "waking"])
def test_the_common_theme_is_like_no_other(tmp_path, other):
    found = problems(tmp_path, {"t.toml": f'[themes.common]\nlike = "{other}"'})
    assert any("t.toml:2" in line and "it can be like no other" in line for line in found)


def test_the_examples_of_the_manual_pass_check(tmp_path):
    manual = (PROJECT / "docs/art.md").read_text(encoding="utf-8")
    device, theme, level = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    owl = PROJECT / "rephrased_sim/content/data/art/owl.glb"
    folder(tmp_path, {"art/.keep": "", "d.toml": device, "t.toml": theme, "levels/a.toml": level})
    (tmp_path / "art/fallen_idol.glb").write_bytes(owl.read_bytes())
    assert [line for line in problems(tmp_path, {}) if "could not look" not in line] == []


@pytest.mark.parametrize(
    ("key", "told"),
    [
        ('weather = ["hail"]', "hail"),
        ("beacons = 9", "expected 0 to 8"),
        ("score = { tempo = 0 }", "expected 40 to 200"),
        ("score = { chords = [] }", "expected 2 to 8 chords"),
        ("score = { chords = [1, 8] }", "expected 1 to 7"),
    ],
)
def test_bad_scenery_and_scores_are_refused_at_their_key(tmp_path, key, told):
    with pytest.raises(BadInput) as caught:
        load_content((folder(tmp_path, {"t.toml": f"{CAVE}{key}"}),))
    (problem,) = caught.value.problems
    assert "t.toml:3" in str(problem)
    assert told in str(problem)
