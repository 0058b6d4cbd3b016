"""Faults of an artist's files. Each kind is opened by the code that the game opens it with."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import attrs

from rephrased_sim.basics.problems import BadInput, Problem, Severity
from rephrased_sim.check.faults import fault
from rephrased_sim.content.assets import find_asset
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import SHIPPED_FOLDER
from rephrased_sim.content.schema.sources import Source


@attrs.frozen
class AssetKind:
    plural: str
    most_bytes: int
    open: Callable[[Content, str], object]
    """Reads the file at an `AssetPath`, or raises `BadInput`. It imports its reader when called."""


def check_assets(
    content: Content, kind: AssetKind, uses: Iterable[tuple[Source, str]]
) -> Iterator[Problem]:
    """Judge each file once, and report a bad one at every place that names it."""
    places: dict[str, list[Source]] = {}
    for source, path in uses:
        places.setdefault(path, []).append(source)
    for path, sources in places.items():
        file = Path()
        try:
            file = find_asset(content.folders, path, kind.most_bytes)
            kind.open(content, path)
        except BadInput as error:
            yield from (fault(source, str(error)) for source in sources)
        except ModuleNotFoundError:
            if not file.is_relative_to(SHIPPED_FOLDER):
                message = f'could not look inside the {kind.plural}: pip install "rephrased[play]"'
                yield Problem(message, severity=Severity.WARNING)
