"""A mural's painting of a device, which is made with no graphics card."""

import numpy as np
from gltf import Gltf, png
from pictures import changed
from support import write

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
FLAG = """
[devices.flag]
noun = "Stone"
parts = [{ name = "cloth", size = [2, 2, 2], mesh = "flag.glb" }]
"""


def painting(world, keys, content=None):
    seen = world(f"place mural m 0 2 {keys}", content)
    seen.pixels()
    picture = seen.view.gallery.pictures.get("m")
    return picture and np.asarray(picture).astype(int)


def test_the_left_is_before_and_the_right_is_after(world):
    opened, shut = (painting(world, f"noun=Door {keys}") for keys in ("verb=Open", "after=Closed"))
    middle = opened.shape[1] // 2
    assert changed(opened[:, :middle], shut[:, :middle]) == 0
    assert changed(opened[:, middle:], shut[:, middle:]) > 5000


def test_one_that_sleeps_is_blank(world):
    assert painting(world, 'noun=Door when="player.x > 5"') is None


def test_a_model_is_painted_upright_with_its_texture(world, tmp_path):
    model = Gltf()
    model.node(model.card(model.material(image=png([[RED], [BLUE]]))))
    model.save(tmp_path / "flag.glb")
    write(tmp_path / "flag.toml", FLAG)
    red, green, blue = np.moveaxis(painting(world, "noun=Stone device=flag", tmp_path), -1, 0)
    reds, blues = (np.nonzero((hue > 140) & (green < 20))[0] for hue in (red, blue))
    assert min(len(reds), len(blues)) > 2000
    assert reds.mean() < blues.mean()
