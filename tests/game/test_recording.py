"""`--record`, watching a scenario, and what `play` says to bad arguments."""

# ruff: noqa: E402

import random

import pytest
from graphics import require_opengl
from support import PROJECT, kinds, rephrased, write

require_opengl()

from players import TICK, Pad, launched, replayed
from rephrased_render.app.recording import HASH_COMMENT
from rephrased_render.controls.actions import ACTIONS
from rephrased_render.ui.screens.main_menus import Ending

from rephrased_sim.cli import main as cli
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.engine import tick
from rephrased_sim.engine.hashing import digest
from rephrased_sim.script.parser import read_scenario

_MENU_ACTIONS = ("pause", "back", "guess", "hint")
KEYS = [action.key for name, action in ACTIONS.items() if name not in _MENU_ACTIONS]


def assert_replays(player, file):
    played = digest(player.state)
    player.quit()
    assert digest(replayed(file)) == played
    assert file.read_text(encoding="utf-8").endswith(f"{HASH_COMMENT}{played}\n")


def test_random_play_from_a_save_replays_headless_to_the_same_hash(start, tmp_path):
    start("second_playable", saves=tmp_path / "saves").arrange(
        "use r_open\nuse r_door\nsettle\nwalk hall"
    )
    file = tmp_path / "play.scenario"
    player = start("second_playable", saves=tmp_path / "saves", record=file)
    chance, pad = random.Random(3), Pad(player)
    assert player.get("checkpoint") == "hall"
    for _ in range(600):
        player.key(chance.choice(KEYS), chance.random() < 0.5)
        if chance.random() < 0.1:
            pad.lean(chance.uniform(-1, 1), chance.uniform(-1, 1))
        player.frame(chance.uniform(0, 0.1))
    played = digest(player.state)
    assert_replays(player, file)
    assert rephrased("run", file, "--quiet", "--hash").stdout.strip() == played


def test_exits_and_chapter_jumps_replay_and_a_new_game_keeps_the_earlier_file(
    start, campaign, tmp_path
):
    file = tmp_path / "play.scenario"
    player = start(content=campaign, record=file)
    player.tap("return")
    player.key("w", True)
    player.key("d", True)
    player.wait(1)
    player.game.start_room(player.game.rooms[0])
    player.wait(0.3)
    before = digest(player.state)
    player.game.new_game()
    player.wait(0.2)
    assert_replays(player, file)
    assert digest(replayed(tmp_path / "play.earlier-1.scenario")) == before


def test_clicks_hints_and_the_title_leave_no_trace_in_the_state(start, tmp_path):
    player = start(record=tmp_path / "play.scenario")
    player.wait(1)
    player.tap("return")
    for rune in list(player.state.scene.stage.runes.values())[:2]:
        player.picture()
        player.click(player.game.picture.project(rune.home))
        player.until(lambda: player.game.pilot.walker.target is None)
        player.tap("h")
        player.until(lambda: not player.game.hints.is_thinking)
    for keys in ("p", "m m p"):
        player.tap(*keys.split())
        player.choose("Title")
        player.wait(3)
        player.choose("Continue")
        player.wait(2)
    assert "pending" in kinds(player.events)
    assert_replays(player, tmp_path / "play.scenario")


def test_a_level_file_is_recorded_by_its_path(start, tmp_path):
    level = write(tmp_path / "my rooms" / "a room.toml", 'known = ["Open"]')
    player = start(level, record=tmp_path / "play.scenario")
    player.tap("e", "space")
    assert_replays(player, tmp_path / "play.scenario")


def test_a_crash_leaves_a_file_that_ends_with_the_input_that_caused_it(
    start, tmp_path, monkeypatch
):
    def break_on_a_press(state, input, step=tick.step):
        assert not input.pressed, "a bug"
        return step(state, input)

    file = tmp_path / "crash.scenario"
    monkeypatch.setattr(tick, "step", break_on_a_press)
    with (
        pytest.raises(AssertionError, match="a bug"),
        launched(tmp_path, "second_playable", record=file) as player,
    ):
        player.tap("j", "f")
    lines = file.read_text().splitlines()
    assert lines[-1] == "input interact=on 1t"
    assert sum(int(line[5:-1]) for line in lines if line.startswith("wait ")) == 2


def test_a_scenario_is_shown_tick_by_tick_to_the_same_end(start):
    file = PROJECT / "scenarios" / "examples" / "drawing.scenario"
    player, end = start(OPEN_FLOOR, scenario=read_scenario(file).cases[0]), replayed(file)
    player.key("w", True)  # The watcher has no say.
    for expected in range(2, end.tick + 1):
        player.frame(TICK, draw=expected % 100 == 0)
        assert player.state.tick == expected
    assert digest(player.state) == digest(end)
    player.until(lambda: isinstance(player.screen, Ending))


def test_a_shown_scenario_stops_where_it_fails_and_says_why(start, tmp_path):
    file = write(tmp_path / "bad.scenario", "move 1 0 30t\nexpect player.x == 9\nmove 1 0 30t")
    player = start(OPEN_FLOOR, scenario=read_scenario(file).cases[0])
    player.until(lambda: player.screen)
    assert player.get("player.x") == 2
    assert any("bad.scenario:2" in message for message in player.game.hud.notices.messages)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("second_playabel", "did you mean second_playable?"),
        ("missing.scenario", "cannot be read"),
        ("a.scenario --record b.scenario", "takes no --record"),
        ("second_playable --wipe", "--wipe needs --saves"),
        ("second_playable --size 0x0", "--size is WxH"),
        ("second_playable --record nowhere/a.scenario", "cannot be written"),
        ("lost.scenario", 'lost.scenario:1: unknown level "zzz"'),
        ("unlinked.toml", 'unknown id "zzz"'),
    ],
)
def test_bad_arguments_get_one_line_and_no_window(
    tmp_path, monkeypatch, capsys, arguments, message
):
    monkeypatch.setattr("rephrased_render.app.launch.Window", None)
    write(tmp_path / "lost.scenario", "level zzz")
    write(tmp_path / "unlinked.toml", 'goal = "zzz.status == Open"')
    monkeypatch.chdir(tmp_path)
    assert cli.main(["play", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_with_no_opengl_one_sentence_says_what_to_install_and_nothing_is_wiped(
    tmp_path, monkeypatch, capsys
):
    save = write(tmp_path / "saves" / "save.json", "precious")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert cli.main(["play", "--saves", str(save.parent), "--wipe"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "needs OpenGL 3.3: install" in line
    assert save.read_text() == "precious"
