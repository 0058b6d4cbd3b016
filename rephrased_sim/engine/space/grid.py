"""Finds what is near a place without looking at what is far from it."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

import attrs

from rephrased_sim.basics.tables import extended
from rephrased_sim.engine.space.geometry import Rect

T = TypeVar("T")
_Entry = tuple[int, int, int, int, T]
_Bucket = tuple[int, int, int]
"""A layer's shift, a column and a row."""

_FINEST_SHIFT = 12  # Buckets of about four metres.
_FEW = 24  # Looking at this many is quicker than looking for their buckets.


@attrs.frozen(eq=False)
class Grid(Generic[T]):
    """Buckets in layers that double in size. An item goes in the finest layer that it fits."""

    _few: tuple[_Entry[T], ...] = ()
    """Every entry, until there are enough to be worth buckets."""
    _buckets: Mapping[_Bucket, tuple[_Entry[T], ...]] = attrs.Factory(dict)
    _shifts: tuple[int, ...] = ()
    _size: int = 0

    def __bool__(self) -> bool:
        return self._size > 0

    def __iter__(self) -> Iterator[T]:
        return (entry[-1] for entry in itertools.chain(self._few, *self._buckets.values()))

    def with_items(self, items: Sequence[tuple[Rect, T]]) -> "Grid[T]":
        if not items:
            return self
        entries = (*self._few, *((*area, item) for area, item in items))
        size = self._size + len(items)
        if size < _FEW:
            return Grid(entries, size=size)
        filed: dict[_Bucket, list[_Entry[T]]] = {}
        for entry in entries:
            west, south, east, north, _ = entry
            shift = max(_FINEST_SHIFT, (east - west).bit_length(), (north - south).bit_length())
            filed.setdefault((shift, west >> shift, south >> shift), []).append(entry)
        filled = {bucket: (*self._buckets.get(bucket, ()), *new) for bucket, new in filed.items()}
        shifts = tuple(sorted({*self._shifts, *(bucket[0] for bucket in filed)}))
        return Grid((), extended(self._buckets, filled), shifts, size)

    def overlapping(self, area: Rect) -> list[T]:
        west, south, east, north = area
        return [
            item
            for left, near, right, far, item in (self._near(area) if self._shifts else self._few)
            if left <= east and west <= right and near <= north and south <= far
        ]

    def _near(self, area: Rect) -> Iterable[_Entry[T]]:
        entries: list[_Entry[T]] = []
        for shift in self._shifts:
            # An item is filed under its south-west corner, and may reach into the next bucket.
            columns = range((area.west >> shift) - 1, (area.east >> shift) + 1)
            rows = range((area.south >> shift) - 1, (area.north >> shift) + 1)
            if self._size < len(columns) * len(rows):
                return itertools.chain.from_iterable(self._buckets.values())
            for bucket in itertools.product((shift,), columns, rows):
                entries += self._buckets.get(bucket, ())
        return entries
