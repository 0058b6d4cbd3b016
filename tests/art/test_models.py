"""Reading glTF as exporters write it, and refusing what cannot be drawn."""

import random
import struct
import zlib

import numpy as np
import pytest

pytest.importorskip("trimesh")

from gltf import CARD_PLACES, CARD_POINTS, CUBE_CORNERS, CUBE_POINTS, Gltf, cube, data_uri, png
from PIL import Image
from rephrased_render.world.artwork.models import read_model

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput

PIXELS = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]]


@pytest.fixture
def read(tmp_path):
    def read(model, path="art/a.glb", **options):
        model.save(tmp_path / "team" / path, **options)
        return read_model([tmp_path / "team"], path)

    return read


def textured(image, **options):
    model = Gltf()
    model.node(model.card(model.material(image=image, **options)))
    return model


def bounds(vertices):
    return np.round([vertices[:, :3].min(axis=0), vertices[:, :3].max(axis=0)], 3).tolist()


def volume(piece):
    return np.linalg.det(piece.vertices[piece.triangles][..., :3]).sum() / 6


@pytest.mark.parametrize("path", ["a.glb", "art/a.gltf", "Art/É b.GLB"])
def test_a_model_fills_the_box_of_its_part(read, path):
    model = Gltf()
    model.node(model.primitive(), translation=[50, -7, 3], scale=[100, 200, 300])
    model = read(model, path)
    assert bounds(model.pieces[0].vertices) == [[-0.5, -0.5, 0], [0.5, 0.5, 1]]
    assert model.size == [600, 200, 400]


def test_nodes_carry_their_children_and_the_front_faces_east(read):
    model = Gltf()
    nose = model.primitive(material=model.material((1, 0, 0, 1)))
    moved = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1]
    child = model.node(nose, matrix=moved, is_root=False)
    # A quarter turn about y takes -x to +z. Exporters hang cameras anywhere.
    model.node(children=[child], rotation=[0, 0.5**0.5, 0, 0.5**0.5], scale=[2, 2, 2], camera=0)
    model.node(model.primitive(), scale=[4, 4, 4])
    model.node(model.primitive(), scale=[99, 99, 99], is_root=False)
    vertices = read(model).pieces[0].vertices
    assert bounds(vertices[vertices[:, 7] == 0]) == [[0, -0.25, 0.5], [0.5, 0.25, 1]]


@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1), (-1, -1, 1), (-1, -1, -1)])
@pytest.mark.parametrize("normals", [{}, {"NORMAL": CUBE_POINTS}])
def test_a_mirrored_model_is_not_inside_out(read, scale, normals):
    model = Gltf()
    model.node(children=[model.node(model.primitive(**normals), is_root=False)], scale=scale)
    (piece,) = read(model).pieces
    assert volume(piece) == pytest.approx(1)
    assert (((piece.vertices[:, :3] - (0, 0, 0.5)) * piece.vertices[:, 3:6]).sum(axis=1) > 0).all()


@pytest.mark.parametrize("half", [np.float32(0.5), np.uint8(128), np.uint16(32768)])
@pytest.mark.parametrize("channels", [3, 4])
def test_colours_are_multiplied_in_linear_light(read, half, channels):
    model = Gltf()
    material = model.material((1, 0.432, 0.004, 1))
    model.node(model.primitive(material=material, COLOR_0=np.full((8, channels), half)))
    assert read(model).pieces[0].vertices[0, 6:9] * 255 == pytest.approx((188, 128, 6.6), abs=0.6)


def test_strips_unindexed_triangles_and_lines(read):
    model = Gltf()
    strip = {**model.primitive(CARD_POINTS[[0, 1, 3, 2]], None), "mode": 5}
    lines = {**model.primitive(CUBE_POINTS * 9), "mode": 1}
    model.node(strip, model.primitive(CUBE_POINTS[CUBE_CORNERS], None), lines)
    model = read(model)
    assert (len(model.pieces[0].triangles), model.size) == (14, [2, 2, 2])


@pytest.mark.parametrize(
    "image",
    [png(PIXELS), data_uri(png(PIXELS)), "../My%20Maps/b%C3%A4r.png", "..\\My Maps\\bär.png"],
)
def test_a_texture_is_embedded_or_beside_it(read, tmp_path, image):
    (tmp_path / "team/My Maps").mkdir(parents=True)
    (tmp_path / "team/My Maps/bär.png").write_bytes(png(PIXELS))
    model = textured(image)
    (tmp_path / "team/a b.bin").write_bytes(model.binary)
    model = read(model, "art/a.gltf", buffer_uri="../a%20b.bin")
    assert np.array_equal(model.images[0][..., :3], PIXELS)


def test_a_texture_comes_from_the_folder_of_its_model(tmp_path):
    textured("map.png").save(tmp_path / "old/a.glb")
    for folder, grey in (("old", 10), ("new", 20)):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "map.png").write_bytes(png([[grey]]))
    assert read_model([tmp_path / "old", tmp_path / "new"], "a.glb").images[0][0, 0, 0] == 10


def test_a_texture_is_moved_and_chooses_its_coordinates(read):
    model, moved = Gltf(), {"offset": [0.5, 0], "scale": [2, 3], "rotation": np.pi / 2}
    use = {"texCoord": 1, "extensions": {"KHR_texture_transform": moved}}
    card = model.card(model.material(image=png(PIXELS), use=use))
    card["attributes"]["TEXCOORD_1"] = model.accessor(np.full((4, 2), 65535, np.uint16))
    model.node(card)
    assert read(model).pieces[0].vertices[0, 13:] == pytest.approx((3.5, -2))


def test_a_cube_is_inked_as_the_built_in_box_is(read):
    lines = read(cube()).lines(np.eye(3, 4)).reshape(-1, 6, 11)
    assert sorted(lines[:, 0, 7]) == [0.5] * 3 + [1] * 6


def sized_png(side):
    head = b"IHDR" + struct.pack(">II", side, side) + png([[0]])[24:29]
    return png([[0]])[:12] + head + struct.pack(">I", zlib.crc32(head)) + png([[0]])[33:]


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("gone.png", 'there is no file "art/gone.png"'),
        ("../../outside.png", "outside the content folder"),
        ("%2E%2E/%2E%2E/outside.png", "outside the content folder"),
        ("/outside.png", "outside the content folder"),
        ("C:/Users/a.png", "outside the content folder"),
        ("https://example.invalid/a.png", "outside the content folder"),
        (b"\xabKTX 20\xbb", "compressed as KTX2"),
        (b"BM", "its texture 1 is not a PNG, JPEG or WebP picture"),
        (png(PIXELS)[:45], "its texture 1 is damaged"),
        (sized_png(4097), "larger than the limit of 4096 by 4096 pixels"),
        (sized_png(60000), "larger than the limit of 4096 by 4096 pixels"),
    ],
)
def test_a_texture_that_cannot_be_had(read, tmp_path, image, cause):
    (tmp_path / "outside.png").write_bytes(png(PIXELS))
    with pytest.raises(BadInput, match=f'^"art/a.glb" cannot be drawn: .*{cause}'):
        read(textured(image))


def five_large_textures(model):
    for _ in range(5):
        model.node(model.card(model.material(image=sized_png(4096)), CARD_PLACES))


def requiring(extension):
    return lambda model: model.header.update(extensionsRequired=[extension])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (requiring("KHR_draco_mesh_compression"), "compressed with Draco"),
        (requiring("EXT_meshopt_compression"), "compressed with meshopt"),
        (requiring("KHR_texture_basisu"), "compressed with KTX2"),
        (lambda m: m.header["asset"].update(version="1.0"), "export it as glTF 2"),
        (lambda m: m.header["nodes"][0].update(children=[0]), "32 nodes inside one another"),
        (lambda m: m.header["scenes"][0].update(nodes=[0] * 1001), "limit of 1,000 nodes"),
        (lambda m: m.header["scenes"][0].update(nodes=[]), "has no triangles"),
        (lambda m: m.header["accessors"][1].update(count=300_003), "100,000 triangles"),
        (lambda m: m.header["accessors"][0].update(count=10**12), "2,000,000 vertices"),
        (lambda m: m.header["accessors"][0].update(sparse={}), "sparse accessors"),
        (lambda m: m.header["accessors"][0].update(count=4), "it is damaged"),
        (lambda m: m.header["bufferViews"][0].update(byteLength=9999), "cut short"),
        (lambda m: m.node(m.primitive(CUBE_POINTS * np.nan)), "a vertex is not a number"),
        (five_large_textures, "67,108,864 pixels in all"),
    ],
)
def test_a_model_that_cannot_be_drawn(read, spoil, cause):
    model = cube()
    spoil(model)
    with pytest.raises(BadInput, match=cause):
        read(model)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.glb", b"", "it is not glTF"),
        ("a.glb", png(PIXELS), "it is not glTF"),
        ("a.glb", b"glTF\2\0\0\0\xff\0\0\0" + bytes(20), "cut short"),
        ("a.gltf", b'{"asset": ', "it is damaged: .* line 1"),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1\n", "run git lfs pull"),
        ("a.fbx", b"Kaydara", "export it as glTF 2"),
    ],
)
def test_a_file_that_is_no_model(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        read_model([tmp_path], name)


def test_the_limit_on_bytes_counts_what_it_refers_to(read, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_BYTES", 1 << 20)
    (tmp_path / "team").mkdir()
    (tmp_path / "team/a.png").write_bytes(png(PIXELS).ljust(1 << 20))
    with pytest.raises(
        BadInput, match="with its buffers and textures it is over the limit of 1 MiB"
    ):
        read(textured("a.png"), "a.glb")


def test_any_damage_gives_a_model_or_a_message(tmp_path):
    whole, dice = textured(png(PIXELS)).save(tmp_path / "a.glb").read_bytes(), random.Random(1)
    refused = 0
    for _ in range(150):
        data = bytearray(whole)
        data[dice.randrange(len(data))] = dice.choice(b"0129-\xff\0")
        (tmp_path / "a.glb").write_bytes(data)
        try:
            model = read_model([tmp_path], "a.glb")
        except BadInput:
            refused += 1
            continue
        assert np.isfinite(model.lines(np.eye(3, 4))).all()
        assert all(piece.triangles.max() < len(piece.vertices) for piece in model.pieces)
    assert 50 < refused < 150


@pytest.mark.parametrize(
    ("picture", "name", "colour"),
    [
        (Image.fromarray(np.full((2, 2), 32896, np.uint16)), "grey.png", (128, 128, 128)),
        (Image.new("CMYK", (2, 2), (0, 255, 255, 0)), "print.jpg", (255, 0, 0)),
        (Image.new("RGB", (2, 2), "blue").quantize(), "indexed.png", (0, 0, 255)),
        (Image.new("RGBA", (2048, 2), (0, 255, 0, 0)), "clear.png", (0, 255, 0)),
    ],
)
def test_a_texture_keeps_its_colour_however_it_is_stored(read, tmp_path, picture, name, colour):
    picture.save(tmp_path / name)
    image = read(textured((tmp_path / name).read_bytes())).images[0]
    assert image[0, 0, :3].tolist() == pytest.approx(colour, abs=2)
