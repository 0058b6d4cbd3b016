"""Reactions in words: what each says to whom, and how long it has left."""

import heapq
from collections.abc import Iterable, Iterator

from rephrased_sim.engine.reactions.acting import targets, ticks_left
from rephrased_sim.engine.reactions.binding import WorldReaction, reactions_concerning
from rephrased_sim.engine.speech.answers import resolve
from rephrased_sim.engine.state import NEVER, Scene
from rephrased_sim.engine.things.actor import Actor
from rephrased_sim.repl.screen import FAINT, PLAIN, STRONG, VERB, Row, columns
from rephrased_sim.script.explain.wording import duration, metres

_MOST_LISTED = 10


def list_reactions(scene: Scene, reactions: Iterable[WorldReaction]) -> list[Row]:
    """Those that will act soonest come first."""
    reactions, ready = list(reactions), scene.activity.ready
    first = heapq.nsmallest(
        _MOST_LISTED, reactions, lambda reaction: (ready.get(reaction.key, NEVER), reaction.order)
    )
    rows: list[Row] = [
        [
            (PLAIN, reaction.id),
            (VERB, _saying(reaction)),
            (STRONG if reaction.key in ready else FAINT, _standing(scene, reaction)),
        ]
        for reaction in first
    ]
    more = len(reactions) - len(first)
    return [*columns(rows), *[[(FAINT, f"{more} more reactions")]] * (more > 0)]


def reaction_facts(scene: Scene, actor: Actor) -> Iterator[tuple[str, str]]:
    """Describe those that speak to a thing, and those that read it."""
    stage, receiver = scene.stage, scene.stage.receivers.get(actor.id)
    found = set(reactions_concerning(stage, receiver) if receiver else ())
    found.update(
        stage.reactions[name]
        for (_, subject), watches in stage.dependencies.readers.items()
        if subject == actor.id
        for aspect, name in (watch.decides for watch in watches)
        if aspect == "due" and name
    )
    for reaction in heapq.nsmallest(_MOST_LISTED, found, lambda reaction: reaction.order):
        after = f" for {duration(reaction.written.after)}" if reaction.written.after else ""
        cause = f"when {reaction.watch(stage).condition}{after}"
        yield (
            "reaction",
            f"{reaction.id}: {_saying(reaction)} {cause}; {_standing(scene, reaction)}",
        )
    if len(found) > _MOST_LISTED:
        yield "reaction", f"{len(found) - _MOST_LISTED} more"


def _saying(reaction: WorldReaction) -> str:
    if reaction.target:
        return f"{reaction.verb} to {reaction.target.id}"
    return f"{reaction.verb} to each {reaction.noun} within {metres(reaction.range)}"


def _standing(scene: Scene, reaction: WorldReaction) -> str:
    left = ticks_left(scene, reaction)
    if left is None:
        return "idle"
    replies = [resolve(scene, target, *reaction.sentence) for target in targets(scene, reaction)]
    if not all(isinstance(answer, str) for answer in replies) or "busy" in replies:
        return f"in {duration(left)}" if left else "as soon as it is free"
    return f"holds, but is refused: {replies[0]}" if replies else "holds, with none in range"
