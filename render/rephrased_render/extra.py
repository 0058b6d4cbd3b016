"""The front end's packages are optional. This module imports none of them."""

import contextlib
from collections.abc import Iterator

from rephrased_sim.basics.problems import BadInput

_PACKAGES = ("font_source_sans_pro", "glcontext", "moderngl", "PIL", "pygame", "simplejpeg")

NO_PLAY_EXTRA = 'this needs the graphics packages: pip install "rephrased[play]"'


def is_in_play_extra(missing: ModuleNotFoundError) -> bool:
    return (missing.name or "").partition(".")[0] in _PACKAGES


@contextlib.contextmanager
def needing_play_extra() -> Iterator[None]:
    """Import graphics modules inside this, so that a missing package is one sentence."""
    try:
        yield
    except ModuleNotFoundError as error:
        if not is_in_play_extra(error):
            raise
        raise BadInput(NO_PLAY_EXTRA) from None
