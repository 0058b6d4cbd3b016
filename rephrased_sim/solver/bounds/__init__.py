"""All that play could ever bring about in a level, and more.

Nothing here knows of order or of time: whatever has become possible stays so, and every pose of a
motion is there at once. So what lies outside these bounds cannot happen, whatever the input. That
is the only ground on which the solver calls a level unsolvable, or `check` a thing out of reach.
"""
