"""What the player can do from a situation.

| Word | Meaning |
| --- | --- |
| voice | The words on offer, each with its sources |
| motion, frame, trail | Performances as they play; a quarter second of that; a way through |
| deed | What is done without a sentence |
| interlude | What is done while a motion plays |
| move, plan, play | An edge of the search; one way to carry it out; that plan, played on the engine |
"""
