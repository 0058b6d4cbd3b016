"""What `check` leaves unsaid of the shipped content, when a team's folders lie over it.

A team is free to change the rules, and cannot mend or remove what was shipped for the old ones. So
it is not told that something shipped has lost its use, only that something in use is broken.
"""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import attrs

from rephrased_sim.basics.finding import LEVELS_FOLDER
from rephrased_sim.basics.problems import BadInput, Problem, Severity
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER, is_shipped
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.sources import Source

SHIPPED_LEVELS = SHIPPED_FOLDER / LEVELS_FOLDER
_WORKSHOP = SHIPPED_LEVELS / "workshop"


class _OutOfUse(Problem):
    pass


def out_of_use(source: Source, message: str, severity: Severity = Severity.FAULT) -> Problem:
    """Return the problem that what is written there can have no effect."""
    problem = source.problem(message, severity)
    return _OutOfUse(*attrs.astuple(problem)) if is_shipped(source) else problem


def worth_telling(content: Content, problems: Iterable[Problem]) -> Iterator[Problem]:
    return (one for one in problems if not (content.folders and isinstance(one, _OutOfUse)))


def is_level_out_of_use(content: Content, path: Path) -> bool:
    """The workshop's levels only show the shipped rules."""
    return bool(content.folders) and path.parent == _WORKSHOP


def is_device_out_of_use(content: Content, device: Device) -> bool:
    """A team that gives a noun a rule need not fit it to shipped devices that it never places."""
    is_standard = str(device.name) == content.words[device.noun].device
    maker = device.source.last_to_write("parts", "noun")
    if is_standard or not (content.folders and is_shipped(maker)):
        return False
    for name in content.level_files:
        with contextlib.suppress(BadInput):  # The level's own check reports that.
            level = content.level(name)
            bodies = [thing.device or "" for thing in (*level.objects, *level.runes)]
            if not is_shipped(level.source) and device.name in bodies:
                return False
    return True
