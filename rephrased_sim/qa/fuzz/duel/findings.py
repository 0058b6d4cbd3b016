"""Writes a fallen verdict down, as a level and a scenario that show it."""

from collections.abc import Iterator
from pathlib import Path

from rephrased_sim.basics.wording import shell_command
from rephrased_sim.content.library import Content
from rephrased_sim.qa.fuzz.cases import read_level
from rephrased_sim.qa.fuzz.duel.player import Player
from rephrased_sim.qa.fuzz.duel.rooms import FLAG_DEFINITION, with_flag
from rephrased_sim.qa.fuzz.duel.shrinking import Evidence
from rephrased_sim.qa.fuzz.findings import content_options, opening, text_of, write_anew
from rephrased_sim.script.tokens import join_words
from rephrased_sim.script.writing import input_lines


def write_evidence(
    folder: Path, content: Content, seed: int, evidence: Evidence
) -> dict[Path, str]:
    """Return the files and their texts, the scenario first."""
    upset, room = evidence.upset, evidence.room
    rerun = shell_command("rephrased", "fuzz", "--duel", *content_options(content.folders))
    rerun += f" --seed {seed} --runs 1"
    played = list(_played(with_flag(content), evidence))

    def files(scenario: Path) -> dict[Path, str]:
        level, folders = scenario.with_suffix(".toml"), list(content.folders)
        beside = {level: room.level_text()}
        if room.needs_flag:
            folders.append(scenario.with_suffix(""))
            beside[folders[-1] / "flags.toml"] = FLAG_DEFINITION
        solve = shell_command("rephrased", "solve", level.as_posix(), *content_options(folders))
        notes = f"From: {rerun}", f"The verdict: {solve}"
        lines = opening(scenario, upset.message, notes, folders)
        return {scenario: text_of((*lines, join_words(["level", level.name]), *played)), **beside}

    return write_anew(folder / f"{upset.kind} {seed}", files, upset.message, rerun)


def _played(content: Content, evidence: Evidence) -> Iterator[str]:
    """A win is written as bare input, which shows its pace and leans on no path-finder."""
    if evidence.win is None:
        yield from evidence.verdict.solution
    else:
        player = Player(content, read_level(evidence.room.level_text(), content))
        for line in evidence.win:
            player.do(line)
            if (given := input_lines(player.held)) != [line]:
                yield f"# {line}"
            yield from given
    if evidence.verdict.name != "crashed":
        yield "expect solved == true"
        sentences = evidence.verdict.fewest if evidence.win is None else len(player.sentences)
        yield f"expect event command count={sentences}"
