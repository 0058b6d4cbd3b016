"""`rephrased play`: the game in a window."""

import argparse
import signal
from pathlib import Path

from rephrased_render.extra import needing_play_extra

from rephrased_sim.basics.outputs import require_writable
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.cli.option_values import parse_size, read_case
from rephrased_sim.cli.path_arguments import one_level
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.script.finding import refuse_mistaken_name
from rephrased_sim.script.parser import SUFFIX
from rephrased_sim.storage.store import profile_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "level",
        nargs="?",
        type=one_level,
        metavar="LEVEL",
        help=f"a level to play, or a {SUFFIX} file to watch",
    )
    add("--case", type=int, default=1, metavar="N", help="which case of the scenario to watch")
    add("--watch", action="store_true", help="show each edit of the content at once; save nothing")
    add("--record", type=Path, metavar="FILE", help="write what is played as a scenario")
    add("--saves", type=Path, metavar="DIR", help="keep saves, clips and guesses there")
    add("--wipe", action="store_true", help="start a new game; the old one is kept")
    add("--settings", type=Path, metavar="FILE", help="keep the settings there")
    add("--size", metavar="WxH", help="the size of the window")


def main(arguments: argparse.Namespace) -> int:
    content, name, saves = load_content(arguments.content), arguments.level, arguments.saves
    scenario, level = None, None
    if arguments.watch:
        _require_watchable(arguments)
    if name is None:
        saves = None if arguments.watch else saves or profile_folder()
    elif fold(name).endswith(SUFFIX):
        if arguments.record or saves or arguments.wipe:
            raise BadInput("a scenario is only watched, so it takes no --record, --saves or --wipe")
        refuse_mistaken_name(Path(name), content.folders)
        scenario, level = read_case(Path(name), arguments.case), OPEN_FLOOR
    else:
        level = content.level(name)
        if arguments.wipe and not saves:
            raise BadInput("a single level keeps no saves, so --wipe needs --saves DIR or no level")

    if arguments.record:
        _require_recordable(arguments.record)
    size = parse_size(arguments.size) if arguments.size else None

    with needing_play_extra():
        from rephrased_render.app.launch import launch
        from rephrased_render.app.run import Plan

    plan = Plan(content, level, saves, arguments.wipe, arguments.record, arguments.watch)
    with launch(plan, scenario, arguments.settings, size) as game:
        # Ctrl-C is a clean quit, after a whole tick.
        before = signal.signal(signal.SIGINT, lambda *_: game.quit())
        try:
            game.play()
        finally:
            signal.signal(signal.SIGINT, before)
    if game.showing and game.showing.error:
        raise game.showing.error
    return 0


def _require_watchable(arguments: argparse.Namespace) -> None:
    """A game played across edits could spoil a save, and no scenario could play it again."""
    if arguments.record or arguments.saves or arguments.wipe:
        raise BadInput("--watch keeps nothing, so it takes no --record, --saves or --wipe")
    if fold(arguments.level or "").endswith(SUFFIX):
        raise BadInput("--watch is for a level; for a scenario, use rephrased run --watch")


def _require_recordable(path: Path) -> None:
    """A file that is there is kept under another name, which would take a level out of play."""
    if fold(path.suffix) == ".toml":
        message = f"a recording is a scenario, not content; end its name in {SUFFIX}"
        raise BadInput(Problem(message, str(path)))
    require_writable(path)
    if not path.parent.is_dir():
        raise BadInput(Problem(f"cannot be written: there is no folder {path.parent}", str(path)))
