"""The front end's packages are optional. This module imports none of them."""

import contextlib
import os
from collections.abc import Iterator

from rephrased_sim.basics.problems import BadInput

_PACKAGES = ("font_source_sans_pro", "glcontext", "moderngl", "PIL", "pygame", "simplejpeg")


@contextlib.contextmanager
def needing_play_extra() -> Iterator[None]:
    """Import graphics modules inside this, so that a missing package is one sentence."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _PACKAGES:
            raise
        raise BadInput('this needs the graphics packages: pip install "rephrased[play]"') from None
