from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def levels():
    """The folder of small levels, each with one thing for the solver to find."""
    return Path(__file__).parent / "levels"
