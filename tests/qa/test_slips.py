"""What a newcomer mistypes is answered with the cause, and with what to type."""

import importlib.metadata
import re
from pathlib import Path

import pytest
from support import write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.basics.problems import unknown
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.queries import QUERIES
from rephrased_sim.repl.commands import TABLE
from rephrased_sim.script.commands.checks import EVENT_KINDS

HALL = 'start = [0, 0]\nmap = "..."\n'
TO_PLAY = "first_light is a level, not a scenario; try: rephrased play first_light\n"


@pytest.fixture(autouse=True)
def _files(here):
    write(here / "team/levels/hall.toml", HALL)
    write(here / "scenarios/rooms/first_light.scenario", "level first_light")
    write(here / "a.scenario", "wait 1t")


def offered(message):
    return str(message).strip().partition("expected one of ")[2].split(", ")


def test_every_key_of_a_level_is_listed_but_the_one_that_cannot_be_written(command):
    err = command("check", write(Path("b.toml"), f"{HALL}zzz = 1"))[2]
    assert offered(err) == [key for key in authored_keys(Level) if key != "name"]


@pytest.mark.parametrize(
    ("line", "names"), [("expect event qqq", EVENT_KINDS), ("show qqq", [*QUERIES, "ID.reachable"])]
)
def test_every_event_and_query_is_listed(line, names):
    with pytest.raises(BadInput) as caught:
        Simulation().run(line)
    assert offered(caught.value) == list(names)


def test_every_command_of_the_repl_is_listed():
    with pytest.raises(BadInput) as caught:
        TABLE.find(["qqq"])
    assert offered(caught.value) == list(TABLE.by_name)


def test_of_an_open_set_the_rest_are_counted_and_their_command_is_named():
    message = str(unknown("level", "qqq", (f"room{number}" for number in range(5000))))
    assert "room28, room29 and 4,970 more; rephrased levels lists them" in message


@pytest.mark.parametrize(
    "words",
    [
        "run",
        "review",
        "coverage",
        "coverage --mutate",
        "shrink",
        "diff a.scenario",
        "fuzz --replay",
    ],
)
def test_a_levels_name_where_a_scenario_is_wanted(command, words):
    status, _, err = command(*words.split(), "first_light")
    assert status == 2
    assert TO_PLAY in err
    assert "did you mean scenarios/rooms/first_light.scenario?" in err
    err = command(*words.split(), "team/levels/hall.toml")[2]
    assert "is not a scenario; if it is a level, try: rephrased play team/levels/hall.toml" in err


def test_a_levels_name_where_its_file_is_wanted(command):
    err = command("check", "hall", "--content", "team")[2]
    assert "hall is a level's name; give its file: rephrased check team/levels/hall.toml" in err


def test_pytest_gives_the_same_hint(run):
    run("first_light").stderr.fnmatch_lines([f"*{TO_PLAY.strip()}"])


@pytest.mark.parametrize("tool", ["solve", "prove", "fuzz", "repl"])
def test_a_scenario_where_a_level_is_wanted(command, tool):
    status, _, err = command(tool, "a.scenario")
    assert status == 2
    assert err.startswith("a.scenario is a scenario, where a level's name or .toml file is wanted")
    assert "rephrased run a.scenario" in err


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("source first_light", "for a level, write: level first_light"),
        ("source team/levels/hall.toml", "for a level, write: level team/levels/hall.toml"),
        ("level a.scenario", "or with source in the REPL or a scenario"),
        ("level first_light.toml", "for the level first_light, give its name alone"),
        ("content team/levels", "the content folder is the one that holds levels/"),
        ("content team/levels/hall.toml", "hall.toml is a file, not a folder"),
    ],
)
def test_levels_and_files_mixed_up_in_a_scenario(command, line, hint):
    assert command("run", write(Path("b.scenario"), line))[2].endswith(f"{hint}\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a.scenario", "a command goes first, as in: rephrased run a.scenario"),
        ("run a", "a: cannot be read: there is no such file or folder; did you mean a.scenario?"),
        ("run a.senario", "did you mean a.scenario?"),
        ("run a.scenario --quite", 'unknown option "--quite"; did you mean --quiet?'),
        ("words --zzz=1", 'unknown option "--zzz"; expected one of --help, --format, --content\n'),
        ("words Open", 'there is no place for "Open"\nusage: rephrased words'),
        ("words --content taem", "did you mean team?"),
    ],
)
def test_slips_on_the_command_line(command, words, message):
    status, _, err = command(*words.split())
    assert status == 2
    assert message in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("first_ligth", 'unknown level "first_ligth"; did you mean first_light?'),
        ("first_light.scenario", "did you mean scenarios/rooms/first_light.scenario?"),
        ("?.scenario --to 2", "--to: expected a duration such as 2s"),
    ],
)
def test_slips_with_render(command, words, message):
    pytest.importorskip("moderngl")
    assert message in command("render", *words.split(), "-o", "a.png")[2]


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("", 2, r"run +Run scenarios"),
        ("help", 0, r"run +Run scenarios"),
        ("help run", 0, "usage: rephrased run"),
        ("--version", 0, None),
    ],
)
def test_asking_for_help(command, capsys, words, status, told):
    with pytest.raises(SystemExit) as caught:
        command(*words.split())
    assert caught.value.code == status
    told = told or f"^Rephrased {importlib.metadata.version('rephrased')}$"
    assert re.search(told, "".join(capsys.readouterr()))


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("title = Hall", 'text goes in quotes, as in "Hall"'),
        ("known = [Open]", 'text goes in quotes, as in "Open"'),
        (r'music = "music\song.ogg"', "in a path, write / between folders"),
        ("```", "the line holds a Markdown fence"),
        ('[objects]\nid = "a"', "each item needs two brackets, as in [[objects]]"),
        ('goal = "a.status == Open" 1', "(at line 3, column 27)"),
    ],
)
def test_slips_in_toml(command, line, hint):
    assert command("check", write(Path("b.toml"), HALL + line))[2].endswith(f"{hint}\n")


def test_a_title_is_the_same_however_its_accents_are_stored():
    level = write(Path("b.toml"), f'{HALL}title = "Cafe\u0301"')
    assert load_content().read_level(level).title == "Caf\xe9"


def test_a_backslash_that_toml_took_for_an_escape(command):
    write(Path("rephrased.toml"), r'content = ["team\new"]')
    assert r'"team\new" holds a control character; write / between' in command("words")[2]
