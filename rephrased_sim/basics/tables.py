"""Tables that fill themselves, and tables that grow without changing."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import TypeVar

Key = TypeVar("Key")
Entry = TypeVar("Entry")

_ALWAYS_COPIED = 256
_MOST_ENTRIES = 300_000


class Memo(dict[Key, Entry]):
    """A table that works an entry out when it is first asked for, and starts afresh when full."""

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[Key], Entry], most: int = _MOST_ENTRIES) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: Key) -> Entry:
        if len(self) >= self._most:
            self.clear()
        entry = self[key] = self._work_out(key)
        return entry


def extended(table: Mapping[Key, Entry], additions: dict[Key, Entry]) -> Mapping[Key, Entry]:
    """Return the table with these entries laid over it.

    A large table is shared, under a layer of recent entries. The two are merged when copying that
    layer has cost as much as copying the table would.
    """
    if not additions:
        return table
    if isinstance(table, ChainMap):
        recent, older = table.maps
        additions, table = {**recent, **additions}, older
    if len(table) < max(_ALWAYS_COPIED, len(additions) ** 2):
        return {**table, **additions} if table else additions
    return ChainMap(additions, table)  # type: ignore[arg-type]
