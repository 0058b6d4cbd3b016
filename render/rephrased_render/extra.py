"""The front end's packages are optional. This module imports none of them."""

import contextlib
import os
from collections.abc import Iterator

from rephrased_sim.basics.problems import BadInput

_PACKAGES = (
    "font_source_sans_pro",
    "glcontext",
    "moderngl",
    "PIL",
    "pygame",
    "soundfile",
    "trimesh",
    "watchfiles",
)
_EDITOR_PACKAGES = ("imgui_bundle", "OpenGL", "tomlkit")


def needing_play_extra() -> contextlib.AbstractContextManager[None]:
    """Import graphics modules inside this, so that a missing package is one sentence."""
    return _needing("play", "the graphics packages", _PACKAGES)


def needing_edit_extra() -> contextlib.AbstractContextManager[None]:
    return _needing("edit", "the editor's packages", (*_PACKAGES, *_EDITOR_PACKAGES))


@contextlib.contextmanager
def _needing(extra: str, what: str, packages: tuple[str, ...]) -> Iterator[None]:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in packages:
            raise
        raise BadInput(f'this needs {what}: pip install "rephrased[{extra}]"') from None
