"""An artist's models in the picture."""

import threading

import numpy as np
import pytest
from gltf import CARD_PLACES, Gltf, cube, png
from pictures import CLOSE, World, changed, level, like
from rephrased_render.world.artwork import models
from rephrased_render.world.view import WorldView
from support import write

DEVICE = """
[devices.idol]
noun = "Stone"
size = 2
parts = [{{ name = "body", size = [2, 2, 2], mesh = "{mesh}", materials = [{materials}] }}]
looks = [
    {{ status = "Normal" }},
    {{ status = "Frozen", parts = [{{ part = "body", materials = ["ice"] }}] }},
    {{ status = "Broken", parts = [{{ part = "body", mesh = "Art/Idol.glb" }}] }},
]
"""
RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 255, 0, 0)


def team(tmp_path, model, mesh="Art/Idol.glb", materials=""):
    if model:
        model.save(tmp_path / "Art/Idol.glb")
    text = DEVICE.format(mesh=mesh, materials=materials).replace(", materials = []", "")
    write(tmp_path / "idol.toml", text)
    return [tmp_path]


def placed(keys=""):
    return f"{CLOSE}place object idol Stone 2 2 device=idol {keys}"


def card(pixels, places=CARD_PLACES, **keys):
    model = Gltf()
    model.node(model.card(model.material(image=png(pixels), **keys), places))
    return model


def hue(world, x, y, z):
    colour = world.around(x, y, z, 1).mean(axis=(0, 1))
    return "rgb"[colour.argmax()] if np.sort(colour)[1] < 60 else "other"


def test_a_cube_is_lit_shadowed_and_outlined_as_a_box_is(world, tmp_path):
    model = world(placed(), team(tmp_path, cube((0.216, 0.527, 1, 1)))).pixels()
    box = world(placed(), team(tmp_path, None, "box", '"#80c0ff"')).pixels()
    assert changed(model, box) < 20
    assert changed(model, world(CLOSE).pixels()) > 3000


def test_a_texture_is_upright_and_not_mirrored(world, tmp_path):
    seen = world(placed(), team(tmp_path, card([[RED, GREEN], [BLUE, BLUE]])))
    assert [hue(seen, 2, y, z) for y, z in ((1.5, 1.5), (2.5, 1.5), (2, 0.5))] == ["r", "g", "b"]


@pytest.mark.parametrize(("wrap", "hues"), [(10497, "rg"), (33071, "gg"), (33648, "gr")])
def test_a_texture_repeats_as_its_sampler_says(world, tmp_path, wrap, hues):
    model = card([[RED, GREEN]], CARD_PLACES * 2, sampler={"magFilter": 9728, "wrapS": wrap})
    seen = world(placed(), team(tmp_path, model))
    assert hue(seen, 2, 2.25, 1) + hue(seen, 2, 2.75, 1) == hues


def test_a_mask_cuts_the_model_and_its_shadow(world, tmp_path):
    bare = world(CLOSE).pixels()
    masked = world(placed(), team(tmp_path, card([[CLEAR]], alphaMode="MASK"))).pixels()
    assert changed(masked, bare) == 0
    assert hue(world(placed(), team(tmp_path, card([[CLEAR]]))), 2, 2, 1) == "g"


@pytest.mark.parametrize(("is_double", "seen"), [(True, "r"), (False, "other")])
def test_the_back_of_a_face_shows_if_it_is_double_sided(world, tmp_path, is_double, seen):
    content = team(tmp_path, card([[RED]], doubleSided=is_double))
    assert hue(world(placed("angle=180"), content), 2, 2, 1) == seen


def test_a_material_and_sleep_cover_its_own_colours(world, tmp_path):
    content = team(tmp_path, cube((1, 0, 0, 1)))
    tops = {
        keys: world(placed(keys), content).around(2, 2, 2, 6).mean(axis=(0, 1))
        for keys in ("", "status=Frozen", "enabled=false")
    }
    assert like(tops[""], (1, 0, 0))
    assert tops["status=Frozen"].argmax() == 2
    assert tops["enabled=false"][2] > 80


def test_a_model_that_a_look_brings_in_has_its_own_colours(world, tmp_path):
    content = team(tmp_path, cube((1, 0, 0, 1)), "box", '"wood"')
    assert hue(world(placed("status=Broken"), content), 2, 2, 2) == "r"


def test_a_missing_model_is_a_box_and_the_cause_is_said_once(world, tmp_path, capsys):
    seen = world(placed(), team(tmp_path, None))
    first, _ = seen.pixels(), seen.step(5).pixels()
    assert changed(first, world(placed(), team(tmp_path, None, "box")).pixels()) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "idol.toml:4: warning: devices.idol.parts[1].mesh: there is no file" in line


def test_the_window_draws_on_while_a_model_is_read(studio, tmp_path, monkeypatch):
    content, may_finish, read = (
        team(tmp_path, cube((1, 0, 0, 1))),
        threading.Event(),
        models.read_model,
    )
    monkeypatch.setattr(models, "read_model", lambda *file: may_finish.wait(60) and read(*file))
    monkeypatch.setattr(studio, "view", WorldView(studio.context, waits=False))
    seen = World(studio, placed(), content)
    assert hue(seen, 2, 2, 2) == "other"
    may_finish.set()
    assert any(hue(seen, 2, 2, 2) == "r" for _ in range(2000))
    studio.view.release()


def test_a_model_shows_dimly_through_high_ground(world, tmp_path):
    yard = level(tmp_path, "......\n...66.\n..666.\n..666.\n......", "start = [5, 4]")
    content = team(tmp_path / "team", cube((0, 1, 0, 1)))
    bare = world(yard + CLOSE, content).around(1.5, 3.5, 1).mean(axis=(0, 1))
    idol = "place object idol Stone 1.5 3.5 device=idol"
    red, green, _ = world(yard + CLOSE + idol, content).around(1.5, 3.5, 1).mean(axis=(0, 1)) - bare
    assert green > red + 40
