"""Asks whether some place passes several tests at once. The answer errs only towards yes."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.light.mirrors import Pane
from rephrased_sim.engine.space.geometry import Rect, Span, bounding, span_at

Test = Callable[[Span], bool]
"""Whether any point of a span can pass."""

_FINEST_MM = 16
_MOST_HALVINGS = 2_000


def within(distance: int, places: Sequence[Span]) -> Test:
    return lambda span: any(span.gap_squared(place) <= distance * distance for place in places)


def faced_by(glass: Pane) -> Test:
    is_near = within(glass.mirror.mirror_reach, [span_at(glass.centre)])

    def is_faced(span: Span) -> bool:
        west, south, east, north = span.area
        x, y = east if glass.east > 0 else west, north if glass.north > 0 else south
        return glass.is_in_front(x, y) and is_near(span)

    return is_faced


def image_of(span: Span, glass: Pane) -> Span:
    west, south, east, north = span.area
    corners = [glass.image(Vector(x, y)) for x in (west, east) for y in (south, north)]
    return span._replace(area=bounding(span_at(corner).area for corner in corners))


def any_passes(spans: Iterable[Span], tests: Sequence[Test]) -> bool:
    """Each test may pass in another part of a span, so one that passes them all is halved."""
    for whole in spans:
        waiting, halvings = [whole], 0
        while waiting:
            span = waiting.pop()
            if all(test(span) for test in tests):
                halves, halvings = list(_halves(span)), halvings + 1
                if len(tests) < 2 or not halves or halvings > _MOST_HALVINGS:
                    return True
                waiting += halves
    return False


def _halves(span: Span) -> Iterator[Span]:
    west, south, east, north = span.area
    if east - west > max(north - south, _FINEST_MM):
        middle = (west + east) // 2
        areas = [Rect(west, south, middle, north), Rect(middle + 1, south, east, north)]
    elif north - south > _FINEST_MM:
        middle = (south + north) // 2
        areas = [Rect(west, south, east, middle), Rect(west, middle + 1, east, north)]
    else:
        areas = []
    return (span._replace(area=area) for area in areas)
