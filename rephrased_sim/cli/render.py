"""`rephrased render`: draws a scenario, or a level at its start, with no window."""

import argparse
import re
from pathlib import Path

from rephrased_render.extra import needing_play_extra
from rephrased_render.world.options import QUALITIES, Options

from rephrased_sim.basics.problems import BadInput, Failure, Problem, quoted
from rephrased_sim.basics.units import TICKS_PER_SECOND, format_number, parse_duration, seconds
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.script.parser import Case, parse_scenario, read_scenario
from rephrased_sim.script.runner import play

_STILL_SIZE, _ANIMATION_SIZE = (1280, 720), (640, 360)
_LONGEST_SIDE = 4096
_TICKS_A_FRAME = 3
# An animation's frames are all in memory while it is written, at four bytes a pixel.
_MOST_PIXELS = 500_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a scenario; or a level, by its name or its .toml file")
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="a .png of the last frame, or a .gif or .webp of them all",
    )
    add("--size", metavar="WxH", help="by default 1280x720, and 640x360 for an animation")
    add("--from", dest="start", metavar="TIME", help="start an animation there, such as 2s or 90t")
    add("--to", dest="end", metavar="TIME", help="stop there")
    add("--case", type=int, default=1, metavar="N", help="which of the scenario's cases")
    add("--quality", choices=QUALITIES, default="high")
    add("--whole", action="store_true", help="frame the whole level")
    add("--debug", action="store_true", help="show ranges, collision and camera zones")


def main(arguments: argparse.Namespace) -> int:
    with needing_play_extra():
        from rephrased_render.filming import film
        from rephrased_render.offscreen import Studio
        from rephrased_render.picture_files import picture_file

    output = picture_file(arguments.output, "rephrased render")
    is_still = output.format == "PNG"
    size = _STILL_SIZE if is_still else _ANIMATION_SIZE
    if arguments.size is not None:
        size = parse_size(arguments.size)
    content, level = load_content(arguments.content), OPEN_FLOOR
    if arguments.file.lower().endswith(".toml") or content.vocabulary.levels.get(arguments.file):
        # Long enough for the camera to settle on the zone that the player starts in.
        level, case = content.level(arguments.file), parse_scenario("wait 2s").cases[0]
    else:
        case = read_case(Path(arguments.file), arguments.case)

    # A run with no pictures takes no time, and tells how long the scenario is.
    outcome = play(case, content)
    last_tick, error = outcome.state.tick, outcome.error
    if error and not isinstance(error, Failure):
        raise error
    ticks = _ticks_to_draw(arguments, last_tick, size, is_still)

    options = Options(arguments.quality, debug=arguments.debug, whole_level=arguments.whole)
    with Studio(size, options) as studio:
        frames = film(studio, content, level, case.lines, ticks)
    output.write(frames, 1000 * _TICKS_A_FRAME // TICKS_PER_SECOND)
    if error:
        raise error  # The picture shows how things stood when it failed.
    return 0


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})[xX\N{MULTIPLICATION SIGN}](\d{1,9})", text)
    if not match or not all(1 <= int(side) <= _LONGEST_SIDE for side in match.groups()):
        raise BadInput(
            f"--size is WxH, such as 1280x720, with sides from 1 to {_LONGEST_SIDE}; "
            f"found {quoted(text)}"
        )
    return int(match[1]), int(match[2])


def read_case(path: Path, number: int) -> Case:
    cases = read_scenario(path).cases
    if not 1 <= number <= len(cases):
        raise BadInput(Problem(f"has no case {number}; the last is {len(cases)}", str(path)))
    return cases[number - 1]


def _ticks_to_draw(
    arguments: argparse.Namespace, last_tick: int, size: tuple[int, int], is_still: bool
) -> range:
    end = min(last_tick, parse_duration(arguments.end)) if arguments.end else last_tick
    if is_still:
        if arguments.start:
            raise BadInput("a .png is one frame; choose it with --to, not --from")
        return range(end, end + 1)
    start = parse_duration(arguments.start) if arguments.start else 0
    if start > end:
        raise BadInput(f"--from is after the end, which is at {format_number(seconds(end))}s")
    # Count back from the end, so that the last frame shows how it ended.
    ticks = range(end, start - 1, -_TICKS_A_FRAME)[::-1]
    most = _MOST_PIXELS // max(size[0] * size[1], 50_000)
    if len(ticks) > most:
        raise BadInput(
            f"at {size[0]}x{size[1]} an animation lasts at most "
            f"{most * _TICKS_A_FRAME // TICKS_PER_SECOND}s, and this one is "
            f"{format_number(seconds(end - start))}s; use --from and --to, or a smaller --size"
        )
    return ticks
