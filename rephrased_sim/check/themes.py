"""Faults of themes, and of the levels that ask a theme for what it does not have."""

from collections.abc import Iterator

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import Problem, unknown
from rephrased_sim.check.assets import AssetKind, check_assets
from rephrased_sim.check.faults import fault, repeats
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.appearance import WATER
from rephrased_sim.content.schema.themes import COMMON, Theme
from rephrased_sim.engine.stage import Stage


def _open_texture(content: Content, path: str) -> object:
    from rephrased_render.world.artwork.textures import read_texture

    return read_texture(content.folders, path, 1)


_TEXTURES = AssetKind("textures", limits.TEXTURE_BYTES, _open_texture)


def has_every_theme(content: Content) -> bool:
    """One that did not load might have any name in it."""
    return len(content.themes) == len(list(content.vocabulary.themes))


def check_themes(content: Content) -> Iterator[Problem]:
    uses = []
    for theme in content.themes.values():
        for rows in (theme.materials, theme.floors, theme.walls):
            for _, row in repeats(rows, lambda row: row.name):
                yield fault(row.source / "name", f"there is already a row for {row.name}")
        uses += [(row.source / "texture", row.texture) for row in theme.coats if row.texture]
        uses += [(theme.source / "sky", theme.sky)] if theme.sky else []
        if COMMON not in content.themes:
            continue  # Its own errors are reported.
        textured = [row for row in content.whole_theme(theme.name).coats if row.texture]
        for row in textured[limits.THEME_TEXTURES :][:1]:
            message = f"{theme.name} has more than the limit of {limits.THEME_TEXTURES} textures"
            yield fault(row.source / "texture", message)
    yield from check_assets(content, _TEXTURES, uses)


def check_surfaces(stage: Stage) -> Iterator[Problem]:
    """Find the surfaces of a level, and the materials of its devices, that its theme lacks."""
    content, level = stage.content, stage.level
    if not has_every_theme(content):
        return
    theme = content.whole_theme(content.theme_of(level))
    surfaces = _surfaces(theme)
    for tile in level.legend:
        name = tile.surface
        if not name or name in surfaces[tile.kind]:
            continue
        kinds = [kind for kind in surfaces if name in surfaces[kind]]
        owners = [one.name for one in content.themes.values() if name in _surfaces(one)[tile.kind]]
        if owners:
            message = _elsewhere(f"{name} is a surface", owners[0], theme)
        elif kinds:
            message = f"{name} is a surface of a {' or a '.join(kinds)}, not of a {tile.kind}"
        else:
            message = str(unknown(f"{tile.kind} surface", name, surfaces[tile.kind]))
        yield fault(tile.source / "surface", message)
    yield from _foreign_materials(stage, theme)


def _surfaces(theme: Theme) -> dict[str, list[str]]:
    floors, walls = ([row.name for row in rows] for rows in (theme.floors, theme.walls))
    return {"floor": floors, "wall": walls, "gap": [WATER]}


def _foreign_materials(stage: Stage, theme: Theme) -> Iterator[Problem]:
    owners = {row.name: one.name for one in stage.content.themes.values() for row in one.materials}
    foreign = owners.keys() - {row.name for row in theme.materials}
    users = {one.shape.device.name: one for one in reversed(list(stage.receivers.values()))}
    for receiver in users.values() if foreign else ():
        device = receiver.shape.device
        used = {name for part in device.styled_parts() for name in part.materials or ()}
        for name in sorted(used & foreign):
            message = _elsewhere(f"{device.name} uses {name}, a material", owners[name], theme)
            yield fault(receiver.thing.source, message)


def _elsewhere(what: str, owner: str, theme: Theme) -> str:
    return f"{what} of the theme {owner}, but this level's theme is {theme.name}"
