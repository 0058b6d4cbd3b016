"""Lines as history keeps them: each stands alone, with its path made absolute."""

from pathlib import Path

import attrs

from rephrased_sim.basics.files import path_as_written, whole_path, written_path
from rephrased_sim.basics.problems import RephrasedError
from rephrased_sim.content.library import Content, is_level_path
from rephrased_sim.content.loading.folders import forget_shipped_content, load_content
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.session import Line
from rephrased_sim.script.tokens import join_words, split_words

TYPED = "<typed>"
"""The file of a line that the REPL has yet to give a place."""


def parse_line(text: str, file: str = TYPED, number: int = 1) -> Line:
    words = split_words(text)
    command = COMMANDS.find(words)
    return Line(text, command, command.arguments(words), file, number, Path())


def placed(error: RephrasedError, file: str | None, number: int | None) -> RephrasedError:
    """Return the error with that place on each problem of a typed line."""
    return type(error)(
        *(
            attrs.evolve(problem, file=file, line=number)
            if problem.file in (None, TYPED)
            else problem
            for problem in error.problems
        )
    )


def fresh_content() -> Content:
    """Return the shipped content as it is on disk now, not as this process first read it."""
    forget_shipped_content()
    return load_content()


def reads_files(line: Line) -> bool:
    """Such a line might not do the same if it were played again."""
    return line.command.slots[0].name in ("content", "level", "restart")


def anchored(line: Line) -> str:
    """Return a line's text, with a path that means the same from any folder."""
    path = _path_in(line)
    if path is None:
        return line.text
    return join_words([line.command.slots[0].name, whole_path(path).as_posix()])


def relative_to(folder: Path, text: str) -> str:
    """Return an anchored line as a file in that folder would have it."""
    if not text.startswith(("content ", "level ")):
        return text
    line = parse_line(text)
    path, name = _path_in(line), line.command.slots[0].name
    if path is None:
        return text
    return join_words([name, path_as_written(path, folder)])


def _path_in(line: Line) -> Path | None:
    name = line.command.slots[0].name
    if name == "content" or (name == "level" and is_level_path(str(line.arguments[0]))):
        return written_path(str(line.arguments[0]), line.folder)
    return None
