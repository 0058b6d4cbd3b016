"""Lines that stand alone, apart from any file: one with a path has it made absolute."""

import functools
from pathlib import Path

from rephrased_sim.basics.files import path_as_written, path_to_read, whole_path
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import is_level_path
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.session import Line
from rephrased_sim.script.tokens import join_words, split_words


def lone_line(text: str, file: str, number: int) -> Line:
    words = split_words(text)
    command = COMMANDS.find(words)
    return Line(text, command, command.arguments(words), file, number, Path())


@functools.lru_cache(maxsize=10_000)
def made_line(text: str) -> Line:
    """Return a line that a tool has made up, and is likely to play many times."""
    return lone_line(text, "<text>", 1)


def name_of(line: Line) -> str:
    return line.command.slots[0].name


def anchored(line: Line) -> str:
    """Return a line's text, with a path that means the same from any folder."""
    path = path_in(line)
    return line.text if path is None else join_words([name_of(line), whole_path(path).as_posix()])


def relative_to(folder: Path, text: str) -> str:
    """Return an anchored line as a file in that folder would have it."""
    if not text.startswith(("content ", "level ")):
        return text
    line = lone_line(text, "", 1)
    if not _has_path(line):
        return text
    return join_words([name_of(line), path_as_written(Path(str(line.arguments[0])), folder)])


def path_in(line: Line) -> Path | None:
    try:
        return path_to_read(str(line.arguments[0]), line.folder) if _has_path(line) else None
    except BadInput as error:
        raise error.at(line.file, line.number) from None


def _has_path(line: Line) -> bool:
    name = name_of(line)
    return name == "content" or (name == "level" and is_level_path(str(line.arguments[0])))
