"""Which file a room comes from and goes to: new, open and save as."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from rephrased_editor.documents.level_document import LevelDocument
from rephrased_editor.documents.workspace import Workspace
from rephrased_sim.basics.file_names import windows_objection
from rephrased_sim.basics.files import short_path, whole_path, written_path
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.basics.typed_paths import respelt
from rephrased_sim.content.library import is_level_path, refuse_scenario_as_level
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER

_NEW = "new_room"
_MOST_OFFERS = 200


def home_of_levels(workspace: Workspace) -> Path:
    """The last team folder's, where a level takes part in the game; or else the working folder."""
    return workspace.folders[-1] / "levels" if workspace.folders else Path.cwd()


def new_level(workspace: Workspace) -> LevelDocument:
    names = itertools.chain([_NEW], (f"{_NEW}_{number}" for number in itertools.count(2)))
    paths = (whole_path(home_of_levels(workspace) / f"{name}.toml") for name in names)
    taken = {*workspace.texts, *(Path(draft.file) for draft in workspace.recoverable)}
    return workspace.open_level(
        next(path for path in paths if not (path.exists() or path in taken))
    )


def needs_a_name(document: LevelDocument) -> bool:
    is_unnamed = document.saved is None and re.fullmatch(rf"{_NEW}(_\d+)?", document.path.stem)
    return bool(is_unnamed) or document.is_installed


def existing_level(workspace: Workspace, name_or_path: str) -> LevelDocument:
    """One that does not load opens all the same, since the editor is where it can be mended."""
    path = _level_path(workspace, name_or_path)
    if not path.exists():
        raise BadInput(Problem("there is no such file", str(path)))
    return workspace.open_level(path)


def _level_path(workspace: Workspace, name_or_path: str) -> Path:
    refuse_scenario_as_level(name_or_path)
    if is_level_path(name_or_path):
        path = respelt(written_path(name_or_path, Path()))
        if fold(path.suffix) != ".toml":
            raise BadInput(Problem("a level's file ends in .toml", str(path)))
        return path
    content = workspace.content
    try:
        return content.level_files[content.vocabulary.levels.find(name_or_path)]
    except BadInput:
        if workspace.problems:  # The team's levels are unknown only because of these.
            raise BadInput(*workspace.problems) from None
        raise


def path_to_write(text: str, folder: Path, suffix: str) -> Path:
    """A bare name goes into the folder, and the suffix may be left out."""
    if not text or text.endswith(("/", "\\")):
        raise BadInput("give the file a name")
    is_bare = not any(slash in text for slash in "/\\")
    name = text if fold(text).endswith(suffix) else text + suffix
    # Respelt, so that Hall.toml is found to be taken where there is a hall.toml.
    path = respelt(written_path(name, folder if is_bare else Path()))
    if objection := windows_objection(path.name):
        raise BadInput(f"{objection}; choose another")
    return path


def offers_to_open(workspace: Workspace, typed: str) -> list[tuple[str, str]]:
    """A team's levels come before the shipped ones."""
    levels = sorted(
        workspace.content.level_files.items(),
        key=lambda pair: pair[1].is_relative_to(SHIPPED_FOLDER),
    )
    named = [
        (
            name,
            path.parent.name
            if path.is_relative_to(SHIPPED_FOLDER)
            else str(short_path(path.parent)),
        )
        for name, path in levels
        if fold(typed) in fold(name) and path.exists()
    ]
    return [*named, *files_like(typed)][:_MOST_OFFERS]


def files_like(typed: str) -> Iterator[tuple[str, str]]:
    folder, slash, start = typed.replace("\\", "/").rpartition("/")
    with contextlib.suppress(OSError, ValueError):
        for path in sorted(Path(folder + slash).iterdir()):
            if fold(start) in fold(path.name) and not path.name.startswith("."):
                if path.is_dir():
                    yield f"{folder}{slash}{path.name}/", "folder"
                elif fold(path.suffix) == ".toml":
                    yield f"{folder}{slash}{path.name}", "file"
