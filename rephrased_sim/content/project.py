"""The project file, `rephrased.toml`, which gives every command and pytest the same content."""

from collections.abc import Iterable
from pathlib import Path

import attrs

from rephrased_sim.basics.files import DISK, path_to_read, short_path
from rephrased_sim.basics.finding import PROJECT_FILE
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.sources import Authored, read_table


@attrs.frozen
class _Project(Authored):
    content: tuple[str, ...] = ()


def find_project_file() -> Path | None:
    """Return the one in the working folder, or else the nearest above it."""
    files = (folder / PROJECT_FILE for folder in (Path.cwd(), *Path.cwd().parents))
    # A broken link is reported, since going on without it would use other content.
    return next((short_path(file) for file in files if file.exists() or file.is_symlink()), None)


def content_folders(added: Iterable[Path] = ()) -> tuple[Path, ...]:
    """Return the project's content folders, and then those that `--content` adds."""
    file = find_project_file()
    return (*(read_project(file) if file else ()), *added)


def read_project(file: Path) -> list[Path]:
    """Return the content folders that a project file names."""
    project = structure(read_table(file), _Project, None)
    folders, problems = [], []
    for index, text in enumerate(project.content):
        try:
            folders.append(path_to_read(text, file.parent))
            DISK.get().content_files(folders[-1])
        except BadInput as error:
            problems += (project.source / "content" / index).locate(error)
    if problems:
        raise BadInput(*problems)
    return folders
