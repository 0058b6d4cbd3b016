"""Walks to a goal by real input, looking for the way again whenever the world moves it."""

from collections.abc import Callable

from rephrased_sim.basics.problems import Failure
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.engine.resting import Restless, Vigil, is_at_rest
from rephrased_sim.engine.state import NEVER, Scene
from rephrased_sim.navigation.goals import Goal
from rephrased_sim.navigation.obstacles import why_blocked
from rephrased_sim.navigation.routes import find_route
from rephrased_sim.script.session import Session

_MOST_ROUTES = 100
_PAUSE_TICKS = 20


def walk_to(
    session: Session, goal_in: Callable[[Scene], Goal], stop: Callable[[], bool] = lambda: False
) -> None:
    """Walk until the goal, an exit or `stop`. While things move, wait for a way to open."""
    if session.scene.activity.board.open:
        session.hold(Input(board="close"))
    if session.state.viewing:
        session.hold(Input(palace="back"))
    scene, routes, began, vigil = session.scene, 0, session.scene.clock, Vigil()

    def is_over() -> bool:
        return scene.activity.leaving_for is not None or stop()

    while not scene.activity.leaving_for:
        goal = goal_in(scene)
        if routes and goal.accepts(scene.player.position):
            return
        route = find_route(scene, goal)
        if route is None:
            if is_at_rest(scene):
                raise Failure(why_blocked(scene, goal))
            try:
                _wait_for_change(session, vigil, is_over, began)
            except Restless:
                raise Failure(why_blocked(scene, goal)) from None
            continue
        routes += 1
        if routes > _MOST_ROUTES:
            raise Failure("the way there keeps closing before the player gets through")
        for leg in route:
            session.hold(leg.input, leg.ticks, is_over)
            if is_over() or scene.player.position != leg.end:
                break


def _wait_for_change(
    session: Session, vigil: Vigil, is_over: Callable[[], bool], began: int
) -> None:
    """Wait until something has moved for a while, or else for the next event."""
    scene, activity = session.scene, session.scene.activity

    def is_moving() -> bool:
        return any(playing.track.moves for playing in activity.performances.values())

    if not is_moving():
        vigil.see(session.state, session.advance(IDLE, NEVER))
        return
    # A long motion is looked at less and less often. One that reactions repeat is not long.
    since = max(began, *(playing.start for playing in activity.performances.values()))
    end = scene.clock + max(_PAUSE_TICKS, (scene.clock - since) // 16)
    while scene.clock < end and is_moving():
        vigil.see(session.state, session.advance(IDLE, end - scene.clock))
        if is_over():  # Only after a tick: until then the candidate can be out of date.
            return
