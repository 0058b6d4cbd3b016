"""Lines that are typed, or played again from history."""

import attrs

from rephrased_sim.basics.problems import RephrasedError
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import forget_shipped_content, load_content
from rephrased_sim.script.lines import lone_line, name_of
from rephrased_sim.script.session import Line

TYPED = "<typed>"
"""The file of a line that the REPL has yet to give a place."""


def parse_line(text: str, file: str = TYPED, number: int = 1) -> Line:
    return lone_line(text, file, number)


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
    return name_of(line) in ("content", "level", "restart")
