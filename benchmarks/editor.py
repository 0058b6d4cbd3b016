"""Measures the editor's frames: at rest, in a drag, and the one in which an edit shows.

The figures are this thread's processor time. With a software renderer, its other threads come
on top. It opens no window on the desktop.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = "offscreen"
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import pytest
from designers import editing
from frames import largest_level

from rephrased_sim.content.loading.folders import load_content


def large_map(side=100, things=100):
    dice = random.Random(1)
    rows = ("".join(dice.choices(".#~1", (40, 2, 1, 2), k=side)) for _ in range(side))
    rows = [f"{row[:45]}{'.' * 12}{row[57:]}" for row in rows]
    stones = "".join(
        f'    {{ id = "s{n}", noun = "Stone", x = {n % 10 * 10}, y = {n // 10 * 10} }},\n'
        for n in range(things)
    )
    picture = "\n".join(rows)
    return f'start = [53, 53]\nmap = """\n{picture}\n"""\nobjects = [\n{stones}]\n'


def milliseconds(act):
    start = time.thread_time()
    act()
    return (time.thread_time() - start) * 1000


def measure(designer):
    tab = designer.editor.front
    view = tab.viewport

    def settle():
        designer.frame()
        designer.until(lambda: view.viewpoint.is_plan or view.scenery.view.is_complete)

    settle()
    resting = [milliseconds(designer.frame) for _ in range(20)]
    x, y, z = next(piece for piece in tab.room.now.pieces.values() if piece.receiver).home
    x, y = (50, 50) if "s55" in tab.room.now.pieces else (x, y)
    designer.press("v")
    designer.point(view.viewpoint.project((x, y, z + 0.3)))
    designer.button(True)
    places = [view.viewpoint.project((x + 1 + step % 2, y, z + 0.3)) for step in range(10)]
    dragging = [milliseconds(lambda place=place: designer.point(place)) for place in places]
    designer.button(False)
    assert tab.document.undo_label.startswith("Move")
    designer.press("ctrl+z", "b")
    painting = []
    for height in "12121":
        settle()
        designer.press(height)
        designer.point(view.viewpoint.project((x + 2, y, z)))
        designer.button(True)
        painting.append(milliseconds(lambda: designer.button(False)))
        assert tab.document.undo_label == "Paint"
        designer.press("ctrl+z")
    return [statistics.median(times) for times in (resting, dragging, painting)]


def main():
    largest = largest_level()
    texts = {largest: load_content().level_files[largest].read_text(), "100 by 100": large_map()}
    print(f"{'ms a frame':36}{'at rest':>9}{'drag':>9}{'paint':>9}")
    for name, text in texts.items():
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patches:
            path = Path(folder, "room.toml")
            path.write_text(text)
            with editing(patches, path, size=(1600, 900)) as designer:
                tab = designer.editor.front
                designer.draw_every_frame()
                for view in ("isometric", "from above"):
                    tab.viewport.viewpoint.is_plan = view == "from above"
                    tab.viewport.viewpoint.zoom(
                        30 / tab.viewport.viewpoint.scale, tab.viewport.viewpoint.middle
                    )
                    figures = "".join(f"{figure:9.1f}" for figure in measure(designer))
                    print(f"{f'{name}, {view}':36}{figures}")
                designer.editor.workspace.discard(tab.document)


if __name__ == "__main__":
    main()
