"""`rephrased prove`: holds rooms to the standard of the campaign, and prints a line for each."""

import argparse
import sys

from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import Failure, Problem, printable
from rephrased_sim.basics.progress import tracked
from rephrased_sim.basics.wording import counted
from rephrased_sim.cli.options import add_executor_options
from rephrased_sim.cli.path_arguments import Flattened, typed_levels
from rephrased_sim.content.library import Content, is_level_path
from rephrased_sim.qa.executors import open_executor
from rephrased_sim.qa.proving.campaign import MOST_LUCK, beyond_luck, commonest, judge_together
from rephrased_sim.qa.proving.rooms import Proof, prove_room


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "rooms",
        nargs="*",
        type=typed_levels,
        action=Flattened,
        default=[],
        metavar="ROOM",
        help="a level's name or file, or chapter.NAME; by default the whole campaign",
    )
    add_executor_options(parser)


def main(arguments: argparse.Namespace) -> int:
    useful_jobs = 1 if len(arguments.rooms) == 1 and "chapter." not in arguments.rooms[0] else 60
    with open_executor(
        arguments.content, arguments.jobs, arguments.cluster, useful_jobs=useful_jobs
    ) as executor:
        content, names = executor.content, _named(executor.content, arguments.rooms)
        done = executor.map(prove_room, names, Content.level)
        proofs = list(tracked(done, len(names), "Proving"))
    for proof in proofs:
        print(printable(_line(proof)))
    faults: list[Problem] = [fault for proof in proofs for fault in proof.faults]
    if len(proofs) > 1:
        top, share = commonest(proofs)
        print(f"\n{share:.0%} of all sentences are {', '.join(f'{one} ({n})' for one, n in top)}.")
        hard, later = beyond_luck(content, proofs)
        if later:
            rooms = f"{hard} of the {counted(later, 'room')} after the first chapter"
            print(f"The luck is under {MOST_LUCK:.0%} in {rooms}.")
        of_the_game = [proof for proof in proofs if proof.name in content.campaign.rooms]
        faults += judge_together(content, of_the_game)
    sys.stdout.flush()
    if faults:
        raise Failure(*faults)
    return 0


def _named(content: Content, words: list[str]) -> list[str]:
    rooms, names = content.campaign.rooms.values(), list[str]()
    chapters = Names("chapter", (room.chapter.name for room in rooms))
    for word in words:
        if word.startswith("chapter.") and not is_level_path(word):
            chapter = chapters.find(word.removeprefix("chapter."))
            names += (room.name for room in rooms if room.chapter.name == chapter)
        else:
            content.level(word)
            names.append(word)
    return names if words else [room.name for room in rooms]


def _line(proof: Proof) -> str:
    if not proof.states:
        return f"{proof.name}: not solved"
    luck = "" if proof.luck is None else f", luck {proof.luck:.0%}"
    cost = f"{counted(proof.states, 'state')}, {proof.seconds:.1f} s"
    said = ", ".join(proof.sentences) or "no sentence"
    return f"{proof.name}: {said} [{', '.join(proof.mechanics)}]{luck}; {cost}"
