"""The world as the search sees it: only what can bear on winning.

| Word | Meaning |
| --- | --- |
| spot, area | A place where the search has the player stand; a set of them |
| stance | How one receiver stands: its status and pose, perhaps in a performance |
| layout, region | How all the solids stand; the spots that can be walked between then |
| situation | The stances, what is remembered, where runes lie, the pending word and the region |
| outlook | What the level's conditions make of a situation |
| room | A level as it is searched, with all that its situations share |
"""
