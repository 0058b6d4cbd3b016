import functools

import pytest


@pytest.fixture(scope="module")
def studio():
    # Not at the top: without the play extra, only the modules that draw are to be skipped.
    from pictures import SIZE
    from rephrased_render.offscreen import Studio

    with Studio(SIZE) as studio:
        yield studio


@pytest.fixture
def world(studio):
    from pictures import World

    return functools.partial(World, studio)
