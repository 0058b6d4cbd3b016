"""In place of pygame's own hook, which adds a font and every DLL, whether used or not."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("pygame", includes=["pygame_icon.bmp"])  # Each window loads it.
