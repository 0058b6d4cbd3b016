"""A problem is told in the file that wrote it, whatever folders are laid over that."""

from pathlib import Path

import pytest
from support import write

from rephrased_sim.cli.main import main

VERB = '[words.Ring]\ntype = "verb"\nglyph.parts = ["half1", "half2", "core", "rim7", "rim8"]\n'
SOUND_VERB = f'{VERB}definition = "To sound."\n'
SLOW_RING = "[words.Ring]\nduration = 2"
FAR_REACH = "[tuning]\ncommand_range = 7"
BARE_STONE = '[devices.stone]\nparts = [{ name = "lump", size = [1, 1, 1] }]\n'
SMALL_STONE = "[devices.stone]\nsize = 1"


@pytest.fixture
def places(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def check(early, late):
        write(Path("early/a.toml"), early)
        write(Path("late/b.toml"), late)
        assert main(["check", "--content", "early", "--content", "late"])
        lines = capsys.readouterr().err.replace("\\", "/").splitlines()
        # A device that is spoilt can also put a shipped level at fault.
        return {line.partition(": ")[0] for line in lines if line.startswith(("early", "late"))}

    return check


@pytest.mark.parametrize(
    ("early", "late", "line"),
    [
        ('[tuning]\nwalk_speed = "fast"', FAR_REACH, 2),
        ("[tuning]\nwalk_sped = 3", FAR_REACH, 2),
        ("[tuning]\nwalk_speed = 99", FAR_REACH, 2),
        ("[tuning]\nstep_height = 9", FAR_REACH, 1),
        (
            '[board]\nfirst_selected = "cor"',
            '[board]\nverb_signature = ["half1", "half2", "core"]',
            2,
        ),
        (f'{VERB}definition = ""', SLOW_RING, 4),
        (f"{VERB}definition = 1", SLOW_RING, 4),
        (f"{SOUND_VERB}colour = 1", SLOW_RING, 5),
        (VERB, SLOW_RING, 1),
        (SOUND_VERB.replace('"core", ', ""), SLOW_RING, 3),
        ("[words.Door]\nduration = 1", '[words.Door]\ndefinition = "A way."', 1),
        ('[devices.stone]\npath = "east"', SMALL_STONE, 2),
        (BARE_STONE, SMALL_STONE, 1),
        (
            '[devices.light]\nbeam = { part = "x", length = 1, height = 1 }',
            "[devices.light]\nsize = 1",
            2,
        ),
    ],
)
def test_an_earlier_folders_mistake_is_not_blamed_on_a_later_one(places, early, late, line):
    assert places(early, late) == {f"early/a.toml:{line}"}


def test_of_two_keys_that_clash_the_later_is_blamed(places):
    found = places("[tuning]\nplayer_height = 1", "[tuning]\nstep_height = 1")
    assert found == {"late/b.toml:1"}


def test_each_folder_is_told_of_its_own_mistakes(places):
    found = places("[tuning]\nwalk_speed = 99", "[tuning]\nrecent_clips = 0")
    assert found == {"early/a.toml:2", "late/b.toml:2"}


def test_new_parts_are_blamed_for_the_shipped_beam_that_they_break(places):
    light = '[devices.light]\nparts = [{ name = "lump", size = [1, 1, 1] }]'
    assert places(light, "[devices.light]\nsize = 1") == {"early/a.toml:1"}
