"""Bugs to plant in the engine. Each wraps one of its functions, and breaks one invariant."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple
from unittest import mock

import attrs

from rephrased_sim.engine import (
    comparisons,
    conditions,
    consequences,
    dependencies,
    skipping,
    staging,
    state,
    tick,
)
from rephrased_sim.engine.devices import performances
from rephrased_sim.engine.knowledge import recorder, saves, unsaying, words
from rephrased_sim.engine.light import beams
from rephrased_sim.engine.reactions import acting
from rephrased_sim.engine.space import movement, riding
from rephrased_sim.engine.speech import answers as receivers
from rephrased_sim.engine.speech import carrying, orb
from rephrased_sim.engine.speech import sentences as transaction
from rephrased_sim.engine.things import plate
from rephrased_sim.qa import watchdog
from rephrased_sim.storage import save_format


class Bug(NamedTuple):
    invariant: str
    owners: tuple
    """The modules or classes in which the function is replaced."""
    function: str
    wrapper: Callable

    def plant(self, monkeypatch):
        real = getattr(self.owners[0], self.function)
        for owner in self.owners:
            monkeypatch.setattr(owner, self.function, lambda *given: self.wrapper(real, *given))


BUGS = {}


def bug(invariant, owner, function, also_in=()):
    def register(wrapper):
        BUGS[wrapper.__name__] = Bug(invariant, (owner, *also_in), function, wrapper)

    return register


@bug("one orb", transaction, "_rejection")
def a_second_orb_is_let_out(real, *arguments):
    reason = real(*arguments)
    return None if reason == "orb_in_flight" else reason


@bug("one contact", orb, "arrivals")
def a_mirror_image_contacts_again(real, scene, sent, *arguments):
    return sorted(real(scene, sent, *arguments) * len(sent.centres))


@bug("orb reach", orb, "arrivals")
def the_orb_arrives_a_tick_late(real, *arguments):
    return [arrival._replace(clock=arrival.clock + 1) for arrival in real(*arguments)]


@bug("one performance", receivers, "resolve")
def a_busy_receiver_obeys(real, scene, *arguments):
    idle = scene.copy()
    idle.activity.performances.clear()
    return real(idle, *arguments)


@bug("pose", performances, "perform")
def freezing_forgets_the_pose(real, now, receiver, settled, playing):
    real(now, receiver, attrs.evolve(settled, held=None), playing)


@bug("matrix", performances, "perform")
def ice_replaces_the_other_tags(real, now, receiver, settled, playing):
    status = "Frozen" if "Frozen" in settled.status else settled.status
    real(now, receiver, attrs.evolve(settled, status=status), playing)


@bug("knowledge", saves, "resume")
def reset_forgets_what_was_learned(real, now, *arguments):
    now.knowledge = now.save.knowledge if now.save else {}
    real(now, *arguments)


@bug("clips", recorder, "linked_clips")
def the_sweep_spares_only_first_clips(real, knowledge):
    return {memory.first_clip for memory in knowledge.values()} - {None}


@bug("footing", tick, "keep_footing")
def only_a_rider_is_moved_by_the_world(real, now):
    if now.scene.player.mount:
        real(now)


@bug("stuck", movement, "put")
def a_push_pins_the_player(real, scene, player, *place):
    return player.pushed_at is None and real(scene, player, *place)


@bug("pace", tick, "velocity", also_in=[skipping])
def a_diagonal_is_faster(real, stick, speed):
    return stick.x * speed // 1000, stick.y * speed // 1000


@bug("riding", riding, "carried")
def a_rider_is_only_lifted(real, player, *arguments):
    return player.x, player.y, real(player, *arguments)[2]


@bug("push", riding, "is_free")
def a_push_goes_a_long_way(real, scene, x, y, z):
    is_far = max(abs(x - scene.player.x), abs(y - scene.player.y)) > 1000
    return real(scene, x, y, z) and (is_far or not scene.activity.performances)


@bug("far side", riding, "return_to_refuge")
def a_push_goes_through_anything(real, now):
    x, y, z = now.scene.player.position
    offsets = itertools.product(range(-3000, 3001, 100), repeat=2)
    for east, north in sorted(offsets, key=lambda offset: math.hypot(*offset)):
        if riding.is_free(now.scene, x + east, y + north, z):
            return movement.put(now.scene, now.scene.player, x + east, y + north, z)
    return real(now)


@bug("return", riding, "return_to_refuge")
def firm_ground_is_always_the_start(real, now):
    now.scene.player.refuge = now.scene.stage.level.start
    real(now)


@bug("carrying", carrying, "is_safe_ground")
def a_rune_can_be_left_on_a_platform(real, *_):
    return True


@bug("beams", beams, "lamps_affected")
def a_beam_follows_only_its_lamp(real, scene, id):
    return [lamp for lamp in real(scene, id) if lamp == id]


@bug("conditions", staging, "bind_watch")
def a_condition_misses_the_player_moving(real, *arguments):
    watch = real(*arguments)
    return attrs.evolve(watch, reads=watch.reads - set(dependencies.PLAYER_PLACE))


@bug("conditions", comparisons.Binder, "bind")
def a_not_before_brackets_is_lost(real, binder, written, is_negated=False):
    is_list = len(getattr(written, "parts", ())) > 1
    return real(binder, attrs.evolve(written, is_negated=False) if is_list else written, is_negated)


@bug("plates", plate, "_plates_under")
def a_rune_weighs_nothing(real, scene, id):
    return () if id in scene.stage.runes else real(scene, id)


@bug("plates", consequences, "next_effect_on_plates")
def a_solid_presses_only_once_it_has_stopped(real, *_):
    return state.NEVER


@bug("counts", conditions, "follow_condition")
def a_break_does_not_end_a_count(real, scene, reaction, holds):
    if holds or not acting.ticks_left(scene, reaction):
        real(scene, reaction, holds)


@bug("reactions", conditions, "follow_targets")
def a_target_that_wakes_is_not_spoken_to(real, *_):
    pass


@bug("reactions", acting, "_is_due")
def one_that_has_waited_does_not_look_again(real, now, reaction):
    return now.scene.activity.due[reaction.key] <= now.scene.clock


@bug("reactions", acting, "targets")
def the_furthest_neighbour_goes_first(real, *arguments):
    return real(*arguments)[::-1]


@bug("no lesson", acting, "apply_rule")
def a_reaction_teaches_its_verb(real, now, target, rule, clip):
    real(now, target, rule, clip)
    words.grant(now, [rule.verb])


@bug("candidate", tick, "choose_candidate")
def the_candidate_never_changes_hands(real, now):
    if now.scene.activity.candidate is None:
        real(now)


@bug("triggers", tick, "enter_triggers")
def a_checkpoint_is_never_left(real, scene):
    return [] if scene.activity.inside else real(scene)


@bug("camera", tick, "follow_camera")
def a_zone_keeps_the_camera(real, now):
    if now.camera.owner is None:
        real(now)


@bug("rewind", state.Activity, "copy")
def snapshots_share_their_performances(real, activity):
    return attrs.evolve(real(activity), performances=activity.performances)


@bug("skipping", skipping, "ticks_unmoved")
def skipping_passes_over_a_push(real, scene, solid, most):
    return most


@bug("skipping", skipping, "_quiet_ticks")
def skipping_passes_over_a_count(real, now, last_tick):
    uncounted = now.copy()
    uncounted.scene.activity.agenda.clear()
    return real(uncounted, last_tick)


@bug("save", save_format, "check_save")
def a_save_loses_frozen_poses(real, save):
    thawed = {
        id: attrs.evolve(receiver, held=None) for id, receiver in save.puzzle.receivers.items()
    }
    return real(attrs.evolve(save, puzzle=attrs.evolve(save.puzzle, receivers=thawed)))


@bug("crash", carrying, "drop")
def dropping_nothing_raises(real, now):
    now.scene.stage.runes[now.scene.puzzle.carrying]
    real(now)


@bug("unsay", unsaying, "last_sentence")
def unsay_goes_back_two_sentences(real, state):
    before = real(state)
    return before and (before.earlier or before)


@bug("hang", orb, "arrivals")
def an_orb_never_starts(real, *arguments):
    """The watchdog's clock jumps on by a day, so that no test has to wait for it."""
    later = watchdog.process_time() + 24 * 3600
    with mock.patch.object(watchdog, "process_time", return_value=later):
        while True:
            pass
