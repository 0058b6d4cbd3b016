"""Stands in for a dense screen, which the drivers that the tests run on do not have."""


class _InPoints:
    def __init__(self, handle, density):
        self._handle = handle
        self.size = tuple(round(side / density) for side in handle.size)

    def __getattr__(self, name):
        return getattr(self._handle, name)


def make_dense(window, density):
    """The window keeps its pixels, and the system now counts fewer points across it."""
    window.handle = _InPoints(window.handle, density)
