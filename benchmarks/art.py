"""Measures an artist's model of each size: reading it, and a frame in which it turns.

Use an idle machine.
"""

import statistics
import tempfile
import time
from pathlib import Path

import trimesh
from rephrased_render.offscreen import Studio
from rephrased_render.world.artwork.models import read_model
from rephrased_render.world.options import Options
from rephrased_render.world.view import WorldView

from rephrased_sim import Simulation

DEVICE = """
[devices.ring]
like = "mirror"
looks = [{{ status = "Normal", parts = [{{ part = "glass", mesh = "{mesh}" }}] }}]
"""
SET_UP = """
place object ring Mirror 2 2 device=ring
place rune verb Rotate 0 1
place rune noun Mirror 1 0
"""
FRAMES = 40


def frame(studio, target):
    """Return the milliseconds of a frame: by the clock, and of the processor."""
    wall, processor = time.perf_counter(), time.process_time()
    studio.view.draw(target, 0.5)
    studio.context.finish()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - processor)


def measure(folder, mesh):
    (folder / "ring.toml").write_text(DEVICE.format(mesh=mesh), encoding="utf-8")
    simulation = Simulation(content=[folder])
    with Studio((1280, 720)) as studio:
        studio.view = WorldView(studio.context, Options("low"), waits=False)
        target, state = studio.context.simple_framebuffer((1280, 720)), simulation.session.state
        studio.view.observe(state)
        frame(studio, target)
        simulation.run(SET_UP)
        arriving = [frame(studio, target)[0] for _ in range(FRAMES)]
        simulation.run("use verb\nuse noun")
        turning = []
        for _ in range(5 * FRAMES):
            studio.view.observe(state, simulation.step())
            if state.scene.activity.performances:
                turning.append(frame(studio, target)[1])
    longest, usual = max(arriving), statistics.median(turning)
    return f"longest frame as it arrives {longest:4.0f} ms, turning {usual:5.1f} ms"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"{'built-in box':>17}:{'':14} {measure(folder, 'box')}")
        for sections in (22, 70, 222):
            ring = trimesh.creation.torus(1, 0.4, sections, sections)
            # Smooth, as a model of that size would be.
            ring.vertex_normals = ring.vertices - trimesh.util.unitize(ring.vertices * (1, 1, 0))
            (folder / "ring.glb").write_bytes(ring.export(file_type="glb", include_normals=True))
            start = time.process_time()
            read_model([folder], "ring.glb")
            read = f"read {1000 * (time.process_time() - start):4.0f} ms,"
            print(f"{len(ring.faces):7,} triangles: {read} {measure(folder, 'ring.glb')}")


if __name__ == "__main__":
    main()
