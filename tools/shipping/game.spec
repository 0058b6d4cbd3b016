# PyInstaller runs this file, and gives it these two folders.
from pathlib import Path

from shipping.recipe import build

build(Path(workpath), Path(DISTPATH))
