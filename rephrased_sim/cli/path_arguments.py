"""The paths to read that are typed on a command line, as types and an action for argparse."""

import argparse
from pathlib import Path
from typing import Any

from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.basics.typed_paths import typed_paths
from rephrased_sim.basics.wording import counted, listed
from rephrased_sim.content.library import is_level_path
from rephrased_sim.script.parser import SUFFIX


def one_path(text: str) -> Path:
    first, *more = paths = typed_paths(text)
    if more:
        names = listed([path.as_posix() for path in paths])
        message = f"matches {counted(len(paths), 'file')}, where one is wanted: {names}"
        raise BadInput(Problem(message, text))
    return first


def typed_levels(text: str) -> list[str]:
    """Each is a name, or a path."""
    return [_as_level(path) for path in typed_paths(text)] if _is_path(text) else [text]


def one_level(text: str) -> str:
    return _as_level(one_path(text)) if _is_path(text) else text


def _is_path(text: str) -> bool:
    """It may be a scenario's, which some commands take in place of a level."""
    return is_level_path(text) or fold(text).endswith(SUFFIX)


def _as_level(path: Path) -> str:
    text = path.as_posix()
    return text if _is_path(text) else f"./{text}"


class Flattened(argparse.Action):
    """For several words, of a type that makes a list of each."""

    def __call__(self, _: object, namespace: object, values: Any, option: object = None) -> None:
        is_given = values is not self.default
        setattr(
            namespace, self.dest, [one for many in values for one in many] if is_given else values
        )
