"""What the window draws: the world as `render` has it, any text, and hints."""

# ruff: noqa: E402

import json

import numpy as np
import pytest
from graphics import require_opengl
from support import rephrased, write

require_opengl()

from PIL import Image
from rephrased_render.preferences.settings import Settings
from rephrased_render.ui.pen import BODY, OVERLINE, Pen

from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.script.parser import read_scenario

MOTIONS = {
    "ferry": "level workshop_ferry\nuse r_move\nuse r_platform",
    "stone": "place object rock Stone 2 2\nlearn Rise Stone\ndraw Rise\ndraw Stone\nboard close",
    "door": "level second_playable\nuse r_open\nuse r_door",
}
ODD_TEXTS = {
    "lines": "\nThe\nBelfry\r\n",
    "blank": " \n",
    "controls": "a\0b\tc\x1b\x1c\x7f\x85d",
    "separators": "a\u2028b\u2029c",
    "invisible": "\u200b\u202e\u0301\ufeff\U0001f514 שלום",
    "long": "ab " * 2000 + "c" * 100_000,
}


@pytest.fixture
def texts(monkeypatch):
    """The lines of text that are drawn, each with its place."""
    drawn, draw = [], Pen.text

    def noting(pen, text, at, *rest):
        drawn.append((text, at))
        draw(pen, text, at, *rest)

    monkeypatch.setattr(Pen, "text", noting)
    return drawn


@pytest.mark.parametrize(
    ("motion", "quality"), [("ferry", "high"), ("stone", "low"), ("door", "medium")]
)
def test_after_motion_the_window_shows_what_render_does(start, tmp_path, motion, quality):
    file = write(tmp_path / "motion.scenario", f"{MOTIONS[motion]}\nwait 20s")
    case = read_scenario(file).cases[0]
    player = start(OPEN_FLOOR, scenario=case, settings=Settings(quality=quality))
    while player.state.tick < 600:
        player.wait(0.25)
        player.game.draw()
    shown = player.picture()

    # Between ticks the window is one behind, since it has yet to blend towards the latest.
    options = ("--size", "320x180", "--quality", quality, "--to", f"{player.state.tick - 1}t")
    assert rephrased("render", file, "-o", tmp_path / "end.png", *options).returncode == 0
    difference = np.abs(shown - np.array(Image.open(tmp_path / "end.png"))).max(axis=-1)
    # `render` watches only the last seconds, so it cannot know which way Sol came to face.
    x, y = map(round, player.game.picture.project(player.state.scene.player.position))
    difference[y - 26 : y + 4, x - 9 : x + 9] = 0
    above_the_prompts = difference[:160]
    assert (above_the_prompts > 12).sum() == 0


@pytest.mark.parametrize("odd", ODD_TEXTS)
def test_any_title_or_definition_is_drawn_on_the_screen(start, tmp_path, texts, odd):
    text, folder = json.dumps(ODD_TEXTS[odd], ensure_ascii=False), tmp_path / "content"
    text = text.replace("\x7f", "\\u007f")
    write(folder / "levels" / "belfry.toml", f'title = {text}\nmap = "..."\n')
    write(folder / "words.toml", f"[words.Open]\ndefinition = {text}\n")
    player = start("belfry", content=[folder])
    player.wait(0.3, draw=True)
    player.tap("p")
    player.wait(0.3, draw=True)
    player.tap("escape")
    player.game.note(player.game.journal.having_earned(["Open"]))
    player.arrange("learn Open\npalace enter\npalace focus Open")
    player.wait(0.5)
    player.picture()
    assert "Open" in dict(texts)
    assert all(0 < y < 720 for _, (_, y) in texts)


def test_a_line_break_is_drawn_as_a_space(start, tmp_path):
    pictures = []
    for title in ("The Belfry", "\\nThe\\nBelfry\\n"):
        player = start(write(tmp_path / "belfry.toml", f'title = "{title}"\nmap = "..."\n'))
        player.wait(1)
        pictures.append(player.picture())
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("style", [BODY, OVERLINE])
def test_no_character_stops_the_pen(start, style):
    pen = start(OPEN_FLOOR).game.pen
    for code in (*range(0x100), *range(0x2000, 0x2070), 0xDC80, 0xFFFF, 0x10FFFF):
        pen.text(f"a{chr(code)}b", (0, 0), style, pen.theme.text)
        assert pen.width(f"a{chr(code)}b", style) >= pen.width("ab", style)


def test_the_last_hint_explains_its_mark_and_tells_when_sol_is_on_it(start, texts):
    player = start("the_cold_glass", size=(640, 360))
    hints, picture = player.game.hints, player.game.picture
    for _ in range(4):
        player.tap("h")
        player.until(lambda: hints.hint)
    player.picture()
    on_the_card, in_the_world = (at for text, at in texts if text == "1")
    assert dict(texts)["Stand in the ring"][1] == on_the_card[1]
    ring = picture.project(hints.hint.places[0])
    assert player.pixel_of(in_the_world) == pytest.approx(ring, abs=12)

    player.click(ring)
    player.until(lambda: player.game.pilot.walker.target is None)
    player.picture()
    assert "Stay in the ring" in dict(texts)
    player.arrange("draw Freeze\ndraw Mirror\nsettle")
    assert (player.get("near_glass.status"), player.get("far_glass.status")) == ("Frozen", "Normal")
