"""What went wrong and where, in the one form that every tool prints."""

import difflib
import enum
import itertools
import unicodedata
from collections.abc import Iterable
from typing import ClassVar, Self

import attrs

# Suggestions cost time for each name compared, and only a person reads them.
_MOST_NAMES_COMPARED = 2000
# Enough for every key, choice, command and query that there is.
_MOST_NAMES_LISTED = 150
# Of what a team can have any number of, fewer are listed, since a command lists them all.
_MOST_OF_AN_OPEN_SET = 30
_LISTED_BY = {
    "level": "; rephrased levels lists them, and --content DIR adds your own",
    "room, area or chapter": "; rephrased levels lists them",
    **dict.fromkeys(("word", "verb", "noun"), "; rephrased words lists them"),
    **dict.fromkeys(("id", "thing", "reaction"), "; the REPL's look lists those nearby"),
}
_LONGEST_QUOTE = 80


class Severity(enum.Enum):
    ERROR = "error"
    """It cannot be loaded or run."""
    FAULT = "fault"
    """It loads, and fails `rephrased check`."""
    WARNING = "warning"
    """It is reported by `rephrased check`, and passes."""


@attrs.frozen
class Problem:
    message: str
    file: str | None = None
    line: int | None = None
    severity: Severity = Severity.ERROR

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        label = "warning: " if self.severity is Severity.WARNING else ""
        return printable(f"{place}: " if place else "") + label + printable(self.message, "\n")


class RephrasedError(Exception):
    """One or more problems, worded for the user."""

    exit_status: ClassVar[int]

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(
            Problem(problem) if isinstance(problem, str) else problem for problem in problems
        )
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def at(self, file: str | None, line: int | None) -> Self:
        """Return this error, with that place on each problem that has none."""
        return type(self)(
            *(
                problem if problem.file else attrs.evolve(problem, file=file, line=line)
                for problem in self.problems
            )
        )


class BadInput(RephrasedError):
    """A scenario, a content file, a save or an argument cannot be understood."""

    exit_status = 2


class Failure(RephrasedError, AssertionError):
    """The input was understood, but an expectation or an action did not hold."""

    exit_status = 1


def printable(text: str, keep: str = "") -> str:
    """Escape control characters, so that a user's text cannot command a terminal."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() or character in keep else ascii(character)[1:-1]
        for character in text
    )


def quoted(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def fold(name: str) -> str:
    """Return the form in which names are compared: any letter case, any accent encoding."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name.casefold())


def unknown(what: str, name: str, valid: Iterable[str]) -> BadInput:
    """Make the error for a name that is not among `valid`, with the nearest one that is."""
    others = iter(valid)
    names = {fold(known): known for known in itertools.islice(others, _MOST_NAMES_COMPARED)}
    nearest = difflib.get_close_matches(fold(name)[:_LONGEST_QUOTE], names, n=1)
    if nearest:
        advice = f"; did you mean {names[nearest[0]]}?"
    elif not names:
        advice = "; there is none"
    else:
        most = _MOST_OF_AN_OPEN_SET if what in _LISTED_BY else _MOST_NAMES_LISTED
        advice = f"; expected one of {', '.join(itertools.islice(names.values(), most))}"
        if (more := len(names) + sum(1 for _ in others) - most) > 0:
            advice += f" and {more:,} more{_LISTED_BY.get(what, '')}"
    return BadInput(f"unknown {what} {quoted(name)}{advice}")
