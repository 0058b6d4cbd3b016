"""A campaign of any size, whatever is shipped. The last room of each area is optional."""

from support import write

from rephrased_sim.content.loading.folders import load_content

THEMES = ("waking", "height_and_time", "marsh", "hall_of_mirrors", "summit")
ROOM = """
title = "{title}"
start = [1, 0]
board = true
map = '''
.........
.........
.........
.........
.........
.........
'''
runes = [
    {{ id = "r_open", word = "Open", x = 3, y = 0 }},
    {{ id = "r_door", word = "Door", x = 6, y = 0 }},
]
objects = [{{ id = "gate", noun = "Door", x = 7, y = 2 }}]
exits = [{{ id = "out", x = 1, y = 2 }}]
inscriptions = [{{ id = "slab", x = 4, y = 5, radius = 1, text = "We said {{Open}} to it." }}]
murals = [
    {{ id = "wall", x = 7, y = 5, radius = 1, noun = "Stone", verb = "Rise", words = ["Rise"] }},
]
{more}
"""


def write_mountain(folder, chapters=2, areas=2, rooms=3, more=""):
    text = "".join(f"[chapters.{name}]\nareas = []\n" for name in load_content().chapters)
    for chapter in range(1, chapters + 1):
        theme = THEMES[(chapter - 1) % len(THEMES)]
        text += f'[chapters.c{chapter}]\ntitle = "Part {chapter}"\nnumber = {chapter + 20}\n'
        text += f'theme = "{theme}"\n'
        for area in range(1, areas + 1):
            names = [f"r{chapter}_{area}_{room}" for room in range(1, rooms + 1)]
            rows = [f'"{name}"' for name in names]
            if rooms > 1:
                rows[-1] = f"{{ level = {rows[-1]}, optional = true }}"
            text += f'[[chapters.c{chapter}.areas]]\nname = "a{chapter}_{area}"\n'
            text += f'title = "Area {area}"\nrooms = [{", ".join(rows)}]\n'
            for name in names:
                title = f"The Door {name[1:].replace('_', '.')}"
                write(folder / f"levels/{name}.toml", ROOM.format(title=title, more=more))
    write(folder / "chapters.toml", text)
    return [folder]
