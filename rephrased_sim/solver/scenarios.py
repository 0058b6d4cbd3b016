"""Writes findings down as scenarios."""

from collections.abc import Iterator

from rephrased_sim.basics.problems import printable
from rephrased_sim.basics.wording import counted
from rephrased_sim.solver.findings import Findings, Route


def files(findings: Findings, level: str, opening: list[str]) -> dict[str, list[str]]:
    """Return a whole scenario for the solution and then for each dead end, by a name for it."""
    found = {}
    if solution := findings.solution:
        found[level] = [
            *_heading(findings, solution, level),
            *opening,
            *_body(solution),
            "expect solved == true",
        ]
    for number, dead_end in enumerate(findings.dead_ends, 1):
        text = str(dead_end)
        lines = [f"# {text[0].upper()}{text[1:]}.", *opening, *_body(dead_end.route)]
        found[f"{level}-dead-end-{number}"] = [*lines, "expect solved == false"]
    return found


def report(findings: Findings, scenarios: dict[str, list[str]], is_whole: bool) -> Iterator[str]:
    """Yield one scenario that runs: the solution, with the dead ends as comments after it."""
    for number, lines in enumerate(scenarios.values()):
        if number:
            yield from ("", lines[0])
            yield from (f"#   {line}" for line in lines[1:] if line and not line.startswith("#"))
        else:
            yield from lines
    if scenarios and is_whole and findings.gave_up:
        yield from ("", f"# Only some of {findings.states} states were explored.")
    elif scenarios and is_whole:
        count = len(findings.dead_ends)
        kinds = f"{counted(count, 'kind')} of dead end" if count else "no dead end"
        yield from ("", f"# All {findings.states} states were explored, with {kinds}.")
    if scenarios and findings.untried:
        yield from ("", "# This room allows moves that were not tried:")
        yield from (f"#   {printable(kind)}" for kind in findings.untried)


def _heading(findings: Findings, solution: Route, level: str) -> Iterator[str]:
    par = "" if findings.par is None else f"; its par is {findings.par}"
    verdict = ", so this is a shortcut" if findings.is_shortcut else ""
    count = counted(len(solution.sentences), "sentence")
    yield f"# {printable(level)} is solved in {count}{par}{verdict}."
    if findings.needs_quick_hands:
        yield "# That needs quick hands: at 0.8 s for each press or click, it found none as short."
    if solution.words:
        yield f"# Words: {', '.join(solution.words)}"
    if solution.mechanics:
        yield f"# Mechanics: {', '.join(solution.mechanics)}"


def _body(route: Route) -> Iterator[str]:
    for passage in route.passages:
        yield ""
        if passage.said:
            yield f"# {', then '.join(map(str, passage.said))}"
        yield from passage.lines
