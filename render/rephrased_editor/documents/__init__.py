"""The files that are open in the editor. Nothing here needs a window.

    with Workspace(content_folders) as workspace:
        room = workspace.open_level(path)
        room.move_thing("gate", 4, 7.5)
        workspace.poll()  # once in each frame
        room.stage, room.problems
        room.save()

Start reading at `workspace.py`, then `document.py` and `level_document.py`.
"""
