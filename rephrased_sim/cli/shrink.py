"""`rephrased shrink`: writes a short scenario that comes out as a long one does."""

import argparse
import sys
from pathlib import Path

from rephrased_sim.basics.outputs import text_seal
from rephrased_sim.basics.problems import BadInput, Problem, RephrasedError, printable
from rephrased_sim.basics.wording import counted
from rephrased_sim.cli.option_values import read_case
from rephrased_sim.cli.path_arguments import one_path
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.shrinking.scenarios import fails, shrink
from rephrased_sim.script.finding import refuse_mistaken_name
from rephrased_sim.script.parser import Case, read_scenario

_SEAL = text_seal("rephrased shrink")
_MOST_RESULTS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        type=one_path,
        metavar="FILE",
        help="a scenario, or a recording with an added `expect`",
    )
    add(
        "--out",
        "-o",
        type=Path,
        metavar="OUT",
        help="write the result there instead of printing it",
    )
    add(
        "--case", type=int, metavar="N", help="which case to shrink (default: the first that fails)"
    )


def main(arguments: argparse.Namespace) -> int:
    refuse_mistaken_name(arguments.file, arguments.content)
    out = arguments.out
    if out:
        if out.exists() and arguments.file.exists() and out.samefile(arguments.file):
            raise BadInput(Problem("is the file to be shrunk; write somewhere else", str(out)))
        _SEAL.require_replaceable(out)
    content = load_content(arguments.content)
    case = _case(content, arguments.file, arguments.case)
    try:
        shrunk = shrink(content, case)
    except RephrasedError as error:
        raise case.blame(error) from None
    text = shrunk.text(out.parent if out else Path())
    if out:
        _SEAL.write({out: text.encode("utf-8", "backslashreplace")})
    else:
        print(printable(text, "\n"), end="")

    told = [
        Problem(f"{line.text}: {result}", line.file, line.number)
        for line, result in shrunk.results[:_MOST_RESULTS]
    ]
    if more := shrunk.results[_MOST_RESULTS:]:
        told.append(Problem(f"and {counted(len(more), 'more line')}"))
    before = counted(len(case.lines), "line") + (f" of {case.title}" if case.title else "")
    summary = f"Shrank {before} to {len(shrunk.lines):,}{f', in {out}' if out else ''}."
    print(
        *told, *shrunk.notes, printable(summary), sep="\n", file=sys.stdout if out else sys.stderr
    )
    return 0


def _case(content: Content, path: Path, number: int | None) -> Case:
    if number is not None:
        return read_case(path, number)
    cases = read_scenario(path).cases
    if len(cases) == 1:
        return cases[0]
    if failing := next((case for case in cases if fails(content, case)), None):
        return failing
    raise BadInput(
        Problem(f"all of its {len(cases)} cases pass; choose one with --case N", str(path))
    )
