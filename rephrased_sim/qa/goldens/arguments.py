"""Reads the scenarios on pytest's command line as `rephrased run` reads them."""

import contextlib
from pathlib import Path

import pytest

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.content.project import content_folders
from rephrased_sim.script.finding import SCENARIOS_FOLDER, is_scenario, refuse_mistaken_name


def added_content(config: pytest.Config) -> list[Path]:
    return [path for text in config.getoption("content") for path in typed_paths(text)]


def mend_arguments(config: pytest.Config) -> None:
    """The plugin is loaded in any project, so what names no scenario is left as it was typed."""
    if not config.getoption("pyargs"):
        with contextlib.chdir(config.invocation_params.dir):
            config.args = [mended for text in config.args for mended in _mended(config, text)]


def _mended(config: pytest.Config, text: str) -> list[str]:
    if "::" in text:
        return [text]
    paths = typed_paths(text)
    if not paths[0].exists():
        try:
            refuse_mistaken_name(paths[0], content_folders(added_content(config)))
        except BadInput as error:
            raise pytest.UsageError(str(error)) from None
    elif all(is_scenario(path) or SCENARIOS_FOLDER in path.parts for path in paths):
        return list(map(str, paths))
    return [text]
