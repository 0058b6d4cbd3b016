"""Compiles the shaders, each when it is first needed, and holds what they share."""

import re
from importlib import resources
from typing import Any, NamedTuple

import moderngl

from rephrased_render.world.modelling.batch import Pattern
from rephrased_render.world.options import Quality
from rephrased_render.world.palette import RUNE
from rephrased_render.world.projection import AXES, SHADOW_REACH
from rephrased_render.world.terrain.ground_map import LAND
from rephrased_render.world.terrain.site import FOG_DEPTH
from rephrased_sim.basics import limits

MOST_ORBS = 8
ATLAS_CELLS = 16
DOT_CELL, STRIPE_CELL = -1, -2
TEXTURE_UNITS = {
    "shadow_map": 0,
    "ground_map": 1,
    "atlas": 2,
    "picture": 3,
    "world": 4,
    "sky": 5,
    "theme_textures": 7,
    # A model's sampler stays bound to this one, so nothing else may use it.
    "skin": 8,
}


class Grade(NamedTuple):
    """What a quality level buys."""

    samples: int
    shadow_texels: int
    shadow_taps: int
    shadow_spread: float
    faintest_line: float
    """The least ink that is drawn, as metres of a full-strength line."""
    has_plain_depths: bool
    """Whether the cliffs go without outlines, patterns and shadows."""


GRADES: dict[Quality, Grade] = {
    "low": Grade(0, 1024, 1, 0, 0.1, True),
    "medium": Grade(0, 2048, 4, 1.6, 0, False),
    "high": Grade(4, 2048, 12, 2.6, 0, False),
}


class Programs:
    def __init__(self, context: moderngl.Context, grade: Grade) -> None:
        self._context = context
        self._programs: dict[tuple[str, str, int, bool], moderngl.Program] = {}
        constants = {
            "AXES": f"mat3({', '.join(map(str, AXES.flat))})",
            "SHADOW_REACH": f"vec2{SHADOW_REACH}",
            "SHADOW_TAPS": grade.shadow_taps,
            "SHADOW_SPREAD": float(grade.shadow_spread),
            "RUNE": f"vec3{RUNE}",
            "FOG_DEPTH": FOG_DEPTH,
            "LAND": LAND,
            "MOST_ORBS": MOST_ORBS,
            "THEME_TEXTURES": limits.THEME_TEXTURES,
            "ATLAS_CELLS": float(ATLAS_CELLS),
            "DOT": float(DOT_CELL),
            "STRIPE": float(STRIPE_CELL),
            **{pattern.name: float(pattern) for pattern in Pattern},
        }
        self._preamble = "".join(f"#define {name} {value}\n" for name, value in constants.items())

    def get(
        self, vertex: str, fragment: str, *, orbs: int = 0, every_pattern: bool = False
    ) -> moderngl.Program:
        """A software renderer runs both sides of every branch, so what is rare has variants."""
        key = (vertex, fragment, orbs, every_pattern)
        if key not in self._programs:
            variant = f"#define ORBS {orbs}\n#define EVERY_PATTERN {every_pattern:d}\n"
            head = f"#version 330 core\n{self._preamble}{variant}{_source('frame.glsl')}"
            program = self._context.program(
                head + _source(f"{vertex}.vert"), head + _source(f"{fragment}.frag")
            )
            for name in set(program) & TEXTURE_UNITS.keys():
                set_uniforms(program, **{name: TEXTURE_UNITS[name]})
            self._programs[key] = program
        return self._programs[key]

    def release(self) -> None:
        for program in self._programs.values():
            program.release()


def set_uniforms(program: moderngl.Program, **values: Any) -> None:
    for name, value in values.items():
        program[name] = value


def _source(name: str) -> str:
    text = (resources.files(__package__) / "shaders" / name).read_text(encoding="utf-8")
    return re.sub(r"#include (\S+)", lambda match: _source(match[1]), text)
