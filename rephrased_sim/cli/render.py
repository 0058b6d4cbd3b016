"""`rephrased render`: draws a scenario, or a level at its start, with no window."""

import argparse
from pathlib import Path

from rephrased_render.extra import needing_play_extra
from rephrased_render.world.options import QUALITIES, Options

from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.basics.units import parse_duration
from rephrased_sim.cli.option_values import parse_size, read_case
from rephrased_sim.cli.path_arguments import one_level
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.script.finding import refuse_mistaken_name
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.runner import play

_STILL_SIZE, _ANIMATION_SIZE = (1280, 720), (640, 360)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        type=one_level,
        metavar="FILE",
        help="a scenario; or a level, by its name or its .toml file",
    )
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="a .png of the last frame, or a .gif or .webp of them all",
    )
    add("--size", metavar="WxH", help="by default 1280x720, and 640x360 for an animation")
    add("--from", dest="start", metavar="TIME", help="start at this time, such as 2s or 90t")
    add("--to", dest="end", metavar="TIME", help="stop at this time")
    add("--case", type=int, default=1, metavar="N", help="which case of the scenario to draw")
    add("--quality", choices=QUALITIES, default="high")
    add("--whole", action="store_true", help="frame the whole level")
    add("--debug", action="store_true", help="show ranges, collision and camera zones")


def main(arguments: argparse.Namespace) -> int:
    with needing_play_extra():
        from rephrased_render.filming import FRAME_MILLISECONDS, animation_ticks, film
        from rephrased_render.offscreen import Studio
        from rephrased_render.picture_files import picture_file

    output = picture_file(arguments.output, "rephrased render")
    is_still = output.format == "PNG"
    if is_still and arguments.start:
        raise BadInput("a .png is one frame; choose it with --to, not --from")
    size = _STILL_SIZE if is_still else _ANIMATION_SIZE
    if arguments.size is not None:
        size = parse_size(arguments.size)
    content, level = load_content(arguments.content), OPEN_FLOOR
    if _is_level(arguments.file, content):
        # Long enough for the camera to settle on the zone that the player starts in.
        level, case = content.level(arguments.file), parse_scenario("wait 2s").cases[0]
    else:
        refuse_mistaken_name(Path(arguments.file), content.folders)
        case = read_case(Path(arguments.file), arguments.case)

    # A run with no pictures takes no time, and tells how long the scenario is.
    outcome = play(case, content)
    last_tick, error = outcome.state.tick, outcome.error
    if error and not isinstance(error, Failure):
        raise error
    start = _time("--from", arguments.start) if arguments.start else 0
    end = min(last_tick, _time("--to", arguments.end)) if arguments.end else last_tick
    ticks = range(end, end + 1) if is_still else animation_ticks(start, end, size)

    options = Options(arguments.quality, debug=arguments.debug, whole_level=arguments.whole)
    with Studio(size, options) as studio:
        frames = film(studio, content, level, case.lines, ticks)
    output.write(frames, FRAME_MILLISECONDS)
    if error:
        raise error  # The picture shows how things stood when it failed.
    return 0


def _time(option: str, text: str) -> int:
    try:
        return parse_duration(text)
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from None


def _is_level(text: str, content: Content) -> bool:
    """A bare word that is no file is taken for a level's name, so that a slip in one is mended."""
    is_bare = text.replace("-", "_").isidentifier() and not Path(text).exists()
    return is_bare or text.lower().endswith(".toml") or bool(content.vocabulary.levels.get(text))
