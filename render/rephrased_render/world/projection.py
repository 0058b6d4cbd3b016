"""The isometric camera. It looks down from the south-east, and never turns."""

import math

import attrs
import numpy as np

_HALF_ROOT = math.sqrt(0.5)
PITCH = math.radians(35)

SCREEN_RIGHT = (_HALF_ROOT, _HALF_ROOT)
SCREEN_UP = (-_HALF_ROOT, _HALF_ROOT)
"""The ways along the ground, east and north, that look like right and up."""

RIGHT = np.array((*SCREEN_RIGHT, 0))
UP = np.array((*(it * math.sin(PITCH) for it in SCREEN_UP), math.cos(PITCH)))
TOWARDS_CAMERA = np.cross(RIGHT, UP)
AXES = np.array((RIGHT, UP, TOWARDS_CAMERA))
"""Turns the world into view space: metres to the right, up, and towards the camera."""
