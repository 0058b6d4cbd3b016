"""`rephrased check` and the listings, as they are typed."""

import json
from pathlib import Path

import pytest
from support import PROJECT, write

from rephrased_sim import Simulation
from rephrased_sim.check import levels
from rephrased_sim.cli.main import main
from rephrased_sim.content.loading.folders import load_content

TWICE = """
[words.Door]
rules = [
    { verb = "Open", from = "Closed", to = "Open" },
    { verb = "Open", from = "Closed", to = "Closed" },
]
"""
NESTED = """
[words.Wave]
type = "verb"
definition = "To greet [bold]\\u001b[2J."
glyph.parts = ["half1", "half2", "core", "diamond", "rim7"]
"""
FAULTY_LEVEL = 'objects = [{ id = "gate", noun = "Door", x = 0, y = 0, collision = false }]'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, out, err.replace("\\", "/").splitlines()

    return run


def test_the_shipped_content_and_its_scenarios_pass(run):
    status, out, problems = run("check", PROJECT / "scenarios" / "world")
    assert (status, problems) == (0, [])
    assert out.startswith("Found no problems in ")


def test_the_worst_problem_decides_the_status(run):
    write(Path("team/wave.toml"), NESTED)
    status, _, (warning,) = run("check", "team")
    assert status == 0
    assert warning.startswith("team/wave.toml:4: warning: ")
    write(Path("team/twice.toml"), TWICE)
    assert run("check", "--content", "team")[0] == 1
    write(Path("team/levels/room.toml"), "par = true")
    status, out, problems = run("check", "team")
    assert (status, len(problems)) == (2, 3)
    assert out.startswith("Found 1 error, 1 fault, 1 warning in ")


def test_a_duplicate_cell_still_loads_and_is_refused_in_play(tmp_path):
    write(tmp_path / "twice.toml", TWICE)
    Simulation(content=tmp_path).run(
        "learn Open Door\nplace object gate Door 2 0\ndraw Open\ndraw Door\nsettle\n"
        "expect event rejected reason=ambiguous_rule\nexpect gate.status == Closed"
    )


@pytest.mark.parametrize("path", ["rooms/a.toml", "rooms", "."])
def test_a_level_outside_any_content_folder(run, path):
    write(Path("rooms/a.toml"), FAULTY_LEVEL)
    status, _, (problem,) = run("check", path)
    assert status == 1
    assert problem.startswith("rooms/a.toml:1: ")


def test_a_content_folder_inside_the_path_serves_the_scenarios_beside_it(run):
    write(Path("game/content/wave.toml"), NESTED.replace('"diamond"', '"rim1"'))
    write(Path("game/tests/a.scenario"), "learn Wave")
    assert run("check", "game")[::2] == (0, [])


def test_a_folder_that_a_scenario_adds_is_checked_but_serves_no_other(run):
    write(Path("tests/extra/a.toml"), NESTED.replace('"diamond"', '"rim1"') + TWICE)
    write(Path("tests/a.scenario"), "content extra\nlearn Wave")
    write(Path("tests/b.scenario"), "learn Wave")
    problems = run("check", "tests")[2]
    assert [problem.split(":")[0] for problem in problems] == [
        "tests/b.scenario",
        "tests/extra/a.toml",
    ]


def test_each_bad_path_is_named_and_the_rest_are_still_checked(run):
    write(Path("notes.txt"), "")
    write(Path("twice.toml"), TWICE)
    write(Path("z.toml"), FAULTY_LEVEL)
    Path("empty").mkdir()
    status, _, problems = run("check", "absent", "empty", "notes.txt", "twice.toml", "z.toml")
    assert status == 2
    causes = ("cannot be read", "holds no .toml", "is neither", "holds definitions", "no orb ever")
    for problem, cause in zip(problems, causes, strict=True):
        assert cause in problem


@pytest.mark.parametrize(
    ("text", "bad_lines"),
    [
        ("expect tick == 5\nwalk 0 0\nexpect event solved", []),
        ("level workshop_swamp\nwalk dry_land\nexpect solved == true\nwalk dry_lnd", [4]),
        ("wiat 1s\nlearn Opne\n\nwait soon\nexpect a.status == Open\ntoggle rim9", [1, 2, 4, 5, 6]),
        ("place object gate Dor 1 1\nexpect gate.status == Open\nlearn Opne", [1, 3]),
        ("place object gate Door one 1\nwalk GATE", [1]),
        ("level workshop_swam\nuse r_water\nwiat 1s", [1, 3]),
        ("level workshop_camera\nwalk onward\nwalk sealed\nwalk seald", [4]),
        ("level workshop_camera\nwalk sealed", [2]),
        ("case a=Open\ncase a=Opne\ncase a=Door\nlearn {a}\nlearn Dor\nwiat 1s", [4, 5, 6]),
        ("source absent.txt\nwalk gate", [1]),
    ],
)
def test_a_scenario_is_faulted_for_bad_input_alone(run, text, bad_lines):
    write(Path("a.scenario"), text)
    status, _, problems = run("check", "a.scenario")
    assert [int(problem.split(":")[1]) for problem in problems] == bad_lines
    assert status == (2 if bad_lines else 0)


def test_words(run):
    words = {word["name"]: word for word in json.loads(run("words", "--format", "json")[1])}
    assert words["Freeze"]["pattern"] == ["half1", "half2", "core", "diamond"]
    assert (words["Freeze"]["type"], words["Door"]["type"]) == ("verb", "noun")
    write(Path("team/wave.toml"), NESTED)
    assert "To greet [bold]\\x1b[2J." in run("words", "--content", "team")[1]


def test_levels_come_in_play_order(run):
    for name, chapter, to in (("m", 902, "a"), ("z", 901, "b"), ("b", 901, "m"), ("a", 902, "z")):
        exits = f'exits = [{{ id = "out", x = 0, y = 0, to = "{to}" }}]'
        write(Path(f"team/levels/{name}.toml"), f"chapter = {chapter}\n{exits}")
    levels = json.loads(run("levels", "--format", "json", "--content", "team")[1])
    assert [level["name"] for level in levels if level.get("chapter", 0) > 900] == [
        "z",
        "b",
        "m",
        "a",
    ]
    assert "chapter" not in levels[-1]
    rows = [line.split() for line in run("levels", "--content", "team")[1].splitlines()]
    assert ["z", "901", "b"] in rows


def test_matrix(run):
    rows = [line.split() for line in run("matrix", "platform")[1].splitlines()]
    assert rows[0] == [
        "Noun",
        "Status",
        "Repair",
        "Freeze",
        "Rise",
        "Move",
        "Ignite",
        "Fall",
        "Grow",
        "Break",
    ]
    assert " ".join(rows[2]) == "Platform Normal . Frozen* (5 s) Moved . (8 s) . Broken"
    write(Path("team/twice.toml"), TWICE)
    rows = [line.split() for line in run("matrix", "--content", "team")[1].splitlines()]
    assert ["Door", "Closed", "!"] in [row[:3] for row in rows]
    cell, _ = json.loads(run("matrix", "Rune", "--format", "json")[1])
    assert (cell["verb"], cell["from"], cell["to"]) == ("Repair", "Broken", "Normal")
    assert run("matrix", "Dor")[::2] == (2, ['unknown noun "Dor"; did you mean Door?'])


def test_a_shipped_level_is_searched_only_if_something_in_it_is_changed(run, monkeypatch):
    searched, search = set(), levels.lenient_possibilities

    def watched(stage, brought):
        searched.add(stage.level.name)
        return search(stage, brought)

    monkeypatch.setattr(levels, "lenient_possibilities", watched)
    write(Path("team/wave.toml"), NESTED)
    run("check", "team")
    assert searched == set()
    write(Path("team/trapdoor.toml"), "[devices.trapdoor]\nsize = 3")
    run("check", "team")
    assert "hatchway" in searched
    assert "waking" not in searched
    run("check", load_content().level_files["waking"])
    assert "waking" in searched
