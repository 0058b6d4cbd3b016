"""What the player can do from a situation.

| Word | Meaning |
| --- | --- |
| voice | The words on offer, each with its sources |
| motion, frame | Performances as they play; a quarter second of that |
| trail | A way through the frames of a motion |
| deed | What is done without a sentence |
| interlude | What is done while a motion plays |
| move, plan, play | An edge of the search; one way to carry it out; that plan, played |
"""
