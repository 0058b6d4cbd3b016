"""Lines as history keeps them: each stands alone, with its path made absolute."""

import os
from pathlib import Path

from rephrased_sim.content import limits
from rephrased_sim.content.files import written_path
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading import read_content
from rephrased_sim.content.problems import BadInput, fold
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.session import Line
from rephrased_sim.script.tokens import join_words, split_words

TYPED = "<typed>"
"""The file of a line that the REPL has yet to give a place."""


def parse_line(text: str, file: str = TYPED, number: int = 1) -> Line:
    words = split_words(text)
    command = COMMANDS.find(words)
    return Line(text, command, command.arguments(words), file, number, Path())


def fresh_content() -> Content:
    """Return the shipped content as it is on disk now, not as this process first read it."""
    content, problems = read_content(())
    if problems:
        raise BadInput(*problems[: limits.PROBLEMS_REPORTED])
    return content


def reads_files(line: Line) -> bool:
    """Such a line might not do the same if it were played again."""
    return line.command.slots[0].name in ("content", "level", "restart")


def anchored(line: Line) -> str:
    """Return a line's text, with a path that means the same from any folder."""
    path = _path_in(line)
    if path is None:
        return line.text
    # The last part stays as it is, even if it is a link, since a level is named by it.
    whole = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
    return join_words([line.command.slots[0].name, whole.as_posix()])


def relative_to(folder: Path, text: str) -> str:
    """Return an anchored line as a file in that folder would have it."""
    if not text.startswith(("content ", "level ")):
        return text
    line = parse_line(text)
    path, name = _path_in(line), line.command.slots[0].name
    if path is None or path.drive != folder.resolve().drive:
        return text
    written = Path(os.path.relpath(path, folder.resolve())).as_posix()
    is_clear = name == "content" or _is_level_path(written)
    return join_words([name, written if is_clear else f"./{written}"])


def _path_in(line: Line) -> Path | None:
    name = line.command.slots[0].name
    if name == "content" or (name == "level" and _is_level_path(str(line.arguments[0]))):
        return written_path(str(line.arguments[0]), line.folder)
    return None


def _is_level_path(text: str) -> bool:
    return fold(text).endswith(".toml") or any(slash in text for slash in "/\\")
