"""The two-word transaction. World runes and drawn words meet here, and share all that follows."""

from rephrased_sim.engine import events
from rephrased_sim.engine.knowledge.words import mark_used
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.speech.orb import launch
from rephrased_sim.engine.speech.runes import refusal, token_of
from rephrased_sim.engine.state import State


def use_candidate(state: State) -> None:
    scene = state.scene
    if scene.activity.candidate is None:
        return
    rune = scene.stage.runes[scene.activity.candidate]
    if reason := refusal(scene, rune):
        state.emit(events.RuneRefused, rune.id, reason)
    else:
        activate(state, token_of(rune))


def activate(state: State, token: Token) -> bool:
    """Offer a word to the transaction, and return whether that made an accepted sentence."""
    activity = state.scene.activity
    first = activity.pending
    if first is None:
        activity.pending = token
        state.note("pending")
        state.emit(events.PendingChanged, token.word, "activated")
        return False
    if first == token:
        clear_pending(state, "cancelled")
        return False
    clear_pending(state, "evaluated")
    if reason := _rejection(state, first, token):
        state.emit(events.CommandRejected, reason)
        return False
    is_verb_first = state.scene.stage.content.words[first.word].type == "verb"
    verb, noun = (first, token) if is_verb_first else (token, first)
    state.emit(events.CommandAccepted, verb.word, noun.word)
    mark_used(state, verb.word, noun.word)
    launch(state, verb, noun, first)
    return True


def clear_pending(state: State, reason: events.PendingReason) -> None:
    state.scene.activity.pending = None
    state.note("pending")
    state.emit(events.PendingChanged, None, reason)


def _rejection(state: State, first: Token, second: Token) -> events.GrammarRejection | None:
    words = state.scene.stage.content.words
    if words[first.word].type == words[second.word].type:
        return "two_verbs" if words[first.word].type == "verb" else "two_nouns"
    return "orb_in_flight" if state.scene.activity.orb else None
