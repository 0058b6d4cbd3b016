"""What shows of a device through the terrain, if the terrain hides much of it."""

import itertools
from collections.abc import Iterable

import numpy as np

from rephrased_render.world.figures.devices import DeviceFigure
from rephrased_render.world.modelling.art_model import PlacedModel
from rephrased_render.world.modelling.batch import EMPTY, Geometry, merged
from rephrased_render.world.modelling.scenery import BOX
from rephrased_render.world.projection import TOWARDS_CAMERA
from rephrased_render.world.terrain.survey import Survey

_LEAD_METRES = 1.0
"""A ghost is this much nearer than its device, so a part that is set into a wall has none."""
_SAMPLES = tuple(itertools.product((0.125, 0.375, 0.625, 0.875), repeat=2))
_HIDDEN_SHARE = 0.4


class Ghosts:
    def __init__(self) -> None:
        self._kept: dict[DeviceFigure, Geometry] = {}
        self.models: list[PlacedModel] = []
        """The ghosts of an artist's models, of which `of` returns only the lines."""

    def of(self, devices: Iterable[DeviceFigure], survey: Survey) -> Geometry:
        self._kept = {
            device: self._kept.get(device) or _ghost(device, survey) for device in devices
        }
        self.models = [
            _model_ghost(model, device)
            for device, ghost in self._kept.items()
            if ghost is not EMPTY
            for model in device.models
        ]
        return merged([ghost for ghost in self._kept.values() if ghost is not EMPTY])


def _ghost(device: DeviceFigure, survey: Survey) -> Geometry:
    if not (len(device.geometry.faces) or device.models) or not _is_hidden(device, survey):
        return EMPTY
    faces, lines = device.geometry.faces.copy(), device.geometry.lines.copy()
    for vertices in (faces, lines):
        # What has sunk into the floor is meant to be unseen.
        vertices[:, 2] = np.maximum(vertices[:, 2], device.foot[2])
        vertices[:, :3] += _LEAD_METRES * TOWARDS_CAMERA
    return Geometry(faces, lines, EMPTY.casters)


def _model_ghost(model: PlacedModel, device: DeviceFigure) -> PlacedModel:
    placement, lead = model.placement.copy(), _LEAD_METRES * TOWARDS_CAMERA
    placement[:, 3] += lead
    return model._replace(placement=placement, lowest_shown=device.foot[2] + lead[2])


def _is_hidden(device: DeviceFigure, survey: Survey) -> bool:
    boxes = (BOX.points @ model.placement[:2].T for model in device.models)
    x, y = np.concatenate((device.geometry.faces[:, :2], *boxes)).T
    west, east, south, north = float(x.min()), float(x.max()), float(y.min()), float(y.max())
    waist = device.foot[2] + max(device.height, 0) / 2
    hidden = sum(
        survey.may_hide((west + (east - west) * across, south + (north - south) * along, waist))
        for across, along in _SAMPLES
    )
    return hidden >= _HIDDEN_SHARE * len(_SAMPLES)
