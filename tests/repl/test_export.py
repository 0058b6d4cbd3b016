"""`export` and `reload`."""

import random
import sys
from pathlib import Path

import pytest
from support import rephrased, write

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.hashing import digest
from rephrased_sim.repl.shell import execute
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.runner import play
from rephrased_sim.storage.store import open_store

RUNES = """
runes = [
    { id = "r_open", word = "Open", x = 0, y = 0 },
    { id = "r_door", word = "Door", x = 4, y = 0 },
]
"""
ROOM = RUNES + 'objects = [{ id = "gate", noun = "Door", x = %s, y = 0 }]\n'


def replayed(path):
    outcome = play(read_scenario(Path(path)), load_content())
    assert outcome.error is None
    return digest(outcome.state)


def test_an_export_is_clean_and_states_what_changed(court):
    court("use r_close\nundo\nUSE   r_open  # first\nshow tick\nlook\nuse r_door")
    court("until gate.busy == true\nexpect gate.status == Open\nsettle\nexport gate.scenario")
    assert Path("gate.scenario").read_bytes().decode().split("\n\n")[1:] == [
        "USE r_open\nuse r_door\nwait 25t\nexpect gate.status == Open\nexpect event status count=1",
        "settle\nexpect gate.status == Open\n"
        "expect Door.learned == true\nexpect Open.learned == true\nexpect no event status\n",
    ]
    assert replayed("gate.scenario") == court.hash


def test_an_export_states_a_refusal_and_repeats_no_check(court):
    court("use r_close\nuse r_door\nsettle\nexpect gate.status == Closed\nexport a.scenario")
    assert "expect event rejected target=gate reason=no_rule\n" in Path("a.scenario").read_text()
    court("use r_open\nuse r_door\nsettle\nexpect gate.status == Open\nexport b.scenario")
    assert Path("b.scenario").read_text().count("expect gate.status == Open") == 1


@pytest.mark.parametrize("typed", ["", "expect pending == none\nwait 1t\n"])
@pytest.mark.parametrize(("gate", "hatch"), [(12, 30), (7, 8)])
def test_an_export_fails_if_less_or_more_answers(start, tmp_path, typed, gate, hatch):
    def build(gate, hatch):
        doors = (
            f'{{ id = "{id}", noun = "Door", x = {x}, y = {y} }}'
            for id, x, y in (("gate", gate, 0), ("hatch", hatch, 3))
        )
        text = f'known = ["Open", "Close", "Door"]{RUNES}objects = [{", ".join(doors)}]'
        write(tmp_path / "room.toml", text)

    build(7, 30)
    repl = start(level="room.toml")
    repl("use r_open\nuse r_door\nwait 5s\ndraw Close\nuse r_door\nwait 5s")
    repl(f"{typed}export a.scenario")
    assert repl.get("gate.status") == "Closed"
    build(gate, hatch)
    error = play(read_scenario(Path("a.scenario")), load_content()).error
    assert error.exit_status == 1
    assert "event status" in str(error)


def test_an_export_quotes_the_name_of_a_level(start, tmp_path):
    write(tmp_path / "a room.toml", ROOM % 7)
    repl = start()
    repl('wait 1t\nlevel "a room.toml"\nexport a.scenario')
    assert 'expect level == "a room"\n' in Path("a.scenario").read_text()


@pytest.mark.parametrize("seed", range(6))
def test_any_branch_replays_to_the_same_hash(start, seed):
    repl, chance = (
        start(level="workshop_reflection" if seed % 2 else "second_playable"),
        random.Random(seed),
    )
    repl("learn Open Door Rise Platform\nmark m\nwait 1t")
    for _ in range(40):
        rune = chance.choice(list(repl.bench.state.world.stage.runes))
        x, y, ticks = chance.uniform(-1, 1), chance.uniform(-1, 1), chance.randint(1, 90)
        lines = (
            *[f"use {rune}"] * 4,
            *(f"move {x:.2f} {y:.2f} {ticks}t", f"wait {ticks}t", "settle", "draw Rise"),
            *(f"rewind {ticks}t", f"rewind {ticks}t", "undo", "redo", "mark m", "goto m", "reload"),
            *("save", "restart", "reset", "palace focus Open", "palace leave"),
            *("expect event command", "expect no event command"),
        )
        execute(repl.bench, chance.choice(lines))
        assert "bug in" not in repl.fails("wlak", 2)
    repl("export out.scenario")
    assert replayed("out.scenario") == repl.hash


def test_paths_are_right_from_the_exported_file(start, tmp_path):
    write(tmp_path / "our content/tuning.toml", "[tuning]\nwalk_speed = 2\n")
    write(tmp_path / "rooms/one.toml", ROOM % 7)
    write(tmp_path / "rooms/two.toml", ROOM % 8)
    write(tmp_path / "rooms/next.steps", "level two.toml\n")
    repl = start(content=[Path("our content")], level="rooms/one.toml")
    repl("move 1 0 1s\nsource rooms/next.steps\nuse r_open\nexport tests/deep/a.scenario")
    text = (tmp_path / "tests/deep/a.scenario").read_text()
    assert text.startswith('content "../../our content"\nlevel ../../rooms/one.toml\n')
    assert "level ../../rooms/two.toml\n" in text
    result = rephrased("run", "deep/a.scenario", "--quiet", "--hash", cwd=tmp_path / "tests")
    assert result.stdout == f"{repl.hash}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_level_that_is_a_link_keeps_the_name_of_the_link(start, tmp_path):
    (tmp_path / "alias.toml").symlink_to(write(tmp_path / "rooms/one.toml", ROOM % 7))
    repl = start(level="alias.toml")
    repl("wait 1t\nexport tests/a.scenario")
    assert replayed("tests/a.scenario") == repl.hash


def test_an_export_through_an_exit_replays(start, tmp_path):
    write(tmp_path / "ours/levels/one.toml", 'exits = [{ id = "out", x = 3, y = 0, to = "two" }]')
    write(tmp_path / "ours/levels/two.toml", ROOM % 7)
    repl = start(content=[Path("ours")], level="one")
    repl("walk out\nwait 1t\nuse r_open\nuse r_door\nsettle\nrewind 1s\nexport a.scenario")
    assert "expect level == two\n" in Path("a.scenario").read_text()
    assert replayed("a.scenario") == repl.hash


def test_an_export_carries_the_save_that_the_session_began_from(start, tmp_path):
    with Simulation("second_playable", saves=tmp_path / "saves") as earlier:
        earlier.run("use r_open\nuse r_door\nsettle\nwalk hall")
    repl = start(level="second_playable", store=open_store(tmp_path / "saves"))
    repl("expect court_gate.status == Open\nuse r_repair\nreload\nexport a.scenario")
    assert replayed("a.scenario") == repl.hash
    repl.bench.session.playthrough.quit()


def test_a_number_sign_is_part_of_a_file_name(court, tmp_path):
    court("export bug#12.scenario # for the tracker")
    assert [path.name for path in tmp_path.glob("bug*")] == ["bug#12.scenario"]


@pytest.mark.skipif(sys.platform == "win32", reason="a name cannot hold a double quote")
def test_a_path_with_both_kinds_of_quote_replays(start, tmp_path):
    write(tmp_path / """sol's "big" room.toml""", ROOM % 7)
    repl = start(level="""sol's "big" room.toml""")
    repl("use r_open\nexport a.scenario")
    assert replayed("a.scenario") == repl.hash


def test_export_overwrites_only_when_asked(court, tmp_path):
    mine = write(tmp_path / "my file.scenario", "mine")
    assert 'export "my file.scenario" overwrite' in court.fails('export "my file.scenario"', 2)
    assert mine.read_text() == "mine"
    court('export "my file.scenario" overwrite')
    assert replayed(mine) == court.hash


def test_an_export_follows_its_own_session_until_it_is_edited(court, start):
    court("wait 1t\nexport a.scenario\nwait 2t\nexport a.scenario")
    assert replayed("a.scenario") == court.hash
    write(Path("a.scenario"), Path("a.scenario").read_text() + "expect solved == false\n")
    assert "already there" in court.fails("export a.scenario", 2)


def test_another_session_may_repeat_an_export_but_not_replace_it(start):
    start()("wait 1t\nexport a.scenario")
    Path("a.scenario").write_bytes(Path("a.scenario").read_bytes().replace(b"\n", b"\r\n"))
    later = start()
    later("wait 1t\nexport a.scenario")
    last = start()
    last("wait 2t")
    assert "already there" in last.fails("export a.scenario", 2)
    assert replayed("a.scenario") == later.hash


def test_an_export_that_cannot_be_written_says_so_and_leaves_nothing(court, tmp_path):
    (tmp_path / "folder").mkdir()
    assert "folder: cannot be written: it is not a plain file" in court.fails(
        "export folder overwrite", 2
    )
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_export_notices_content_that_was_edited_since(start, tmp_path):
    write(tmp_path / "room.toml", ROOM % 7)
    repl = start(level="room.toml")
    repl("wait 1s")
    write(tmp_path / "room.toml", ROOM % 8)
    assert "does not replay" in repl.fails("export a.scenario")
    assert "same hash" in repl("reload\nexport a.scenario overwrite")


@pytest.fixture
def missed(start, tmp_path):
    write(tmp_path / "room.toml", ROOM % 12)
    repl = start(level="room.toml")
    repl("use r_open\nmark half\nuse r_door\nsettle")
    return repl


def test_reload_plays_the_branch_on_the_edited_content(missed, tmp_path):
    write(tmp_path / "room.toml", ROOM % 7)
    assert ["gate.status", "Closed", "Open"] in map(str.split, missed("reload").split("\n"))
    missed("undo")
    assert missed.get("gate.x") == 7
    missed("goto half")
    assert (missed.get("gate.x"), missed.get("pending")) == (7, "Open")


def test_reload_reads_content_folders_again(start, tmp_path):
    tuning = write(tmp_path / "ours/tuning.toml", "[tuning]\nwalk_speed = 2\n")
    repl = start(content=[Path("ours")])
    repl("move 1 0 1s")
    write(tuning, "[tuning]\nwalk_speed = 3\n")
    repl("reload")
    assert repl.get("player.x") == 3


@pytest.mark.parametrize(("edit", "told"), [("runes = [", "room.toml:"), ("", '"r_open"')])
def test_reload_of_broken_content_changes_nothing(missed, tmp_path, edit, told):
    before = missed.hash
    write(tmp_path / "room.toml", edit)
    assert told in missed.fails("reload", 2)
    assert missed.hash == before
    missed("undo\nredo")


def test_reload_reports_a_check_that_now_fails_and_loses_nothing(missed, tmp_path):
    missed("expect gate.status == Closed\nwait 1t")
    before = missed.hash, missed("history")
    write(tmp_path / "room.toml", ROOM % 7)
    assert "history:5: expected gate.status == Closed, found Open" in missed.fails("reload")
    assert missed("history").endswith("wait 1t\n")
    write(tmp_path / "room.toml", ROOM % 12)
    missed("goto kept1")
    assert missed.hash == before[0]
    assert "expect gate.status == Closed" in missed("history")
