"""Puts the chapters in order, by `number`, `follows` and `precedes`."""

from collections.abc import Iterable

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.content.schema.chapters import Chapter


def in_order(chapters: Iterable[Chapter], problems: list[Problem]) -> list[Chapter]:
    """One with none of those keys goes at the end, and so does one whose key is at fault."""
    by_name = {str(chapter.name): chapter for chapter in chapters}
    names = Names("chapter", by_name)
    neighbours: dict[tuple[str, str], list[str]] = {}
    anchors: dict[str, str] = {}
    for name, chapter in by_name.items():
        for key, anchor in (("follows", chapter.follows), ("precedes", chapter.precedes)):
            if anchor is not None:
                try:
                    anchors[name] = _anchor(name, names.find(anchor), anchors)
                    neighbours.setdefault((key, anchors[name]), []).append(name)
                except BadInput as error:
                    problems += (chapter.source / key).locate(error)

    free = (chapter for name, chapter in by_name.items() if name not in anchors)
    roots = sorted(free, key=lambda chapter: (chapter.number is None, chapter.number or 0))
    ordered, waiting = [], [(str(root.name), False) for root in reversed(roots)]
    while waiting:
        name, is_due = waiting.pop()
        if is_due:
            ordered.append(by_name[name])
        else:
            waiting += ((other, False) for other in reversed(neighbours.get(("follows", name), ())))
            waiting.append((name, True))
            waiting += ((one, False) for one in reversed(neighbours.get(("precedes", name), ())))
    return ordered


def _anchor(name: str, anchor: str, anchors: dict[str, str]) -> str:
    chain = [name, anchor]
    while chain[-1] in anchors:
        chain.append(anchors[chain[-1]])
    if chain[-1] == name:
        raise BadInput(f"these are placed by each other in a ring: {', '.join(chain[:-1])}")
    return anchor
