"""`rephrased run`: plays scenario files and prints their traces."""

import argparse
import sys
from pathlib import Path

from rephrased_sim.content.files import read_stream
from rephrased_sim.content.loading import load_content
from rephrased_sim.engine.hashing import digest
from rephrased_sim.script.parser import SUFFIX, parse_scenario, read_scenario
from rephrased_sim.script.runner import play
from rephrased_sim.script.trace import json_trace
from rephrased_sim.storage.store import open_store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="- is standard input")
    parser.add_argument("--format", choices=("text", "jsonl"), default="text")
    parser.add_argument("--quiet", action="store_true", help="print no trace")
    parser.add_argument("--hash", action="store_true", help="end with the final state's hash")
    parser.add_argument("--saves", type=Path, metavar="DIR", help="keep saves and clips there")


def main(arguments: argparse.Namespace) -> int:
    content, status = load_content(arguments.content), 0
    for given in arguments.paths:
        for path in sorted(given.rglob(f"*{SUFFIX}")) if given.is_dir() else [given]:
            if str(path) == "-":
                scenario = parse_scenario(read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>")
            else:
                scenario = read_scenario(path)
            outcome = play(scenario, content, open_store(arguments.saves))
            if not arguments.quiet:
                is_text = arguments.format == "text"
                trace = (
                    [it.text for it in outcome.text_trace()]
                    if is_text
                    else json_trace(outcome.passages)
                )
                sys.stdout.writelines(f"{line}\n" for line in trace)
            if arguments.hash:
                print(digest(outcome.state))
            if outcome.error:
                print(outcome.error, file=sys.stderr)
                status = max(status, outcome.error.exit_status)
    return status
