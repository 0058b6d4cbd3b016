"""The Words workspace, driven by real events."""

import tomllib

import pytest
from rephrased_render.base_labels import along
from rephrased_render.glyphs import part_line
from support import simulate, write

from rephrased_sim.cli.main import main
from rephrased_sim.content.loading.folders import load_content


@pytest.fixture
def team(tmp_path):
    return write(tmp_path / "team/flags.toml", '[flags]\nseen = "It has been seen."').parent


@pytest.fixture
def designer(edit, team):
    designer = edit(folders=[team], from_above=True)
    designer.click("Words")
    return designer


def on(designer, name, degrees=0):
    """Return the pixel of the middle of a part of the base."""
    part = next(part for part in load_content().board.parts if part.id == name)
    return tuple(designer.editor.tabs[1].base.sheet.pixel(along(part_line(part, degrees))[12]))


def new(designer, kind, name):
    designer.click(f"New {kind}")
    designer.fill("##name", name)


def saved(designer, team):
    designer.press("ctrl+s")
    return tomllib.loads((team / "words.toml").read_text("utf-8"))


def test_a_verb_and_a_noun_are_made_from_nothing_and_play(designer, team, capsys):
    new(designer, "verb", "Ring")
    assert designer.reads("It has the verb signature")
    designer.drag(on(designer, "rim2"), on(designer, "rim7"), on(designer, "limb2"))
    designer.fill("##definition", "To make a thing sound.")
    new(designer, "noun", "Bell")
    designer.click(*(on(designer, part) for part in ("rim8", "limb2", "limb3", "side3a")))
    designer.fill("##definition", "A voice of bronze.")
    designer.click("##Ring from Normal", "To a new status...")
    designer.fill("##name", "Ringing")
    designer.click("##Close from Ringing", "To Normal")

    words = saved(designer, team)["words"]
    assert words["Ring"]["glyph"] == {"parts": ["half1", "half2", "core", "rim2", "rim7", "limb2"]}
    assert words["Bell"]["glyph"]["parts"] == ["rim1", "rim8", "limb2", "limb3", "side3"]
    assert main(["check", str(team)]) == 0, capsys.readouterr().err
    play = "place object bell Bell 2 0\nlearn Ring Bell\ndraw Ring\ndraw Bell\nsettle"
    assert simulate(play, content=team).get("bell.status") == "Ringing"


def test_a_drag_is_one_step_and_shift_lights_one_part(designer, team):
    new(designer, "verb", "Ring")
    designer.drag(on(designer, "rim2"), on(designer, "rim3"))
    designer.press("ctrl+z")
    with designer.holding("shift"):
        designer.click(on(designer, "side3a"))
    designer.click(on(designer, "corner3"), on(designer, "core"))
    assert designer.reads("It does not have the verb signature")
    assert saved(designer, team)["words"]["Ring"]["glyph"]["parts"] == [
        "half1",
        "half2",
        "side3a",
        "corner3",
    ]


def test_a_slider_moves_smoothly_and_locks_when_it_is_let_go(designer, team):
    new(designer, "verb", "Ring")
    designer.place_of("Body")
    left, top, right, _ = designer.widgets["Body"]
    designer.point((left + 0.22 * (right - left), top + 8))
    designer.button(True)
    designer.frame()
    [held] = designer.editor.tabs[1].base._sliding.values()
    assert 68 < held < 112 and held != 90  # noqa: PT018
    designer.button(False)
    designer.frame(2)
    assert designer.reads("It does not have the verb signature")
    designer.click(on(designer, "limb1", 90))
    assert saved(designer, team)["words"]["Ring"]["glyph"] == {
        "parts": ["half1", "half2", "core", "limb1"],
        "body_angle": 90,
    }


def test_a_clash_and_a_likeness_are_shown(designer):
    new(designer, "verb", "Mend")
    designer.click(on(designer, "limb2"), on(designer, "limb3"))
    assert designer.reads("It is like Repair, but for bar.")
    designer.click(on(designer, "bar"))
    assert designer.reads("Mend has the same pattern as Repair")


def test_a_change_to_a_shipped_noun_is_laid_over_it_in_the_teams_folder(designer, team):
    designer.click("Door", "##Close from Open", "No rule")
    designer.click("##Rise from Closed", "For a while")
    designer.click("##Open from Closed", "Stops motion")
    assert saved(designer, team)["words"] == {
        "Door": {
            "removed_rules": [{"verb": "Close", "from": "Open"}],
            "temporary_rules": [{"verb": "Rise", "from": "Closed"}],
            "rules": [{"verb": "Open", "from": "Closed", "to": "Open", "stops_motion": True}],
        }
    }
    designer.click("##Close from Open", "To Closed")
    assert "removed_rules" not in saved(designer, team)["words"]["Door"]


def test_a_name_that_is_taken_is_refused_and_looking_changes_no_file(designer, team):
    new(designer, "noun", "door")
    assert designer.reads("there is already a word named Door")
    designer.press("escape")
    designer.click("Door", "Open")
    assert not designer.editor.unsaved


def test_the_chart_of_the_base_has_labels_that_do_not_overlap(tmp_path):
    from rephrased_render.base_labels import LETTER_HEIGHT, LETTER_WIDTH, part_labels

    labels = list(part_labels(load_content().board).items())
    for index, (name, (x, y)) in enumerate(labels):
        for other, (other_x, other_y) in labels[:index]:
            width = LETTER_WIDTH * (len(name) + len(other)) / 2
            assert abs(x - other_x) >= width or abs(y - other_y) >= LETTER_HEIGHT, (name, other)
    assert main(["glyphs", "--base", "-o", str(tmp_path / "base.png")]) == 0
    assert (tmp_path / "base.png").stat().st_size > 10_000
