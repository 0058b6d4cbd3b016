"""How a world with reactions goes on by itself, as the engine plays it."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine.consequences import follow_between_ticks
from rephrased_sim.engine.events import Reacted
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.records import BoardState
from rephrased_sim.engine.resting import Restless, Vigil, is_at_rest
from rephrased_sim.engine.skipping import advance
from rephrased_sim.engine.space.riding import set_down
from rephrased_sim.engine.speech.runes import choose_candidate
from rephrased_sim.engine.state import NEVER, State
from rephrased_sim.solver.model.outlooks import Gesture, Outlooks
from rephrased_sim.solver.model.situations import Room, Situation
from rephrased_sim.solver.model.spots import EVERYWHERE, Area, first_spot, union

FRAME_TICKS = TICKS_PER_SECOND // 4

_MOST_MOMENTS = 400


class Forecast(NamedTuple):
    """States by the ticks since the first. The last is at rest, if the world ever is."""

    moments: dict[int, State]
    dwell: int
    """How long the player has to stay where they began, for a reaction to act."""


class Forecasts:
    def __init__(self, room: Room, outlooks: Outlooks) -> None:
        self._room, self._outlooks = room, outlooks
        self._states: dict[Situation, State] = {}

    def usual_area(self, situation: Situation) -> Area:
        """Return where a player is taken to be who is nowhere in particular."""
        room, region = self._room, situation.region.area
        plates = union(room.on_plate(plate, situation.stances) for plate in room.relevance.plates)
        areas = self._outlooks.of(situation).by_reactions.values()
        return max(areas, key=lambda area: (area & region & ~plates).bit_count())

    def state_of(self, situation: Situation) -> State:
        """Return the state of a situation at rest, with the player in its usual area."""
        if situation not in self._states:
            state = self._states[situation] = self._room.state_of(situation)
            self._stand(state, situation, self.usual_area(situation), Gesture(situation.pending))
            activity = state.scene.activity
            # One that would act has only now come to hold. Any other has waited for its target.
            for key in activity.due.keys() - activity.ready.keys():
                activity.due[key] = state.scene.clock
        return self._states[situation]

    def after(
        self,
        before: State,
        view: Situation,
        area: Area = EVERYWHERE,
        gesture: Gesture | None = None,
    ) -> Forecast:
        """Go on from a state, once the player has changed what differs in `view`.

        With an area or a gesture, they stay there and keep that up until a reaction acts. A word
        stays pending after that.
        """
        state, usual = before.copy(), self.usual_area(view)
        self._room.bring_to(state, view)
        is_staying = area != EVERYWHERE
        gesture = gesture or Gesture(view.pending)
        self._stand(state, view, area if is_staying else usual, gesture)
        start, moments, dwell = state.tick, {0: state.copy()}, 0
        with contextlib.suppress(Restless):
            for has_reacted in self._play(state):
                if is_staying and has_reacted:
                    is_staying, dwell = False, state.tick - start
                    self._stand(state, view, usual, Gesture(gesture.pending))
                moments[state.tick - start] = state.copy()
        self._room.budget.spend(1 + len(moments) // 8)
        return Forecast(moments, dwell)

    def _play(self, state: State) -> Iterator[bool]:
        vigil, start, activity = Vigil(), state.tick, state.scene.activity
        for _ in range(_MOST_MOMENTS):
            if is_at_rest(state.scene):
                return
            is_moving = any(playing.track.moves for playing in activity.performances.values())
            ticks = FRAME_TICKS - (state.tick - start) % FRAME_TICKS if is_moving else NEVER
            counting = set(activity.ready) & self._room.relevance.reactions.keys()
            events = advance(state, IDLE, ticks)
            yield any(isinstance(event, Reacted) and event.key in counting for event in events)
            vigil.see(state, events)

    def _stand(self, state: State, situation: Situation, area: Area, gesture: Gesture) -> None:
        room, activity = self._room, state.scene.activity
        near = area & situation.region.area
        if spots := near & room.firm or area & room.firm or near:
            set_down(state.scene, room.spots.place(first_spot(spots), situation.stances))
        closed = BoardState(room.stage.content.board.first_selected)
        activity.pending, activity.board = gesture.pending, gesture.board or closed
        choose_candidate(state)
        follow_between_ticks(state, room.stage.dependencies.deciders)
        state.take_events()
