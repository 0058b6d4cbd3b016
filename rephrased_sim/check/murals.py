"""Faults of murals: pictures that the game cannot show."""

from collections.abc import Iterable, Iterator

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import Problem
from rephrased_sim.check.assets import AssetKind, check_assets
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level


def check_pictures(content: Content, levels: Iterable[Level]) -> Iterator[Problem]:
    murals = (mural for level in levels for mural in level.murals)
    uses = ((mural.source / "picture", mural.picture) for mural in murals if mural.picture)
    return check_assets(content, AssetKind("pictures", limits.TEXTURE_BYTES, _open), uses)


def _open(content: Content, path: str) -> None:
    from rephrased_render.world.artwork.textures import read_texture

    read_texture(content.folders, path, limits.TEXTURE_PIXELS_ACROSS)
