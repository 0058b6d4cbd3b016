"""Times how soon `rephrased check` refuses each kind of input that is just past its limit."""

import tempfile
from pathlib import Path

import numpy
import soundfile
import trimesh
from commands import time_command
from PIL import Image
from studio import write
from timing import report

from rephrased_sim.basics import limits

GATE = 'objects = [{ id = "gate", noun = "Door", x = 2, y = 0 }]'


def nothing(folder: Path) -> None:
    write(folder / "levels" / "room.toml", [GATE])


def reactions(folder: Path) -> None:
    keys = 'when = "gate.lit == true", verb = "Open", target = "gate"'
    rows = [f'{{ id = "r{n}", {keys} }},' for n in range(limits.REACTIONS + 1)]
    write(folder / "levels" / "room.toml", [GATE, "reactions = [", *rows, "]"])


def nesting(folder: Path) -> None:
    depth = limits.CONDITION_DEPTH + 1
    goal = f'goal = "{"(" * depth}gate.lit == true{")" * depth}"'
    write(folder / "levels" / "room.toml", [GATE, goal])


def model(folder: Path) -> None:
    ring = trimesh.creation.torus(1, 0.4, limits.MODEL_TRIANGLES // 400 + 1, 200)
    look = '{ status = "Normal", parts = [{ part = "glass", mesh = "ring.glb" }] }'
    write(folder / "ring.toml", ["[devices.ring]", 'like = "mirror"', f"looks = [{look}]"])
    ring.export(folder / "ring.glb")


def texture(folder: Path) -> None:
    wall = '{ name = "tiled", shape = "block", texture = "tiles.png" }'
    write(folder / "theme.toml", ["[themes.tiled]", 'like = "marsh"', f"walls = [{wall}]"])
    Image.new("RGB", (limits.TEXTURE_PIXELS_ACROSS + 1,) * 2).save(folder / "tiles.png")


def sound(folder: Path) -> None:
    write(folder / "sound.toml", ["[sounds.hum]", 'file = "hum.wav"', 'event = "solved"'])
    soundfile.write(folder / "hum.wav", numpy.zeros(48_000 * (limits.SOUND_SECONDS + 1)), 48_000)


def main() -> None:
    for make in (nothing, reactions, nesting, model, texture, sound):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder))
            refusal = "" if make is nothing else "limit"
            seconds = time_command("rephrased check .", Path(folder), refusal)
            report(f"Too much of: {make.__name__}", f"{seconds:.2f} s")


if __name__ == "__main__":
    main()
