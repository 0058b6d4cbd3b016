"""Finds what is near a place without looking at what is far from it."""

import itertools
from collections.abc import Iterable
from typing import Generic, TypeVar

from rephrased_sim.engine.space.geometry import Rect

T = TypeVar("T")
_Entry = tuple[int, int, int, int, T]

_FINEST_SHIFT = 12  # Buckets of about four metres.
_FEW = 24  # Looking at this many is quicker than looking for their buckets.


class Grid(Generic[T]):
    """Buckets in layers that double in size. An item goes in the finest layer that it fits."""

    def __init__(self) -> None:
        self._entries: list[_Entry[T]] = []
        self._layers: dict[int, dict[tuple[int, int], list[_Entry[T]]]] = {}

    def __bool__(self) -> bool:
        return bool(self._layers)

    def add(self, area: Rect, item: T) -> None:
        extent = max(area.east - area.west, area.north - area.south)
        shift = max(_FINEST_SHIFT, extent.bit_length())
        bucket = (area.west >> shift, area.south >> shift)
        self._entries.append((*area, item))
        self._layers.setdefault(shift, {}).setdefault(bucket, []).append(self._entries[-1])

    def overlapping(self, area: Rect) -> list[T]:
        if not self._entries:
            return []
        west, south, east, north = area
        entries = self._entries if len(self._entries) < _FEW else self._near(area)
        return [
            item
            for left, near, right, far, item in entries
            if left <= east and west <= right and near <= north and south <= far
        ]

    def _near(self, area: Rect) -> list[_Entry[T]]:
        entries: list[_Entry[T]] = []
        for shift, buckets in self._layers.items():
            # An item is filed under its south-west corner, and may reach into the next bucket.
            columns = range((area.west >> shift) - 1, (area.east >> shift) + 1)
            rows = range((area.south >> shift) - 1, (area.north >> shift) + 1)
            places: Iterable[tuple[int, int]] = itertools.product(columns, rows)
            if len(buckets) < len(columns) * len(rows):
                places = [it for it in buckets if it[0] in columns and it[1] in rows]
            for place in places:
                entries += buckets.get(place, ())
        return entries
