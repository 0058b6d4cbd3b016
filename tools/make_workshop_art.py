"""Makes the model and the texture that the workshop levels show. It needs the play extra."""

from pathlib import Path

import trimesh
from PIL import Image, ImageDraw
from trimesh.transformations import compose_matrix
from trimesh.visual.material import PBRMaterial

FOLDER = Path(__file__).parent.parent / "rephrased_sim/content/data/art"
QUARTER = 1.5708

# In linear light, as glTF has them.
CLAY, WING, CREAM = (0.62, 0.22, 0.08), (0.03, 0.25, 0.27), (0.92, 0.8, 0.55)
GOLD, DARK, STONE = (0.9, 0.5, 0.04), (0.02, 0.015, 0.04), (0.42, 0.42, 0.52)


def owl():
    """It stands on y = 0 and looks along +z. One wing is the mirror image of the other."""
    scene = trimesh.Scene()

    def add(mesh, colour, at, size, angles=(0, 0, 0), *, paired=False):
        mesh = mesh.copy()
        material = PBRMaterial(baseColorFactor=(*colour, 1.0), metallicFactor=0)
        mesh.visual = trimesh.visual.TextureVisuals(material=material)
        matrix = compose_matrix(scale=size, angles=angles, translate=at)
        name = f"piece_{len(scene.geometry)}"
        scene.add_geometry(mesh, geom_name=name, transform=matrix)
        if paired:
            mirrored = compose_matrix(scale=(-1, 1, 1)) @ matrix
            scene.graph.update(f"{name}_mirrored", matrix=mirrored, geometry=name)

    ball, box = trimesh.creation.icosphere(1), trimesh.creation.box()
    disc, cone = trimesh.creation.cylinder(1, 1, 10), trimesh.creation.cone(1, 1, 4)
    add(box, STONE, (0, 0.12, 0), (1.6, 0.24, 1.6))
    add(ball, CLAY, (0, 0.92, 0), (0.66, 0.78, 0.62))
    add(ball, CREAM, (0, 0.86, 0.26), (0.44, 0.55, 0.42))
    add(ball, CLAY, (0, 1.66, 0.04), (0.62, 0.48, 0.54))
    add(ball, WING, (0.56, 0.92, -0.1), (0.2, 0.6, 0.48), (0.25, 0, 0.12), paired=True)
    add(disc, CREAM, (0.24, 1.7, 0.48), (0.25, 0.25, 0.16), (0, 0.3, 0), paired=True)
    add(disc, DARK, (0.26, 1.7, 0.55), (0.11, 0.11, 0.1), (0, 0.3, 0), paired=True)
    add(cone, WING, (0.36, 1.9, 0.06), (0.2, 0.2, 0.42), (-QUARTER, 0, -0.35), paired=True)
    add(cone, GOLD, (0, 1.56, 0.52), (0.1, 0.13, 0.26), (0.5, 0, 0))
    add(box, GOLD, (0.24, 0.29, 0.46), (0.26, 0.1, 0.34), paired=True)
    return scene


def tiles():
    """One glazed tile with a star, drawn large and shrunk so that its edges are smooth."""
    image = Image.new("RGB", (1024, 1024), "#f0e4c8")
    draw = ImageDraw.Draw(image)
    for x in (0, 1024):
        for y in (0, 1024):
            draw.regular_polygon((x, y, 190), 4, 45, "#d98a4a")
    for turn in (0, 45):
        draw.regular_polygon((512, 512, 360), 4, turn, "#5aa3b5")
    draw.regular_polygon((512, 512, 130), 8, 0, "#f0e4c8")
    draw.rectangle((0, 0, 1023, 1023), outline="#c9b48e", width=14)
    return image.resize((256, 256), Image.Resampling.LANCZOS).quantize(32)


if __name__ == "__main__":
    (FOLDER / "owl.glb").write_bytes(owl().export(file_type="glb", include_normals=False))
    tiles().save(FOLDER / "tiles.png", optimize=True)
