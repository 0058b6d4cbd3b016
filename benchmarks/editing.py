"""Times the editor's documents and analysis: `python benchmarks/editing.py`."""

import statistics
import tempfile
import time
from pathlib import Path

from rephrased_editor.analysis.analyst import Analyst
from rephrased_editor.documents.workspace import Workspace


def crowded_room(things):
    rows = (
        f'    {{ id = "d{n}", noun = "Door", x = {n % 30 * 3 + 3}, y = {n // 30 * 3 + 3} }},\n'
        for n in range(things)
    )
    ground = ("." * 100 + "\n") * 100
    return f'start = [0, 0]\nmap = """\n{ground}"""\nobjects = [\n{"".join(rows)}]\n'


def milliseconds(edit, loaded):
    """Return the median time of an edit and the loading after it."""
    times = []
    for number in range(9):
        start = time.thread_time()
        edit(number)
        loaded()
        times.append(time.thread_time() - start)
    return f"{statistics.median(times) * 1000:.1f} ms"


def time_edits(name, room):
    _, row = next(room.rows(["objects"]))
    edits = {
        "move": lambda number: room.move_thing(row["id"], row["x"] + number / 10, row["y"]),
        "paint": lambda number: room.paint({(number, 0): "1"}),
        "grow west": lambda _: room.paint({(-1, 0): "."}),
    }
    print(name, *(f"{kind} {milliseconds(edits[kind], lambda: room.stage)};" for kind in edits))


def time_verdicts(workspace):
    with Analyst(workspace) as analyst:
        while analyst.follow(None).doing:
            time.sleep(0.005)
        for level in workspace.content.rooms():
            room = workspace.open_level(workspace.content.level_files[level.name])
            start, first = time.monotonic(), None
            while (report := analyst.follow(room)).doing:
                first = first or (report.verdict and time.monotonic() - start)
                time.sleep(0.005)
            print(f"{level.name}: verdict {first:.2f} s, all {time.monotonic() - start:.1f} s")
            workspace.discard(room)


def main():
    with tempfile.TemporaryDirectory() as name, Workspace([], Path(name)) as workspace:
        time_verdicts(workspace)
        largest = max(workspace.content.level_files.values(), key=lambda path: path.stat().st_size)
        time_edits(largest.stem, workspace.open_level(largest))
        for things in (100, 500):
            room = workspace.open_level(Path(name) / f"crowd{things}.toml")
            room.replace_text(crowded_room(things))
            time_edits(f"{things} things", room)
        words = workspace.open_definitions(
            Path(workspace.content.words["Door"].source.document.file)
        )
        keys = ("words", "Door", "definition")
        print("word", milliseconds(lambda n: words.set(keys, str(n)), lambda: workspace.content))


if __name__ == "__main__":
    main()
