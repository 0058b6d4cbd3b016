"""Finds what is near a place without looking at what is far from it."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from rephrased_sim.engine.world.geometry import Rect

T = TypeVar("T")

_FINEST_SHIFT = 12  # Buckets of about four metres.


class Grid(Generic[T]):
    """Buckets in layers that double in size. An item goes in the finest layer that it fits."""

    def __init__(self) -> None:
        self._layers: dict[int, dict[tuple[int, int], list[tuple[Rect, T]]]] = {}

    def __bool__(self) -> bool:
        return bool(self._layers)

    def add(self, area: Rect, item: T) -> None:
        extent = max(area.east - area.west, area.north - area.south)
        shift = max(_FINEST_SHIFT, extent.bit_length())
        bucket = (area.west >> shift, area.south >> shift)
        self._layers.setdefault(shift, {}).setdefault(bucket, []).append((area, item))

    def overlapping(self, area: Rect) -> Iterator[T]:
        for shift, buckets in self._layers.items():
            # An item is filed under its south-west corner, and may reach into the next bucket.
            columns = range((area.west >> shift) - 1, (area.east >> shift) + 1)
            rows = range((area.south >> shift) - 1, (area.north >> shift) + 1)
            if len(columns) * len(rows) < len(buckets):
                near = [buckets.get((column, row), ()) for column in columns for row in rows]
            else:
                near = [
                    it for (column, row), it in buckets.items() if column in columns and row in rows
                ]
            for bucket in near:
                for item_area, item in bucket:
                    if item_area.overlaps(area):
                        yield item
