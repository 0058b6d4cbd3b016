"""Inscriptions and murals in the window: the card, the picture, and files that are at fault."""

# ruff: noqa: E402

import threading
from pathlib import Path

import numpy as np
import pytest
from graphics import require_opengl
from support import write

require_opengl()


from PIL import Image
from rephrased_render.preferences.settings import Settings
from rephrased_render.ui.pen import Pen

from rephrased_sim.basics.units import Vector
from rephrased_sim.check.checking import check

GREEN = (20, 200, 60)
LONGEST = "\n".join(["Wm {Platform} " * 3 + "WWWWWWW"] * 8)


def count(pixels, colour):
    return int((abs(pixels - colour).max(axis=-1) < 12).sum())


@pytest.fixture
def gallery(tmp_path):
    level = 'murals = [{ id = "m", x = -1, y = 1, picture = "art/green.png", text = "Look." }]'
    write(tmp_path / "team/levels/gallery.toml", level)
    (tmp_path / "team/art").mkdir()
    Image.new("RGB", (300, 400), GREEN).save(tmp_path / "team/art/green.png")
    return tmp_path / "team"


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, with its left, right, and the height of its middle."""
    texts, draw = [], Pen.text

    def note(pen, text, at, style, colour, align="centre"):
        width = pen.width(text, style)
        left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        texts.append((text, left, left + width, at[1]))
        draw(pen, text, at, style, colour, align)

    monkeypatch.setattr(Pen, "text", note)
    return texts


def test_the_card_comes_and_goes_with_sol_and_names_no_word(start, written):
    player = start("workshop_murals")

    def shown():
        player.wait(0.3, draw=True)
        written.clear()
        player.picture()
        return " ".join(text for text, *_ in written)

    assert "handles" not in shown()
    player.arrange("teleport 3 0")
    assert "no handles. Whoever would pass said to the , and" in shown()
    player.game.guess("Open", "yawn")
    assert "said yawn to the ," in shown()
    player.arrange("teleport 9 0")
    assert "handles" not in shown()


def test_the_card_keeps_off_runes_and_gives_way_to_a_sentence(start, gallery, written):
    player = start("gallery", content=[gallery], settings=Settings(reduced_motion=True))

    def text_at(lines):
        player.arrange(f"teleport 9 -9\n{lines}")
        player.picture()
        player.arrange("teleport 0 0")
        written.clear()
        player.picture()
        return next((left for text, left, *_ in written if text == "Look."), None)

    assert 800 < text_at("") < 950
    assert text_at("place rune east Open 4 4") < 100
    # With two at each side, only a narrow card fits.
    more = "place rune a Door -4 -4\nplace rune b Door -1 -7\nplace rune c Door 7 1"
    assert text_at(more) > 950
    assert text_at("learn Open Door\ndraw Open\ndraw Door") is None


def test_a_click_on_a_slab_walks_to_where_it_can_be_read(start):
    player = start("workshop_murals", size=(640, 360))
    player.arrange("teleport 6 3")
    player.wait(1)
    player.picture()
    player.click(tuple(map(round, player.game.picture.project(Vector(2000, 4000, 2200)))))
    player.until(lambda: player.game.pilot.walker.target is None and player.get("player.x") < 6)
    assert [event.id for event in player.events if event.kind == "read"] == ["opening"]


@pytest.mark.parametrize("text", [LONGEST, "x" * 400], ids=["guesses", "no spaces"])
def test_the_most_that_one_can_hold_fits_the_screen_at_the_largest_text(
    start, tmp_path, written, text
):
    words = '"Open", ' * 8
    rows = (
        f'[[murals]]\nid = "m"\nx = 0\ny = 1\nnoun = "Door"\nwords = [{words}]\ntext = """{text}"""'
    )
    player = start(
        write(tmp_path / "wall.toml", rows), settings=Settings(text_size=150, high_contrast=True)
    )
    player.game.guess("Platform", "W" * 32)
    player.game.guess("Open", "ajar")
    player.wait(0.3, draw=True)
    written.clear()
    player.picture()
    card = [row for row in written if row[0][0] in "Wxa" and row[0] not in ("W", "Walk")]
    assert sum(row[0].count("x") for row in card) == text.count("x")
    assert len(card) >= 8
    assert all(24 < left < right < 1256 and 104 < y < 630 for _, left, right, y in card)


def test_an_artists_picture_shows_in_the_world_and_larger_on_the_card(start, gallery):
    assert check([], [gallery])[0] == []
    player = start("gallery", content=[gallery], size=(640, 360))
    player.arrange("teleport 2 0")
    player.until(lambda: count(player.picture(), GREEN) > 100)
    from_afar = count(player.picture(), GREEN)
    player.arrange("teleport 0 0")
    player.wait(0.3, draw=True)
    assert count(player.picture(), GREEN) > 3 * from_afar


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (Path.unlink, "there is no file"),
        (lambda path: path.write_bytes(path.read_bytes()[:80]), "is damaged"),
        (lambda path: Image.new("1", (5000, 8)).save(path), "larger than the limit"),
    ],
)
def test_a_bad_picture_is_a_fault_and_play_goes_on(start, gallery, written, spoil, told):
    spoil(gallery / "art/green.png")
    (problem,), _ = check([], [gallery])
    assert (problem.severity.value, problem.line) == ("fault", 1)
    assert told in problem.message
    player = start("gallery", content=[gallery])
    player.until(lambda: player.game.hud.notices.messages, draw=True)
    player.wait(0.3, draw=True)
    assert [told in message for message in player.game.hud.notices.messages] == [True]
    assert "Look." in [text for text, *_ in written]


def test_a_mural_is_never_blank_however_busy_its_painter_is(start, gallery):
    player = start("gallery", content=[gallery])
    player.arrange("place mural door 1 2 noun=Door verb=Open\nplace mural tree 2 3 noun=Tree")
    view, album, is_free = player.game.picture.view, player.game.album, threading.Event()
    door = player.state.scene.stage.actors["door"]
    try:
        for artwork in (view._art_for(player.state.scene.stage, False)[0], album._artwork):
            artwork._reader.submit(is_free.wait)
        player.picture()
        first = view.gallery.pictures
        assert set(first) == {"m", "door", "tree"}
        assert album.mural(door, high_contrast=False)
    finally:
        is_free.set()
    player.until(lambda: view.gallery.pictures["door"] is not first["door"], draw=True)
    sketch, painting = (np.asarray(one["door"], int) for one in (first, view.gallery.pictures))
    assert (abs(sketch - painting).max(axis=-1) > 40).mean() < 0.06
    assert (abs(sketch - sketch[0, 0]).max(axis=-1) > 40).mean() > 0.1
