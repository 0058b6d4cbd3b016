"""What the analysis has found. A click shows a finding's place, and its button plays it."""

import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from rephrased_render.ui.theme import Colour, faded

from rephrased_editor.analysis.findings import Finding, Report
from rephrased_editor.rooms.pieces import START
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.view.viewpoint import cell_of
from rephrased_editor.rooms.view.viewport import Viewport
from rephrased_editor.window import style
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.widgets import em, say, scope, tip
from rephrased_sim.basics.files import short_path, whole_path
from rephrased_sim.basics.wording import counted

_LOOKS = {
    "error": (icons.ICON_FA_CIRCLE_XMARK, style.BAD),
    "fault": (icons.ICON_FA_CIRCLE_EXCLAMATION, style.BAD),
    "warning": (icons.ICON_FA_TRIANGLE_EXCLAMATION, style.WARNING),
    "note": (icons.ICON_FA_CIRCLE_INFO, style.NOTE),
}
_MOST_SHOWN = 60


def headline(report: Report, is_loading: bool) -> tuple[str, Colour]:
    if not is_loading:
        return "The room does not load", style.BAD
    if report.verdict == "solved":
        return f"Solvable in {counted(report.fewest or 0, 'sentence')}", style.GOOD
    if report.verdict:
        return (
            report.verdict.capitalize(),
            style.BAD if report.verdict == "unsolvable" else style.WARNING,
        )
    return "No verdict yet" if report.doing else "No verdict", style.QUIET


def draw_findings(
    editor: Editor, viewport: Viewport, report: Report, watch: Callable[[Finding], None]
) -> None:
    room = viewport.room
    imgui.push_font(None, style.TEXT_PIXELS * 1.2)
    say(*headline(report, not room.document.problems))
    imgui.pop_font()
    say(f"{report.doing}..." if report.doing else "Up to date", style.UNSET)
    imgui.separator()
    imgui.begin_child("list")
    for index, finding in enumerate(report.findings[:_MOST_SHOWN]):
        with scope(str(index)):
            is_here = finding.file is None or whole_path(Path(finding.file)) == room.document.path
            if _draw_message(finding, is_here) and is_here:
                _point_at(viewport, finding)
            imgui.indent(em(1.2))
            imgui.begin_disabled(finding.is_stale or bool(room.document.problems))
            for number, (label, act) in enumerate(_actions(room, report, finding, watch)):
                if number:
                    imgui.same_line()
                if imgui.small_button(label):
                    with editor.attempt():
                        act()
            imgui.end_disabled()
            imgui.unindent(em(1.2))
            imgui.spacing()
    if more := len(report.findings[_MOST_SHOWN:]):
        say(f"and {more} more", style.QUIET)
    imgui.end_child()


def _actions(
    room: Room, report: Report, finding: Finding, watch: Callable[[Finding], None]
) -> Iterator[tuple[str, Callable[[], None]]]:
    if finding.scenario and finding.kind != "par":
        yield f"{icons.ICON_FA_PLAY} Watch##{finding.kind}", lambda: watch(finding)
    if finding.kind in ("par", "shortcut") and report.fewest is not None:
        yield f"Set the par to {report.fewest}", lambda: room.document.set(("par",), report.fewest)


def _draw_message(finding: Finding, is_here: bool) -> bool:
    """Return whether it was clicked."""
    icon, colour = _LOOKS[finding.severity]
    if finding.kind == "verdict" and finding.severity == "note":
        icon, colour = icons.ICON_FA_CIRCLE_CHECK, style.GOOD
    place = f"{short_path(Path(finding.file))}:{finding.line}" if finding.file else ""
    text = finding.message if is_here else f"{place}: {finding.message}"
    if finding.kind == "verdict" and finding.scenario:  # The headline has its first line.
        text = textwrap.dedent(text.partition("\n")[2]) or "It needs no sentence."
    elif is_here and finding.things and finding.kind == "check":
        text = re.sub(r"^\w+\[\d+\]", lambda _: finding.things[0], text)
    opacity, corner = 0.45 if finding.is_stale else 1, imgui.get_cursor_pos()
    width = imgui.get_content_region_avail().x - em(1.2)
    height = imgui.calc_text_size(text, False, width).y
    label = f"##{finding.kind} {' '.join(finding.things[:1])}".strip()
    is_clicked, _ = imgui.selectable(label, False, 0, imgui.ImVec2(0, height))
    tip(place)
    imgui.set_cursor_pos(corner)
    say(icon, faded(colour, opacity))
    imgui.same_line(corner.x + em(1.2))
    say(text, faded(style.TEXT, opacity))
    return is_clicked


def _point_at(viewport: Viewport, finding: Finding) -> None:
    room = viewport.room
    room.selection = [START] if finding.keys[:1] == ("start",) else list(finding.things[:1])
    points = [room.now.pieces[id].home for id in finding.things if id in room.now.pieces]
    if finding.point and not points:
        points = [(*finding.point, viewport.ground.survey.top(*cell_of((*finding.point, 0))) or 0)]
    viewport.point_out(points)
