"""Names match in any letter case, and print as their author spelt them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, fold, quoted, unknown
from rephrased_sim.basics.tables import extended

_NAME = re.compile(r"[\w-]+")


class Names:
    """The names of one kind of thing, such as words or strokes."""

    def __init__(self, what: str, names: Iterable[str] = ()) -> None:
        self.what = what
        self._spellings: Mapping[str, str] = {fold(name): name for name in names}

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings.values())

    def with_more(self, names: Iterable[str]) -> "Names":
        more = Names(self.what)
        more._spellings = extended(self._spellings, {fold(name): name for name in names})
        return more

    def get(self, text: str) -> str | None:
        return self._spellings.get(fold(text))

    def find(self, text: str) -> str:
        """Return the authored spelling, or raise with the nearest valid name."""
        name = self._spellings.get(fold(text))
        if name is None:
            raise unknown(self.what, text, self)
        return name


def valid_name(text: str) -> str:
    """Check a new name. Queries split at dots and give meaning to `none`, so it has neither."""
    name = unicodedata.normalize("NFC", text)
    if not _NAME.fullmatch(name):
        raise BadInput(f"{quoted(text)} is not a name: use letters, digits, _ and -")
    if len(name) > limits.NAME_CHARACTERS:
        raise BadInput(f"{quoted(text)} is longer than {limits.NAME_CHARACTERS} characters")
    if fold(name) == "none":
        raise BadInput(f"{quoted(text)} is reserved: it stands for no value")
    return name
