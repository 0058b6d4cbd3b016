"""A path means the same on every system, in a file and on a command line."""

import sys
from pathlib import Path

import pytest
from support import write

from rephrased_sim.basics.file_names import windows_objection
from rephrased_sim.basics.files import Disk
from rephrased_sim.content.loading.copies import FileCopies
from rephrased_sim.qa.running.watching import Watcher
from rephrased_sim.script.parser import parse_scenario

HALL = 'start = [2, 0]\nmap = "..."\n'


@pytest.fixture(autouse=True)
def _files(here):
    write(here / "team/levels/hall.toml", HALL)
    write(here / "steps/Show.steps", "show player.x")
    for name in ("one", "two"):
        write(here / f"scenarios/world/{name}.scenario", f"learn Open  # {name}\nshow tick")


def test_either_slash_gives_the_same_trace_and_hash(command):
    text = "content ../team\nlevel ../team/levels/hall.toml\nsource ../steps/Show.steps"
    endings = []
    for slash in "/\\":
        write(Path("scenarios/a.scenario"), text.replace("/", slash))
        status, out, _ = command("run", "scenarios/a.scenario", "--hash")
        endings.append((status, out.replace("\\", "/")))
    assert endings[0] == endings[1]
    assert "player.x is 2" in endings[1][1]


def test_the_project_file_takes_either_slash_and_refuses_the_wrong_case(command):
    write(Path("deep/er/levels/attic.toml"), HALL)
    write(Path("rephrased.toml"), r"content = ['deep\er']")
    assert "attic" in command("levels")[1]
    write(Path("rephrased.toml"), "content = ['Deep/er']")
    wanted = 'rephrased.toml:1: content[1]: "Deep/er" is in the wrong letter case; write "deep/er"'
    assert command("levels") == (2, "", f"{wanted}\n")


@pytest.mark.parametrize("tool", ["run", "check", "shrink"])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("source steps/show.steps", 'wrong letter case; write "steps/Show.steps"'),
        (r"source STEPS\Show.steps", 'wrong letter case; write "steps/Show.steps"'),
        ("content steps/../Team", 'wrong letter case; write "steps/../team"'),
        ("level team/levels/Hall.toml", 'wrong letter case; write "team/levels/hall.toml"'),
        ("source steps/Show.steps.", "no dot or space at the end of a name"),
        ("source nul", "Windows keeps the name nul for a device"),
        ("source steps/*.steps", "is a pattern, and only one path can go here"),
        ("source gone/../steps/Show.steps", "there is no folder gone"),
        ("source steps/Show", "no such file or folder; did you mean Show.steps?"),
        ("source steps", "steps: is a folder, where a file is wanted"),
    ],
)
def test_what_only_some_systems_would_find_is_refused_on_all(command, tool, line, message):
    write(Path("a.scenario"), f"# One.\n{line}\nexpect tick == 1")
    status, _, err = command(tool, "a.scenario")
    assert status == 2
    assert err.startswith("a.scenario:2: ")
    assert message in err


def test_an_accent_is_found_however_the_disk_stores_it(command):
    write(Path("ne\u0301.steps"), "show tick")
    write(Path("a.scenario"), "source n\xe9.steps")
    assert command("run", "a.scenario")[0] == 0


def test_a_worker_finds_a_windows_clients_whole_path(monkeypatch):
    copies, text = FileCopies(), r"source C:\work\a.steps"
    with monkeypatch.context() as client, copies.copying():
        client.setattr(Disk, "find", lambda *_: Path("C:/work/a.steps"))
        client.setattr(Disk, "text", lambda *_: "wait 1s")
        parse_scenario(text, folder=Path("scenarios"))
    with copies.in_place_of_disk():
        assert parse_scenario(text, folder=Path("scenarios")).lines[0].text == "wait 1s"


def test_a_renaming_is_seen_at_once(command):
    write(Path("scenarios/a.scenario"), "source ../steps/show.steps")
    watcher = Watcher([Path("scenarios/a.scenario")], [])
    assert (command("run", "scenarios/a.scenario")[0], len(watcher.stale())) == (2, 1)
    write(Path("steps/Show.steps").rename("aside").rename("steps/show.steps"), "show tick")
    assert (command("run", "scenarios/a.scenario")[0], len(watcher.stale())) == (0, 1)


@pytest.mark.parametrize(
    "typed", [r"scenarios\world\*.scenario", "scenarios/**/???.scenario", r"Scenarios\WORLD"]
)
def test_a_typed_path_needs_no_shell_and_takes_either_slash_and_any_case(command, typed):
    assert command("run", typed)[1] == command("run", "scenarios/world")[1]
    assert "2 scenarios" in command("check", typed)[1]
    assert command("review", typed, "--accept-all")[0] == 0
    assert sorted(path.name for path in Path("golden/world").iterdir()) == [
        "one.trace",
        "two.trace",
    ]


def test_every_command_that_reads_files_takes_a_pattern(command):
    both, first = r"scenarios\world\*.scenario", r"scenarios\world\o*.scenario"
    for arguments in (
        ("coverage", both),
        ("fuzz", "--replay", both),
        ("diff", both),
        ("diff", first, r"scenarios\*\two.*"),
        ("fuzz", r"team\levels\*.toml", "--runs", 1, "--ticks", 5, "--jobs", 1),
        ("levels", "--content", "t?am"),
    ):
        assert command(*arguments)[0] == 0, arguments
    for tool in ("solve", "prove"):
        assert "hall" in "".join(command(tool, r"TEAM\levels\h*.toml")[1:])
        assert "cannot be read" not in command(tool, r"TEAM\levels\h*.toml")[2]
    names = "scenarios/world/one.scenario, scenarios/world/two.scenario"
    assert command("shrink", both)[2] == f"{both}: matches 2 files, where one is wanted: {names}\n"
    nothing = "*.scenario: cannot be read: nothing matches this pattern\n"
    assert command("run", "*.scenario") == (2, "", nothing)


def test_square_brackets_in_a_pattern_are_plain(command):
    write(Path("[old]/a.scenario"), "show tick")
    assert command("run", "[old]/*.scenario")[0] == 0


def test_pytest_takes_a_pattern_too(run):
    for name in ("one", "two"):
        write(Path(f"scenarios/world/{name}.scenario"), "show tick")
    run(r"Scenarios\world\*.scenario", "--snapshot-update").assert_outcomes(passed=2)
    assert Path("golden/world/two.trace").exists()


@pytest.mark.parametrize("name", ["aux.toml", "CON", "nul .a.b", "a:b", "why?", "dot.", "space "])
def test_these_names_are_not_for_windows(name):
    assert windows_objection(name)
    assert not any(map(windows_objection, ("auxin.toml", "com10", ".hidden", "..", "a b.c")))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can hold these files")
def test_check_warns_of_names_that_other_systems_cannot_hold(command):
    write(Path("team/levels/aux.toml"), HALL)
    write(Path("scenarios/world/One.scenario"), "show tick")
    write(Path("scenarios/why?/a.steps"), "show tick")
    status, _, err = command("check", "scenarios", "--content", "team")
    assert [line for line in err.splitlines() if "Windows" in line] == [
        "scenarios/why?: warning: Windows allows no ? in a name; rename it",
        "scenarios/world/one.scenario: warning: "
        "Windows and macOS take this and One.scenario for one; rename one",
        "team/levels/aux.toml: warning: Windows keeps the name aux for a device; rename it",
    ]
    assert status == 0


@pytest.mark.skipif(sys.platform != "win32", reason="other systems can hold these files")
@pytest.mark.parametrize("name", ["a:b.html", "con.html"])
def test_windows_writes_no_hidden_part_of_a_file_and_no_device(command, name):
    status, _, err = command("run", "scenarios", "--html", f"out/x{name}" if ":" in name else name)
    assert status == 2
    assert "cannot be written: Windows" in err
